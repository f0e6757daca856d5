// fold splats, level 0, edits 0
func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = stablehlo.constant dense<7> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<2xi32>
  %2 = stablehlo.divide %arg0, %1 : tensor<2xi32>
  return %2 : tensor<2xi32>
}
// becomes
func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = stablehlo.constant dense<7> : tensor<2xi32>
  %1 = stablehlo.divide %arg0, %0 : tensor<2xi32>
  return %1 : tensor<2xi32>
}
