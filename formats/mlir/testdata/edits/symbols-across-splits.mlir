// symbols, level 0, edits 0 2
func.func @main() {
  return
}

// -----

func.func private @inner(%x: i32) -> i32 {
  return %x : i32
}
func.func @main(%x: i32) -> i32 {
  %r = call @inner(%x) : (i32) -> i32
  return %r : i32
}
// becomes
func.func @inner(%x: i32) -> i32 {
  return %x : i32
}
