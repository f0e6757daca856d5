package input

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// decodeUTF16 undoes what PowerShell's > does.
func (in *Input) decodeUTF16() {
	text, order := in.Text, unicode.LittleEndian
	switch {
	case strings.HasPrefix(text, "\xff\xfe") || len(text) > 8 && text[0] >= '\t' && text[2] >= '\t' && text[1]|text[3]|text[5]|text[7] == 0:
	case strings.HasPrefix(text, "\xfe\xff"):
		order = unicode.BigEndian
	default:
		return
	}
	if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().String(text); err == nil && !isBinary(decoded) {
		in.Text = decoded
		in.remark("read the input as UTF-16")
	}
}

var (
	codingLine    = regexp.MustCompile(`\A(?:(?:[ \t]*#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*([\w.-]+)`)
	pythonAliases = strings.NewReplacer("_", "-", "latin-", "latin", "cp12", "windows-12", "iso8859", "iso-8859", "shift-jis", "shift_jis")
)

// decodeCodingLine turns Python source in another encoding into UTF-8.
func (in *Input) decodeCodingLine() error {
	at := codingLine.FindStringSubmatchIndex(in.Text)
	if at == nil {
		return nil
	}
	name := pythonAliases.Replace(strings.ReplaceAll(strings.ToLower(in.Text[at[2]:at[3]]), "_", "-"))
	if strings.HasPrefix(name, "utf") || strings.Contains(name, "ascii") {
		return nil
	}
	encoding, err := ianaindex.IANA.Encoding(name)
	if err == nil && encoding != nil {
		in.Text, err = encoding.NewDecoder().String(in.Text[:at[2]] + "utf-8" + in.Text[at[3]:])
	}
	if err != nil || encoding == nil {
		return errorf("%s declares the encoding %s, which opreduce cannot read; convert it to UTF-8", in.Path, name)
	}
	return nil
}

var oddSpaces = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\x{a0}\x{202f}\x{2007}\x{200b}]`)

// plainSpaces undoes what Windows and browsers do to white space. Strings keep theirs.
func (in *Input) plainSpaces() {
	in.Text = strings.ReplaceAll(strings.TrimPrefix(in.Text, byteOrderMark), "\r\n", "\n")
	if !strings.Contains(in.Text, "\u00a0") && !strings.Contains(in.Text, "\xe2\x80") {
		return
	}
	plain := mapLines(in.Text, func(line string) string {
		if !strings.Contains(line, "\u00a0") && !strings.Contains(line, "\xe2\x80") {
			return line
		}
		return oddSpaces.ReplaceAllStringFunc(line, func(found string) string {
			switch {
			case found[0] == '"' || found[0] == '\'':
				return found
			case found == "\u200b":
				return ""
			}
			return " "
		})
	})
	if plain != in.Text {
		in.Text = plain
		in.remark("replaced non-breaking spaces")
	}
}

func mapLines(text string, change func(line string) string) string {
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		out.WriteString(change(line))
	}
	return out.String()
}
