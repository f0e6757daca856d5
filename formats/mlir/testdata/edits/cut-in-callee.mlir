// cut, level 0, edits 1
func.func private @callee(%x: f32) -> f32 {
  %a = math.exp %x : f32
  %b = arith.cmpf olt, %a, %x : f32
  %c = arith.select %b, %x, %x : f32
  return %c : f32
}
func.func @caller(%y: f32) -> f32 {
  %r = call @callee(%y) : (f32) -> f32
  return %r : f32
}
// becomes
func.func private @callee(%x: f32, %arg1: i1) -> (f32, f32) {
  %a = math.exp %x : f32
  %c = arith.select %arg1, %x, %x : f32
  return %c, %a : f32, f32
}
func.func @caller(%y: f32, %arg3: i1) -> (f32, f32) {
  %r, %2 = call @callee(%y, %arg3) : (f32, i1) -> (f32, f32)
  return %r, %2 : f32, f32
}
