package ir

import (
	"slices"
	"strings"
)

// A typeRule gives the result type of an op from the first type that is written.
type typeRule func(written string) string

func always(t string) typeRule { return func(string) string { return t } }

func unchanged(written string) string { return written }

func elementOf(written string) string {
	s, _ := ParseShaped(written)
	return s.Element
}

// maskOf returns i1 in the shape of a type.
func maskOf(written string) string {
	if s, ok := ParseShaped(written); ok {
		s.Element = "i1"
		return s.String()
	}
	if strings.Contains(written, "<") && !strings.HasPrefix(written, "!llvm.ptr") {
		return ""
	}
	return "i1"
}

func complexPart(written string) string {
	if part, ok := strings.CutPrefix(written, "complex<"); ok {
		return strings.TrimSuffix(part, ">")
	}
	return ""
}

func pointee(written string) string {
	before, rest, ok := strings.Cut(written, "!tt.ptr<")
	if !ok {
		return ""
	}
	return before + strings.Replace(rest, ">", "", 1)
}

// typeRules has the common ops whose result type is not the last type written.
var typeRules = func() map[string]typeRule {
	rules := map[string]typeRule{}
	for _, row := range []struct {
		rule  typeRule
		names string
	}{
		{always("index"), "tensor.dim memref.dim tensor.rank memref.rank affine.apply affine.min affine.max " +
			"affine.delinearize_index vector.vscale gpu.thread_id gpu.block_id gpu.block_dim gpu.grid_dim gpu.lane_id gpu.global_id " +
			"index.constant index.add index.sub index.mul index.divs index.divu index.rems index.remu index.maxs index.mins"},
		{always("i1"), "index.cmp index.bool.constant util.cmp.eq util.cmp.ne"},
		{always("!torch.int"), "torch.constant.int"},
		{always("!torch.float"), "torch.constant.float"},
		{always("!torch.bool"), "torch.constant.bool"},
		{always("!torch.none"), "torch.constant.none"},
		{always("!torch.str"), "torch.constant.str"},
		{always("!torch.Device"), "torch.constant.device"},
		{always("!pdl.value"), "pdl.operand pdl.result"},
		{always("!pdl.type"), "pdl.type"},
		{always("!pdl.attribute"), "pdl.attribute"},
		{always("!pdl.operation"), "pdl.operation"},
		{always(""), "llvm.extractvalue llvm.extractelement llvm.cmpxchg llvm.shufflevector vector.shuffle vector.outerproduct " +
			"spirv.CompositeExtract spirv.AccessChain func.constant constant async.execute async.await memref.extract_strided_metadata " +
			"arith.addui_extended gpu.shuffle hal.tensor.alias"},
		{elementOf, "tensor.extract memref.load affine.load vector.extractelement flow.tensor.load memref.generic_atomic_rmw"},
		{maskOf, "arith.cmpi arith.cmpf llvm.icmp llvm.fcmp math.isnan math.isinf math.isfinite complex.eq complex.neq " +
			"spirv.IEqual spirv.INotEqual spirv.SLessThan spirv.SGreaterThan spirv.ULessThan spirv.FOrdLessThan spirv.FOrdEqual"},
		{complexPart, "complex.re complex.im complex.abs complex.angle"},
		{always("!ttg.async.token"), "ttg.async_copy_global_to_local ttg.async_commit_group ttg.async_wait"},
		{pointee, "tt.load"},
		{unchanged, "tt.addptr math.fpowi"},
	} {
		for name := range strings.FieldsSeq(row.names) {
			rules[name] = row.rule
		}
	}
	return rules
}()

// exceptionalType returns the result types of the ops that break the convention.
func exceptionalType(op *Op, written []string) ([]string, bool) {
	rule := typeRules[op.Name]
	switch {
	case rule != nil && op.Index("->") >= 0 && rule("") == "":
		return nil, false // other versions of these ops do state the type
	case rule != nil:
	case op.Name == "arith.constant" && len(written) == 0:
		rule = always("i1")
	case strings.HasPrefix(op.Name, "vm.cmp."):
		rule = always("i32")
	case strings.HasPrefix(op.Name, "vm.const.") && len(written) == 0:
		if t, _, _ := strings.Cut(op.Name[len("vm.const."):], "."); isType(t) {
			rule = always(t)
		}
	}
	if rule == nil {
		return nil, false
	}
	return slices.Repeat([]string{rule(append(written, "")[0])}, len(op.Results)), true
}
