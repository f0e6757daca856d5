package main

import (
	"fmt"
	"math"
	"strings"
	"time"
)

var colours = map[string]string{
	asUser: "#0072b2", behindCheck: "#56b4e9", "cvise": "#d55e00", "shrinkray": "#009e73", "picire": "#cc79a7", "mlir-reduce": "#e69f00",
}

// plotSizes draws bytes over seconds, both on log scales, for each case that the peers ran.
func plotSizes(results []result, limit time.Duration) string {
	const (
		width, height, left, top, gap = 250.0, 200.0, 60.0, 30.0, 30.0
		earliest, fewest, most        = 0.1, 50.0, 300e3
	)
	var svg strings.Builder
	text := func(x, y float64, anchor, colour, label string) {
		fmt.Fprintf(&svg, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", x, y, anchor, colour, label)
	}
	scale := func(v, from, to float64) float64 { return math.Log(max(v, from)/from) / math.Log(to/from) }
	y := func(bytes float64) float64 { return top + height*(1-scale(bytes, fewest, most)) }
	fmt.Fprintf(&svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"12\">\n"+
		"<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n", left+float64(len(peerCases))*(width+gap), top+height+55)
	for panel, name := range peerCases {
		origin := left + float64(panel)*(width+gap)
		x := func(seconds float64) float64 { return origin + width*scale(seconds, earliest, limit.Seconds()) }
		text(origin+width/2, top-12, "middle", "black", name)
		for seconds := earliest; seconds < limit.Seconds(); seconds *= 10 {
			fmt.Fprintf(&svg, "<path d=\"M%.0f %.0fv%.0f\" stroke=\"#ddd\"/>\n", x(seconds), top, height)
			text(x(seconds), top+height+15, "middle", "#555", fmt.Sprintf("%g s", seconds))
		}
		for i, label := range []string{"100 B", "1 kB", "10 kB", "100 kB"} {
			at := y(math.Pow10(i + 2))
			if fmt.Fprintf(&svg, "<path d=\"M%.0f %.0fh%.0f\" stroke=\"#ddd\"/>\n", origin, at, width); panel == 0 {
				text(origin-8, at+4, "end", "#555", label)
			}
		}
		for _, r := range where(results, func(r result) bool { return r.Name == name && colours[r.reducer.name] != "" }) {
			path, last := fmt.Sprintf("M%.0f %.0f", origin, y(float64(r.points[0].bytes))), ""
			for _, p := range r.points[1:] {
				if step := fmt.Sprintf("H%.0fV%.0f", x(p.seconds), y(float64(p.bytes))); step != last {
					path, last = path+step, step
				}
			}
			fmt.Fprintf(&svg, "<path d=\"%sH%.0f\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", path, x(r.Seconds), colours[r.reducer.name])
		}
	}
	at := left
	for _, r := range reducers {
		if colour := colours[r.name]; colour != "" {
			text(at, top+height+42, "start", colour, "━ "+r.name)
			at += 130
		}
	}
	return svg.String() + "</svg>\n"
}
