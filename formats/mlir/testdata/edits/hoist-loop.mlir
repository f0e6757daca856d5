// inline, level 0, edits 0
func.func @main(%arg0: memref<8xf32>, %arg1: f32) -> f32 {
  %0 = affine.for %arg2 = 0 to 8 iter_args(%arg3 = %arg1) -> (f32) {
    %1 = affine.load %arg0[%arg2] : memref<8xf32>
    %2 = arith.addf %arg3, %1 : f32
    affine.yield %2 : f32
  }
  return %0 : f32
}
// becomes
func.func @main(%arg0: memref<8xf32>, %arg1: f32, %arg2: index) -> f32 {
  %0 = affine.load %arg0[%arg2] : memref<8xf32>
  %1 = arith.addf %arg1, %0 : f32
  return %1 : f32
}
