// carried values, level 0, edits 0 2
func.func @main(%n: index, %x: f32, %p: i1) -> (f32, f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32) {
    %b = math.exp %a : f32
    scf.yield %b : f32
  }
  %s:2 = scf.if %p -> (f32, index) {
    scf.yield %x, %n : f32, index
  } else {
    scf.yield %x, %n : f32, index
  }
  return %r, %s#0 : f32, f32
}
// becomes
func.func @main(%n: index, %x: f32, %p: i1) -> f32 {
  scf.for %i = %n to %n step %n {
    %b = math.exp %x : f32
    scf.yield
  }
  %s = scf.if %p -> (f32) {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  return %s : f32
}
