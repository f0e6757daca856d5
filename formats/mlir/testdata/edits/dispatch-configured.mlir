// cut, level 0, edits 0
func.func @f() attributes {translation_info = #iree_codegen.translation_info<pipeline = #iree_gpu.pipeline<TileAndFuse> workgroup_size = [32, 1, 1]>} {
  %in = hal.interface.binding.subspan layout(<bindings = [<storage_buffer>, <storage_buffer>]>) binding(0) : memref<8xf32>
  %out = hal.interface.binding.subspan layout(<bindings = [<storage_buffer>, <storage_buffer>]>) binding(1) : memref<8xf32>
  %x = iree_codegen.load_from_buffer %in : memref<8xf32> -> tensor<8xf32>
  %y = math.exp %x {lowering_config = #iree_gpu.lowering_config<{thread = [1], workgroup = [32]}>} : tensor<8xf32>
  %z = math.log %y : tensor<8xf32>
  iree_codegen.store_to_buffer %z, %out : tensor<8xf32> into memref<8xf32>
  return
}
// becomes
func.func @f() {
  %out = hal.interface.binding.subspan layout(<bindings = [<storage_buffer>, <storage_buffer>]>) binding(0) : memref<8xf32>
  %1 = hal.interface.binding.subspan layout(#hal.pipeline.layout<bindings = [<storage_buffer>, <storage_buffer>]>) binding(1) : memref<8xf32>
  %2 = iree_codegen.load_from_buffer %1 : memref<8xf32> -> tensor<8xf32>
  %z = math.log %2 : tensor<8xf32>
  iree_codegen.store_to_buffer %z, %out : tensor<8xf32> into memref<8xf32>
  return
}
