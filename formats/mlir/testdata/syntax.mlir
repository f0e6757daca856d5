// Corners of the syntax. No tool accepts all of these dialects.
#set = affine_set<(d0) : (d0 - 1 >= 0)>
!pair = !made.pair<i32, "a > b">
module @"a \22}" attributes {
  made.note = "// not a comment, %not a value, }"  // a comment with a " and a {
} {
  made.global @table = dense<[1, 2]> : tensor<2xi32>
  made.kernel @first(%c-1_i32: i32, %m: memref<4xf32>) {
    %p:2, %x-1.$ = made.three %c-1_i32 : i32 %y = made.one %p : i32
    %flag = arith.constant true
    %dim = memref.dim %m,
        %later : memref<4xf32>
    %t = made.load @"a \22}"::@table : tensor<2xi32> -> !pair
    made.loop %i = 0 to %dim carrying(%acc = %p#1) {
      %e = memref.load %m[%i] : memref<4xf32>
      made.yield
    } else { made.yield }
    made.branch %flag, ^a, ^b(%y : i32)
  ^a:
    %later = "made.generic"() ({
    }, {
    ^bb0(%z: f16 loc("f.py":1:2)):
      "made.use"(%z, %t) : (f16, !pair) -> ()
    }) {made.unit} : () -> index loc(#late)
    made.return
  ^b(%w: i32):
    %q = hal.device.query<%w : i32> key("a" :: "b") : i1
    %r = stream.async.fill %w, %m[%dim to %dim] : i32 -> %m as !stream.resource<*>{%dim}
    made.return
  }
}
#late = loc(callsite("f"("f.py":7:1) at fused["g.py":9:3]))
