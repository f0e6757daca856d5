// subscripts, level 0, edits 1
func.func @main(%m: memref<4x4xf32>, %i: index, %j: index) -> f32 {
  %x = affine.load %m[%i + 1, %j mod 4] : memref<4x4xf32>
  return %x : f32
}
// becomes
func.func @main(%m: memref<4x4xf32>, %i: index) -> f32 {
  %x = affine.load %m[%i + 1, 0] : memref<4x4xf32>
  return %x : f32
}
