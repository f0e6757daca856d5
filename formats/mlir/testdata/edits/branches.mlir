// branches, level 0, edits 2
func.func @main(%x: f32) -> f32 {
  cf.br ^middle
^middle:
  cf.br ^end
^end:
  return %x : f32
}
// becomes
func.func @main(%x: f32) -> f32 {
  cf.br ^middle
^middle:
  return %x : f32
}
