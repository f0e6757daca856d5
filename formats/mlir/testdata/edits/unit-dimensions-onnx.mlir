// unit dimensions, level 0, edits all
func.func @main(%x: !torch.vtensor<[1,6],f32>) -> !torch.vtensor<[3,1,2],f32> {
  %sizes = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<sizes> : tensor<3xsi64>} : () -> !torch.vtensor<[3],si64>
  %0 = torch.operator "onnx.Reshape"(%x, %sizes) : (!torch.vtensor<[1,6],f32>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[1,2,3],f32>
  %1 = torch.operator "onnx.Transpose"(%0) {torch.onnx.perm = [2 : si64, 0 : si64, 1 : si64]} : (!torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[3,1,2],f32>
  return %1 : !torch.vtensor<[3,1,2],f32>
}
{-# dialect_resources: { builtin: { sizes: "0x0800000001000000000000000200000000000000FFFFFFFFFFFFFFFF" } } #-}
// becomes
func.func @main(%x: !torch.vtensor<[6],f32>) -> !torch.vtensor<[3,2],f32> {
  %2 = torch.operator "onnx.Constant"() {torch.onnx.value = dense<[2, -1]> : tensor<2xsi64>} : () -> !torch.vtensor<[2],si64>
  %0 = torch.operator "onnx.Reshape"(%x, %2) : (!torch.vtensor<[6],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32>
  %1 = torch.operator "onnx.Transpose"(%0) {torch.onnx.perm = [1 : si64, 0 : si64]} : (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32>
  return %1 : !torch.vtensor<[3,2],f32>
}
