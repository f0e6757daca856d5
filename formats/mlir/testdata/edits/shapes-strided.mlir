// shapes, level 1, edits all
func.func @main(%m: memref<3x10x6xf32, strided<[60, 6, 1], offset: ?>>, %i: index) -> memref<10x4xf32, strided<[6, 1], offset: ?>> {
  %v = memref.subview %m[%i, 0, 2] [1, 10, 4] [1, 1, 1] : memref<3x10x6xf32, strided<[60, 6, 1], offset: ?>> to memref<10x4xf32, strided<[6, 1], offset: ?>>
  return %v : memref<10x4xf32, strided<[6, 1], offset: ?>>
}
// becomes
func.func @main(%m: memref<2x2x2xf32, strided<[4, 2, 1], offset: ?>>, %i: index) -> memref<2x2xf32, strided<[2, 1], offset: ?>> {
  %v = memref.subview %m[%i, 0, 0] [1, 2, 2] [1, 1, 1] : memref<2x2x2xf32, strided<[4, 2, 1], offset: ?>> to memref<2x2xf32, strided<[2, 1], offset: ?>>
  return %v : memref<2x2xf32, strided<[2, 1], offset: ?>>
}
