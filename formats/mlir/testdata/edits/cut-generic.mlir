// cut, level 0, edits 0 2
"func.func"() <{function_type = () -> i32, res_attrs = [{my.name = "r"}], sym_name = "a b"}> ({
  %c = "arith.constant"() <{value = 1.0 : f32}> : () -> f32
  %a = "math.exp"(%c) : (f32) -> f32
  %b = "math.sin"(%a) : (f32) -> f32
  %i = "arith.fptosi"(%b) : (f32) -> i32
  "func.return"(%i) : (i32) -> ()
}) : () -> ()
// becomes
"func.func"() <{function_type = (f32) -> f32, sym_name = "a b"}> ({
^bb0(%arg1: f32):
  %b = "math.sin"(%arg1) : (f32) -> f32
  "func.return"(%b) : (f32) -> ()
}) : () -> ()
