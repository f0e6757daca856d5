// carried values, level 0, edits 0
func.func @main(%x: tensor<4xf32>, %i: tensor<4xi32>, %c: tensor<f32>, %d: tensor<i32>) -> tensor<i32> {
  %r:2 = stablehlo.reduce(%x init: %c), (%i init: %d) across dimensions = [0] : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  reducer(%a: tensor<f32>, %b: tensor<f32>) (%m: tensor<i32>, %n: tensor<i32>) {
    stablehlo.return %b, %n : tensor<f32>, tensor<i32>
  }
  return %r#1 : tensor<i32>
}
// becomes
func.func @main(%i: tensor<4xi32>, %d: tensor<i32>) -> tensor<i32> {
  %r = stablehlo.reduce(%i init: %d) across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  reducer(%m: tensor<i32>, %n: tensor<i32>) {
    stablehlo.return %n : tensor<i32>
  }
  return %r : tensor<i32>
}
