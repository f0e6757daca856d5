// attributes and names, level 0, edits all
!t = tensor<2x2xf32>
#file = loc("secret.py":1:1)
module @secret attributes {mhlo.num_replicas = 1 : i32} {
    // A comment.
    func.func public @forward(%weights: !t {mhlo.sharding = "{replicated}"} loc("w")) -> (!t {jax.result_info = ""}) {
        %logits = stablehlo.dot_general %weights, %weights,
            contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (!t, !t) -> !t loc(#file)
        %out = call @"secret layer"(%logits) : (!t) -> !t
        return %out : !t
    }
    func.func private @"secret layer"(%x: !t) -> !t { return %x : !t }
}
// becomes
func.func @main(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = call @f1(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
func.func private @f1(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %arg0 : tensor<2x2xf32>
}
