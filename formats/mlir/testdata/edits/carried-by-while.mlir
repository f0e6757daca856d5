// carried values, level 0, edits 0
func.func @main(%n: tensor<i32>, %x: tensor<f32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %r:3 = stablehlo.while(%i = %n, %a = %x, %b = %y) : tensor<i32>, tensor<f32>, tensor<f32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %j = stablehlo.add %i, %n : tensor<i32>
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %j, %b, %c : tensor<i32>, tensor<f32>, tensor<f32>
  }
  return %r#1, %r#2 : tensor<f32>, tensor<f32>
}
// becomes
func.func @main(%n: tensor<i32>, %x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %r:2 = stablehlo.while(%i = %n, %b = %y) : tensor<i32>, tensor<f32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %j = stablehlo.add %i, %n : tensor<i32>
    %c = stablehlo.add %x, %b : tensor<f32>
    stablehlo.return %j, %c : tensor<i32>, tensor<f32>
  }
  return %r#1 : tensor<f32>
}
