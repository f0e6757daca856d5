// arguments and results, level 0, edits 0 1
llvm.func @main(%unused: i64, %x: f32) -> f32 {
  llvm.br ^next(%x, %x : f32, f32)
^next(%a: f32, %b: f32):
  llvm.return %b : f32
}
// becomes
llvm.func @main(%x: f32) -> f32 {
  llvm.br ^next(%x : f32)
^next(%b: f32):
  llvm.return %b : f32
}
