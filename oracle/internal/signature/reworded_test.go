package signature

import "testing"

func TestAcrossReleases(t *testing.T) {
	const cause = ` RET_CHECK failure (hlo_computation.cc) ShapeUtil::Compatible(old_instruction->shape(), new_instruction->shape()) "abs" (SHAPE) vs "iota" (SHAPE)`
	abort := func(text string) Signature { return Signature{Text: text, Signal: "SIGABRT"} }
	crash := func(signal string) Signature { return Signature{Text: signal, Signal: signal} }
	crashIn := func(frame string) Signature {
		return Signature{Text: "crash in mlir::iree_compiler::" + frame, Signal: "SIGSEGV"}
	}
	text := func(text string) Signature { return Signature{Text: text} }
	symptom := func(text string) Signature { return Signature{Text: text, Weak: true} }
	// The first two are one bug of XLA, in jaxlib 0.10.2 and 0.6.1.
	checked := abort("algebraic_simplifier.cc: Check failed: computation->Accept(this) is OK (INTERNAL:" + cause)
	for _, test := range []struct {
		ours, theirs Signature
		same         bool
	}{
		{checked, abort("algebraic_simplifier.cc: Non-OK-status: computation->Accept(this): INTERNAL:" + cause), true},
		{checked, abort("shape_util.cc: Check failed: shape.IsArray()"), false},
		{checked, text("TypeError: iota does not accept dtype complex64"), false},
		{text("XlaRuntimeError: UNIMPLEMENTED: unsupported operand type TYPE in op dot"), text("JaxRuntimeError: UNIMPLEMENTED: Unsupported operand type TYPE for dot"), true},
		{text("error: failed to legalize operation 'torch.aten.cummax'"), text("error: failed to legalize operation 'torch.aten.sort'"), false},
		{text("ValueError: jax.lax.ragged_dot needs a group_sizes"), text("AttributeError: module 'jax.lax' has no attribute 'ragged_dot'"), false},
		{crashIn("FoldSlice::matchAndRewrite"), crash("SIGSEGV"), true},
		{crash("SIGSEGV"), abort("Casting.h: Assertion `isa<To>(Val)' failed"), true},
		{crashIn("FoldSlice::matchAndRewrite"), crashIn("Flow::FoldSlice::fold"), true},
		{crashIn("FoldSlice::matchAndRewrite"), crashIn("TileLoops::matchAndRewrite"), false},
		{crash("SIGSEGV"), crash("SIGILL"), false},
		{crash("SIGSEGV"), crash("SIGKILL"), false},
		{crash("SIGSEGV"), text("error: expected operation name"), false},
		{symptom(WrongResult), symptom(WrongResult), true},
		{symptom(WrongResult), text("ValueError: the result has the wrong shape"), false},
		{symptom("timeout"), text("RuntimeError: timeout of a collective"), false},
	} {
		if got := test.ours.Reworded(test.theirs); got != test.same {
			t.Errorf("%s\nagainst %s: got %v", test.ours, test.theirs, got)
		}
	}
}
