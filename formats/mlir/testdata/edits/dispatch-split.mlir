// cut, level 0, edits 1
#layout = #hal.pipeline.layout<bindings = [<storage_buffer>]>
func.func @f(%x: f32) {
  %m = hal.interface.binding.subspan layout(#layout) binding(0) : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}
// -----
#layout = #hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>, <storage_buffer>]>
func.func @g() {
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<i32>
  %b = hal.interface.binding.subspan layout(#layout) binding(1) : memref<i32>
  memref.store %n, %a[] : memref<i32>
  memref.store %n, %b[] : memref<i32>
  return
}
// becomes
#layout = #hal.pipeline.layout<bindings = [<storage_buffer>]>
func.func @f(%x: f32) {
  %m = hal.interface.binding.subspan layout(#layout) binding(0) : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}
// -----
func.func @g() {
  %n = hal.interface.constant.load layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>]>) ordinal(0) : i32
  %b = hal.interface.binding.subspan layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>]>) binding(0) : memref<i32>
  memref.store %n, %b[] : memref<i32>
  return
}
