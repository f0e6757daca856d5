// bindings, level 0, edits all
#layout = #hal.pipeline.layout<constants = 2, bindings = [<storage_buffer, ReadOnly>, <storage_buffer>]>
hal.executable @e {
  hal.executable.variant @v target(<"cuda", "cuda-nvptx-fb">) {
    hal.executable.export @f layout(#layout)
    builtin.module {
      func.func @f() {
        %c = hal.interface.constant.load layout(#layout) ordinal(1) : index
        %n = iree_tensor_ext.dispatch.workload.ordinal %c, 0 : index
        %at = hal.interface.constant.load layout(#layout) ordinal(0) : index
        %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) flags(ReadOnly) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%n}
        %out = hal.interface.binding.subspan layout(#layout) binding(1) alignment(64) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf16>>{%n}
        %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 3], sizes = [%n, 1], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%n} -> tensor<?xf32>
        %y = math.exp %x : tensor<?xf32>
        %z = arith.truncf %y : tensor<?xf32> to tensor<?xf16>
        iree_tensor_ext.dispatch.tensor.store %z, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf16> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf16>>{%n}
        return
      }
    }
  }
}
// becomes
hal.executable @e {
  hal.executable.variant @v target(<"cuda", "cuda-nvptx-fb">) {
    hal.executable.export @f layout(#hal.pipeline.layout<bindings = [<storage_buffer>, <storage_buffer>]>)
    builtin.module {
      func.func @f() {
        %2 = arith.constant 1 : index
        %3 = hal.interface.binding.subspan layout(#hal.pipeline.layout<bindings = [<storage_buffer>, <storage_buffer>]>) binding(0) : memref<?xf32>{%2}
        %4 = iree_codegen.load_from_buffer %3 : memref<?xf32> -> tensor<?xf32>
        %y = math.exp %4 : tensor<?xf32>
        %z = arith.truncf %y : tensor<?xf32> to tensor<?xf16>
        %5 = hal.interface.binding.subspan layout(#hal.pipeline.layout<bindings = [<storage_buffer>, <storage_buffer>]>) binding(1) : memref<?xf16>{%2}
        iree_codegen.store_to_buffer %z, %5 : tensor<?xf16> into memref<?xf16>
        return
      }
    }
  }
}
