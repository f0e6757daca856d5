func.func @f(%arg0: tensor<f32>) -> tensor<f8E4M3FN> {
  %0 = stablehlo.convert %arg0 : (tensor<f32>) -> tensor<f8E4M3FN>
  return %0 : tensor<f8E4M3FN>
}
