// shapes, level 1, edits all
func.func @main(%arg0: tensor<9x16xf32>, %arg1: tensor<f32>) -> tensor<3x12xf32> {
  %0 = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : tensor<3x3xf32>
  %1 = stablehlo.slice %arg0 [4:9:2, 7:16] : (tensor<9x16xf32>) -> tensor<3x9xf32>
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (tensor<3x3xf32>, tensor<3x9xf32>) -> tensor<3x9xf32>
  %3 = stablehlo.pad %2, %arg1, low = [0, 1], high = [0, 2], interior = [0, 0] : (tensor<3x9xf32>, tensor<f32>) -> tensor<3x12xf32>
  return %3 : tensor<3x12xf32>
}
// becomes
func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<f32>) -> tensor<2x2xf32> {
  %0 = stablehlo.constant dense<[[1.0, 2.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %1 = stablehlo.slice %arg0 [0:2, 0:2] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = stablehlo.pad %2, %arg1, low = [0, 0], high = [0, 0], interior = [0, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}
