// element types, level 0, edits all
func.func @main(%arg0: tensor<2xi64>) -> (tensor<2xi64>, tensor<bf16>) {
  %0 = stablehlo.constant dense<1.5> : tensor<bf16>
  %1 = "stablehlo.reverse"(%arg0) <{dimensions = array<i64: 0>}> : (tensor<2xi64>) -> tensor<2xi64>
  return %1, %0 : tensor<2xi64>, tensor<bf16>
}
// becomes
func.func @main(%arg0: tensor<2xi32>) -> (tensor<2xi32>, tensor<f32>) {
  %0 = stablehlo.constant dense<1.5> : tensor<f32>
  %1 = "stablehlo.reverse"(%arg0) <{dimensions = array<i64: 0>}> : (tensor<2xi32>) -> tensor<2xi32>
  return %1, %0 : tensor<2xi32>, tensor<f32>
}
