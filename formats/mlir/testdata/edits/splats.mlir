// constants, level 1, edits all
func.func @main() -> (tensor<2xi32>, tensor<2xf16>) {
  %0 = stablehlo.constant dense<[3, 7]> : tensor<2xi32>
  %1 = stablehlo.constant dense_resource<__elided__> : tensor<2xf16>
  return %0, %1 : tensor<2xi32>, tensor<2xf16>
}
// becomes
func.func @main() -> (tensor<2xi32>, tensor<2xf16>) {
  %0 = stablehlo.constant dense<7> : tensor<2xi32>
  %1 = stablehlo.constant dense<1.0> : tensor<2xf16>
  return %0, %1 : tensor<2xi32>, tensor<2xf16>
}
