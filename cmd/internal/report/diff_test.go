package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	if got, want := Diff("a\nb\nc\nd\n", "a\nB\nd\n", false), " a\n-b\n-c\n+B\n d\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := Diff("a\x1b[2J\n", "b\n", true), "\x1b[31m-a\x1b[0m\n\x1b[32m+b\x1b[0m\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func largeInput() string {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "op %d\n}\n", i)
	}
	return text.String()
}

func TestDiffOfALargeInputIsShort(t *testing.T) {
	got := Diff(largeInput(), "op 50000\n}\n", false)
	if !strings.Contains(got, "\n op 50000\n }\n") || !strings.Contains(got, "-... and 99800 more lines\n") || strings.Count(got, "\n") > 500 {
		t.Errorf("got %d bytes:\n%.300s", len(got), got)
	}
}

func BenchmarkDiff(b *testing.B) {
	for before := largeInput(); b.Loop(); {
		Diff(before, "new\nop 50000\n}\n}\n", false)
	}
}
