package dot

import (
	"html"
	"strings"
	"unicode"

	"github.com/awalterschulze/gographviz/ast"

	"eventour/app/internal/names"
)

// quote returns text as a DOT string that Graphviz draws as it stands.
func quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	part := 0
	for _, r := range drawable(text) {
		if out.Len()-part > 8000 { // Graphviz reads no string above 16 kB
			out.WriteString(`" + "`)
			part = out.Len()
		}
		switch r {
		case '"', '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case '\n':
			out.WriteString(`\n`)
		case '&':
			out.WriteString("&amp;")
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// drawable makes spaces of the control characters other than line breaks.
func drawable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

// plain returns the text that Graphviz would draw for id, with self in place of \N.
func plain(id ast.ID, self string) string {
	if markup, ok := asHTML(id); ok {
		return strings.Join(htmlParts(markup), "\n")
	}
	text := string(id)
	if !strings.HasPrefix(text, `"`) {
		return text
	}
	text = text[1 : len(text)-1]
	if !strings.ContainsAny(text, "\\&\r") {
		return text
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			switch i++; text[i] {
			case 'n', 'l', 'r':
				out.WriteByte('\n')
			case 'N':
				out.WriteString(self)
			case '"', '\\':
				out.WriteByte(text[i])
			case '\n':
			default:
				out.WriteString(text[i-1 : i+1])
			}
		case c == '&':
			// Unlike a browser, Graphviz wants the semicolon.
			entity := text[i : i+max(strings.IndexByte(text[i:min(i+10, len(text))], ';'), 0)+1]
			if strings.ContainsFunc(entity[1:], func(r rune) bool { return r == '&' || r == '\\' || unicode.IsSpace(r) }) {
				entity = "&"
			}
			out.WriteString(html.UnescapeString(entity))
			i += len(entity) - 1
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func asHTML(id ast.ID) (markup string, ok bool) {
	markup, ok = strings.CutPrefix(string(id), `"`+htmlMark)
	return strings.TrimSuffix(markup, `"`), ok
}

// htmlParts returns the text of an HTML label, cut at each line break and after each table cell.
func htmlParts(markup string) []string {
	var parts []string
	var part strings.Builder
	cut := func() {
		parts = append(parts, names.OneLine(html.UnescapeString(part.String())))
		part.Reset()
	}
	for markup != "" {
		text, rest, _ := strings.Cut(markup, "<")
		part.WriteString(text)
		var tag string
		tag, markup, _ = strings.Cut(rest, ">")
		if tag = strings.ToLower(strings.TrimSpace(tag)); strings.HasPrefix(tag, "br") || tag == "/td" {
			cut()
		}
	}
	if strings.TrimSpace(part.String()) != "" {
		cut()
	}
	return parts
}

// mealyLabel splits the label of a transition. Without an output, the whole label is the input and ok is false.
func mealyLabel(label ast.ID) (inputs []string, output string, ok bool) {
	if markup, isHTML := asHTML(label); isHTML {
		switch parts := htmlParts(markup); {
		case len(parts) == 3 && parts[1] == "/":
			return parts[:1], parts[2], true
		case len(parts) > 1 && !strings.Contains(strings.ToLower(markup), "<td"):
			for input := range strings.SplitSeq(parts[0], "|") {
				inputs = append(inputs, strings.TrimSpace(input))
			}
			return inputs, strings.Join(parts[1:], " "), true
		}
	}
	input, output, ok := strings.Cut(plain(label, ""), "/")
	return []string{strings.TrimSpace(input)}, strings.TrimSpace(output), ok
}
