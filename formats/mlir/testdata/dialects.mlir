// Upstream dialects that the corpora lack.
module attributes {gpu.container_module} {
  memref.global "private" constant @table : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
  func.func private @print(memref<2x3xf32>)
  gpu.module @kernels {
    gpu.func @scale(%data: memref<64xf32>, %by: f32) workgroup(%shared: memref<32xf32, #gpu.address_space<workgroup>>) kernel {
      %t = gpu.thread_id x
      %x = memref.load %data[%t] : memref<64xf32>
      %y = arith.mulf %x, %by : f32
      memref.store %y, %shared[%t] : memref<32xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %sum = gpu.all_reduce add %y {} : (f32) -> f32
      memref.store %sum, %data[%t] : memref<64xf32>
      gpu.return
    }
  }
  func.func @host(%data: memref<64xf32>, %by: f32, %n: index) -> (f32, i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %table = memref.get_global @table : memref<2x3xf32>
    call @print(%table) : (memref<2x3xf32>) -> ()
    gpu.launch_func @kernels::@scale blocks in (%c1, %c1, %c1) threads in (%n, %c1, %c1) args(%data : memref<64xf32>, %by : f32)
    gpu.launch blocks(%bx, %bu, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
      %v = memref.load %data[%tx] : memref<64xf32>
      %w = math.absf %v : f32
      memref.store %w, %data[%bx] : memref<64xf32>
      gpu.terminator
    }
    %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%by) -> f32 {
      %v = memref.load %data[%i] : memref<64xf32>
      scf.reduce(%v : f32) {
      ^bb0(%a: f32, %b: f32):
        %s = arith.addf %a, %b : f32
        scf.reduce.return %s : f32
      }
    }
    %k = scf.index_switch %n -> i32
    case 2 {
      %two = arith.fptosi %sum : f32 to i32
      scf.yield %two : i32
    }
    default {
      %other = arith.index_cast %n : index to i32
      scf.yield %other : i32
    }
    affine.if affine_set<()[s0] : (s0 - 4 >= 0)>()[%n] {
      affine.parallel (%i, %j) = (0, 0) to (2, 3) {
        %e = affine.load %table[%i, %j] : memref<2x3xf32>
        affine.store %e, %data[%i * 3 + %j] : memref<64xf32>
      }
    }
    %z = complex.create %sum, %by : complex<f32>
    %r = complex.abs %z : complex<f32>
    %f = call @factorial(%k) : (i32) -> i32
    return %r, %f : f32, i32
  }
  func.func private @factorial(%n: i32) -> i32 {
    %one = arith.constant 1 : i32
    cf.switch %n : i32, [default: ^step(%n : i32), 0: ^done(%one : i32)]
  ^step(%m: i32):
    %less = arith.subi %m, %one : i32
    %rest = func.call @factorial(%less) : (i32) -> i32
    %product = arith.muli %m, %rest : i32
    cf.br ^done(%product : i32)
  ^done(%result: i32):
    return %result : i32
  }
  llvm.func @pack(%p: !llvm.ptr, %x: i64) -> i64 {
    %u = llvm.mlir.undef : !llvm.struct<(i64, f32)>
    %s = llvm.insertvalue %x, %u[0] : !llvm.struct<(i64, f32)>
    %e = llvm.extractvalue %s[0] : !llvm.struct<(i64, f32)>
    %q = llvm.getelementptr %p[%e] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %l = llvm.load %q : !llvm.ptr -> i64
    %c = llvm.icmp "slt" %l, %x : i64
    %m = llvm.select %c, %l, %x : i1, i64
    llvm.return %m : i64
  }
  spirv.module Logical GLSL450 {
    spirv.func @clamp(%x: i32) -> i32 "None" {
      %zero = spirv.Constant 0 : i32
      %var = spirv.Variable : !spirv.ptr<i32, Function>
      %negative = spirv.SLessThan %x, %zero : i32
      spirv.mlir.selection {
        spirv.BranchConditional %negative, ^then, ^merge
      ^then:
        spirv.Store "Function" %var, %zero : i32
        spirv.Branch ^merge
      ^merge:
        spirv.mlir.merge
      }
      %y = spirv.Load "Function" %var : i32
      %sum = spirv.IAdd %x, %y : i32
      spirv.ReturnValue %sum : i32
    }
  }
}
