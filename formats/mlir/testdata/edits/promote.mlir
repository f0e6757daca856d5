// promote, level 0, edits 0
func.func @main(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<4xf32>) {
  ^bb0(%arg2: f32):
    %1 = linalg.index 0 : index
    %2 = tensor.extract %arg0[%1] : tensor<4xf32>
    %3 = arith.mulf %2, %arg1 : f32
    linalg.yield %3 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// becomes
func.func @main(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index) -> f32 {
  %0 = tensor.extract %arg0[%arg2] : tensor<4xf32>
  %1 = arith.mulf %0, %arg1 : f32
  return %1 : f32
}
