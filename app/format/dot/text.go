package dot

import (
	"html"
	"regexp"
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

// identity returns what Graphviz compares to tell two ids apart.
func identity(id ast.ID) string {
	if markup, ok := asHTML(id); ok {
		return markup
	}
	text, quoted := strings.CutPrefix(string(id), `"`)
	if !quoted {
		return text
	}
	if text = text[:len(text)-1]; strings.Contains(text, `\`) {
		return unquoter.Replace(text)
	}
	return text
}

var unquoter = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "", "\\\r\n", "")

// plain returns the text of a name or a value. It keeps a backslash that starts no known escape.
func plain(id ast.ID) string {
	return unescape(id, func(c byte) string { return string([]byte{'\\', c}) })
}

// escapes are the names that \G, \N, \T and \H stand for in a label.
type escapes struct{ graph, node, tail, head string }

// draw returns the text that Graphviz draws for a label.
func (e escapes) draw(label ast.ID) string {
	return unescape(label, func(c byte) string {
		isEdge := e.tail != "" || e.head != ""
		switch {
		case c == 'G':
			return e.graph
		case c == 'N' && !isEdge:
			return e.node
		case c == 'T' && isEdge:
			return e.tail
		case c == 'H' && isEdge:
			return e.head
		case c == 'E' && isEdge:
			return e.tail + "->" + e.head
		case c == 'E':
			return ""
		}
		return string([]byte{c})
	})
}

// unescape resolves the markup, entities, line breaks and quotes of id, and asks other about any further escape.
func unescape(id ast.ID, other func(c byte) string) string {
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
			case '"', '\\':
				out.WriteByte(text[i])
			case '\n':
			default:
				out.WriteString(other(text[i]))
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

// recordMarkup matches an escape, or else a port, a brace or a bar in the label of a record.
var recordMarkup = regexp.MustCompile(`(?s)\\.|<[^>]*>|[{}|]`)

// recordLines rewrites the label of a record with a line for each field that has text.
func recordLines(label ast.ID) ast.ID {
	text, quoted := strings.CutPrefix(string(label), `"`)
	if !quoted {
		return label
	}
	text = recordMarkup.ReplaceAllStringFunc(text[:len(text)-1], func(match string) string {
		if match[0] == '\\' {
			return match
		}
		return "\x00" // which no text holds
	})
	var fields []string
	for field := range strings.SplitSeq(text, "\x00") {
		if field = strings.TrimLeft(field, " \t\r\n"); field != "" {
			fields = append(fields, strings.TrimRight(field, " "))
		}
	}
	return ast.ID(`"` + strings.Join(fields, `\n`) + `"`)
}
