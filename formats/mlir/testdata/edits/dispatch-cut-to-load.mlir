// cut, level 0, edits 0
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
    hal.executable.export @f layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>, <storage_buffer>]>)
    builtin.module {
      func.func @f() {
        %c = hal.interface.constant.load layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>, <storage_buffer>]>) ordinal(0) : index
        %n = iree_tensor_ext.dispatch.workload.ordinal %c, 0 : index
        %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>, <storage_buffer>]>) binding(0) alignment(64) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf16>>{%n}
        %1 = hal.interface.binding.subspan layout(#hal.pipeline.layout<constants = 1, bindings = [<storage_buffer>, <storage_buffer>]>) binding(1) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n}
        %2 = iree_tensor_ext.dispatch.tensor.load %1, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n} -> tensor<?xf32>
        %z = arith.truncf %2 : tensor<?xf32> to tensor<?xf16>
        iree_tensor_ext.dispatch.tensor.store %z, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf16> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf16>>{%n}
        return
      }
    }
  }
}
