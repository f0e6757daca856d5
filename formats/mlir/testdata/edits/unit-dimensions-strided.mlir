// unit dimensions, level 0, edits all
func.func @main(%m: memref<3x1x6xf32, strided<[6, 6, 1], offset: ?>>) -> memref<1x1x4xf32, strided<[6, 6, 1], offset: ?>> {
  %v = memref.subview %m[2, 0, 2] [1, 1, 4] [1, 1, 1] : memref<3x1x6xf32, strided<[6, 6, 1], offset: ?>> to memref<1x1x4xf32, strided<[6, 6, 1], offset: ?>>
  return %v : memref<1x1x4xf32, strided<[6, 6, 1], offset: ?>>
}
// becomes
func.func @main(%m: memref<3x6xf32, strided<[6, 1], offset: ?>>) -> memref<4xf32, strided<[1], offset: ?>> {
  %v = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<3x6xf32, strided<[6, 1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
  return %v : memref<4xf32, strided<[1], offset: ?>>
}
