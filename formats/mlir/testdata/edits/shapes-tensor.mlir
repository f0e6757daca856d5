// shapes, level 1, edits all
func.func @main(%arg0: tensor<64x8xi8>, %arg1: index) -> tensor<3xi8> {
  %0 = arith.constant dense<"0x010203"> : tensor<3xi8>
  %1 = tensor.extract_slice %arg0[%arg1, 5] [1, 3] [1, 1] : tensor<64x8xi8> to tensor<3xi8>
  %2 = arith.addi %0, %1 : tensor<3xi8>
  return %2 : tensor<3xi8>
}
// becomes
func.func @main(%arg0: tensor<2x2xi8>, %arg1: index) -> tensor<2xi8> {
  %0 = arith.constant dense<"0x0102"> : tensor<2xi8>
  %1 = tensor.extract_slice %arg0[%arg1, 0] [1, 2] [1, 1] : tensor<2x2xi8> to tensor<2xi8>
  %2 = arith.addi %0, %1 : tensor<2xi8>
  return %2 : tensor<2xi8>
}
