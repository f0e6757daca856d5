// inline, level 0, edits 0
func.func @main(%arg0: f32) -> f32 {
  %0 = call @f1(%arg0) : (f32) -> f32
  %1 = call @f1(%0) : (f32) -> f32
  return %1 : f32
}
func.func private @f1(%arg0: f32) -> f32 {
  %0 = math.exp %arg0 : f32
  return %0 : f32
}
// becomes
func.func @main(%arg0: f32) -> f32 {
  %0 = math.exp %arg0 : f32
  %1 = math.exp %0 : f32
  return %1 : f32
}
