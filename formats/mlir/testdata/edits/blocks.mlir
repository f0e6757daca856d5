// blocks, level 2, edits 0
func.func @main(%p: i1, %x: f32) -> f32 {
  cf.cond_br %p, ^left, ^join(%x : f32)
^left:
  %a = math.exp %x : f32
  cf.br ^join(%a : f32)
^join(%b: f32):
  %c = math.sin %b : f32
  return %c : f32
}
// becomes
func.func @main(%x: f32) -> f32 {
  %c = math.sin %x : f32
  return %c : f32
}
