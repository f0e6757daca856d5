// unit dimensions, level 0, edits all
func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<3x1x2xf32>) -> tensor<3x1x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<1x2xf32>) -> tensor<1x3x2xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<1x3x2xf32>) -> tensor<3x1x2xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%1 : tensor<3x1x2xf32>) {
  ^bb0(%arg2: f32):
    linalg.yield %arg2 : f32
  } -> tensor<3x1x2xf32>
  return %2 : tensor<3x1x2xf32>
}
// becomes
func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.transpose %0, dims = [0, 1] : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%1 : tensor<3x2xf32>) {
  ^bb0(%arg2: f32):
    linalg.yield %arg2 : f32
  } -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}
