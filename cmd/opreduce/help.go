package main

import (
	"io"
	"os"
	"regexp"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"
)

var repetition = regexp.MustCompile(` \[ .* \]\t`)

// tidyHelp fits the library's help to the terminal, and leaves -v for --verbose.
func tidyHelp() {
	cli.VersionFlag = &cli.BoolFlag{Name: "version", Usage: "print the version", DisableDefaultText: true}
	describe := cli.FlagStringer
	cli.FlagStringer = func(f cli.Flag) string { return repetition.ReplaceAllString(describe(f), "\t") }
	cli.HelpPrinter = func(w io.Writer, template string, data any) {
		width, _, err := term.GetSize(int(os.Stdout.Fd()))
		if err != nil || width < 60 {
			width = 120
		}
		cli.HelpPrinterCustom(w, template, data, map[string]any{"wrapAt": func() int { return width - 8 }})
	}
}
