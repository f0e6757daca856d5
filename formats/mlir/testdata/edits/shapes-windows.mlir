// shapes, level 1, edits all
func.func @main(%arg0: tensor<4x33x8xf32>, %arg1: tensor<3x8x16xf32>, %arg2: tensor<19xf32>, %arg3: tensor<5xf32>, %arg4: tensor<8xf32>) -> tensor<4x16x16xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<4x33x8xf32>, tensor<3x8x16xf32>) -> tensor<4x16x16xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%arg2, %arg3 : tensor<19xf32>, tensor<5xf32>) outs(%arg4 : tensor<8xf32>) {
  ^bb0(%arg5: f32, %arg6: f32, %arg7: f32):
    linalg.yield %arg5 : f32
  } -> tensor<8xf32>
  return %0 : tensor<4x16x16xf32>
}
// becomes
func.func @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<2x2x2xf32>, %arg2: tensor<2xf32>, %arg3: tensor<2xf32>, %arg4: tensor<1xf32>) -> tensor<2x1x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x1x2xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%arg2, %arg3 : tensor<2xf32>, tensor<2xf32>) outs(%arg4 : tensor<1xf32>) {
  ^bb0(%arg5: f32, %arg6: f32, %arg7: f32):
    linalg.yield %arg5 : f32
  } -> tensor<1xf32>
  return %0 : tensor<2x1x2xf32>
}
