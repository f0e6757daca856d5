// reproducer, level 1, edits 0 1
func.func @main(%arg0: f32) {
  return
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse, canonicalize{top-down=true}), inline)",
      disable_threading: true
    }
  }
#-}
// becomes
func.func @main(%arg0: f32) {
  return
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline)",
      disable_threading: true
    }
  }
#-}
