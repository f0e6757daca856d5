package report

import "fmt"

// Count returns "1 op", "2 ops" and the like.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
