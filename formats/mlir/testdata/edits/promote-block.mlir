// promote block, level 0, edits 0
func.func @main(%p: i1, %x: f32) {
  cf.br ^loop(%x : f32)
^loop(%a: f32):
  %b = math.exp %a : f32
  cf.cond_br %p, ^loop(%b : f32), ^exit
^exit:
  return
}
// becomes
func.func @main(%arg2: f32) -> f32 {
  %1 = math.exp %arg2 : f32
  return %1 : f32
}
