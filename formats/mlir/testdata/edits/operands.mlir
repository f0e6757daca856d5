// operands, level 0, edits all
func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<2xi1>) -> tensor<7xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg2 : tensor<2xi1>) outs(%arg0 : tensor<2xf32>) {
  ^bb0(%arg3: i1, %arg4: f32):
    linalg.yield %arg4 : f32
  } -> tensor<2xf32>
  %1 = stablehlo.concatenate %0, %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<7xf32>
  %2 = stablehlo.custom_call @target(%arg0) : (tensor<2xf32>) -> tensor<f32>
  return %1 : tensor<7xf32>
}
// becomes
func.func @main(%arg0: tensor<2xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<2xf32>) {
  ^bb0(%arg1: f32):
    linalg.yield %arg1 : f32
  } -> tensor<2xf32>
  %1 = stablehlo.concatenate %0, %arg0, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  stablehlo.custom_call @target() : () -> ()
  return %1 : tensor<4xf32>
}
