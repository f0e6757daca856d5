// cut, level 0, edits 0
#here = loc("net.py":1:2)
#there = loc("net.py":3:4)
func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  %v = stablehlo.constant dense_resource<v> : tensor<1xf32>
  %w = stablehlo.constant dense_resource<w> : tensor<1xf32>
  %a = stablehlo.add %x, %v : tensor<1xf32> loc(#here)
  %b = stablehlo.add %a, %w : tensor<1xf32> loc(#there)
  return %b : tensor<1xf32>
}
{-# dialect_resources: { builtin: { v: "0x040000000000803F", w: "0x0400000000000040" } } #-}
// becomes
#there = loc("net.py":3:4)
func.func @f(%arg1: tensor<1xf32>) -> tensor<1xf32> {
  %w = stablehlo.constant dense_resource<w> : tensor<1xf32>
  %b = stablehlo.add %arg1, %w : tensor<1xf32> loc(#there)
  return %b : tensor<1xf32>
}
{-#
  dialect_resources: {
    builtin: {
      w: "0x0400000000000040"
    }
  }
#-}
