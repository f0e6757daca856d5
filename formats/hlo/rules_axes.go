package hlo

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
)

func iotaRule(s site) refit {
	return func(r resizing) bool { return r.renumberKept(s.out, "iota_dimension") }
}

func broadcastRule(s site) refit {
	dims := s.ints("dimensions")
	mapped := s.out.At(dims)
	if len(mapped) != len(s.in[0]) || len(mapped) != len(dims) {
		return nil
	}
	s.Align(s.in[0], mapped)
	return func(r resizing) bool {
		r.setInts("dimensions", r.KeptOf(dims, s.in[0]))
		return r.renumberKept(s.out, "dimensions")
	}
}

func transposeRule(s site) refit {
	s.Align(s.in[0].At(s.ints("dimensions")), s.out)
	return renumberDimensions(s)
}

func reverseRule(s site) refit {
	alike(s)
	return renumberDimensions(s)
}

// renumberDimensions is the refit of an op whose dimensions attribute lists axes of its first operand.
func renumberDimensions(s site) refit {
	return func(r resizing) bool {
		r.renumber(s.in[0], "dimensions")
		return true
	}
}

// alongRule is for ops that keep their shape and work along one dimension.
func alongRule(s site) refit {
	alike(s)
	return sizeRule(s)
}

func sizeRule(s site) refit {
	return func(r resizing) bool { return r.renumberKept(s.in[0], "dimensions") }
}

func reshapeRule(s site) refit {
	s.Reshape(s.in[0], s.out)
	return func(r resizing) bool {
		r.renumber(s.out, "inferred_dimension")
		return elementCount(shapes.Kept(r.Sizes(s.in[0]))) == elementCount(shapes.Kept(r.Sizes(s.out)))
	}
}

// bitsRule keeps the last dimension that the narrower type of a bitcast-convert has.
func bitsRule(s site) refit {
	s.Align(s.in[0], s.out)
	shared := min(len(s.in[0]), len(s.out))
	return func(r resizing) bool {
		return r.keeps(s.in[0][shared:], s.operands[0].shape.sizes()[shared:]) && r.keeps(s.out[shared:], s.shape.sizes()[shared:])
	}
}

func randomBitsRule(s site) refit {
	s.Align(s.in[0], s.out)
	return func(r resizing) bool { return r.keeps(s.in[0], s.operands[0].shape.sizes()) }
}

func reduceRule(s site) refit {
	for _, t := range s.in[:len(s.in)/2] {
		s.Align(t, s.in[0])
	}
	for _, t := range arraysOf(s.shape, s.out) {
		s.Align(s.in[0].Without(s.ints("dimensions")), t)
	}
	return renumberDimensions(s)
}

func dotRule(s site) refit {
	var batch, contracted, others [2]shapes.Tensor
	for i, side := range []string{"lhs", "rhs"} {
		batchDims, contractedDims := s.ints(side+"_batch_dims"), s.ints(side+"_contracting_dims")
		batch[i], contracted[i] = s.in[i].At(batchDims), s.in[i].At(contractedDims)
		others[i] = s.in[i].Without(slices.Concat(batchDims, contractedDims))
	}
	s.Align(batch[0], batch[1])
	s.Align(contracted[0], contracted[1])
	s.Align(slices.Concat(batch[0], others[0], others[1]), s.out)
	return func(r resizing) bool {
		for i, side := range []string{"lhs", "rhs"} {
			for _, key := range []string{side + "_batch_dims", side + "_contracting_dims"} {
				if r.renumber(s.in[i], key); r.get(key) == "{}" {
					r.set(key, "")
				}
			}
		}
		return true
	}
}

// spreadRule is for collectives that multiply or divide one dimension by the number of devices.
func spreadRule(s site) refit {
	small, large := s.in[0], s.out
	smallSizes, largeSizes := s.operands[0].shape.sizes(), s.shape.sizes()
	if s.code == "reduce-scatter" {
		small, large, smallSizes, largeSizes = large, small, largeSizes, smallSizes
	}
	d := s.number("dimensions")
	if len(s.in) > 1 || len(small) != len(large) || d < 0 || d >= len(small) || min(smallSizes[d], largeSizes[d]) < 1 {
		return nil
	}
	s.Align(small, large)
	if devices := largeSizes[d] / smallSizes[d]; devices > 1 {
		s.Sum(large[d], small[d:d+1], []int{devices})
	}
	return func(r resizing) bool { return r.renumberKept(small, "dimensions") }
}

func topKRule(s site) refit {
	out, last := arraysOf(s.shape, s.out), len(s.in[0])-1
	if len(out) != 2 || last < 0 || len(out[0]) != last+1 {
		return nil
	}
	s.Align(out[0], out[1])
	s.Within(out[0], s.in[0])
	return func(r resizing) bool {
		r.set("k", strconv.Itoa(r.Sizes(out[0])[last]))
		return !r.Drops(out[0][last:], s.in[0][last:])
	}
}

// fourierRule lets the last dimension of a real transform follow n/2 + 1.
func fourierRule(s site) refit {
	signal, spectrum := s.in[0], s.out
	if s.get("fft_type") == "IRFFT" {
		signal, spectrum = spectrum, signal
	}
	first, last := len(signal)-len(s.ints("fft_length")), len(signal)-1
	if first < 0 || first > last || len(signal) != len(spectrum) {
		return nil
	}
	isReal := strings.HasSuffix(s.get("fft_type"), "RFFT")
	if isReal {
		s.Align(signal[:last], spectrum)
		s.Sum(signal[last], spectrum[last:], []int{2})
	} else {
		s.Align(signal, spectrum)
	}
	return func(r resizing) bool {
		r.setInts("fft_length", r.Sizes(signal[first:]))
		return !r.Drops(signal[first:], spectrum[first:]) && (!isReal || r.Sizes(spectrum)[last] == r.Sizes(signal)[last]/2+1)
	}
}
