package dot

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/awalterschulze/gographviz"
	"github.com/awalterschulze/gographviz/ast"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/textfile"
)

// htmlMark opens a quoted string that stands for an HTML string.
const htmlMark = "\x01"

const undirected = "an undirected graph or edge gives no order; write digraph for graph, and -> for --"

func parse(data []byte) (*ast.Graph, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if text, err = simplify(text); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the file is empty")
	}
	tree, err := gographviz.Parse(text)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	if tree.Type != ast.DIGRAPH {
		return nil, errors.New(undirected)
	}
	return tree, nil
}

// simplify checks the limits, and rewrites the parts of DOT that gographviz lacks: a comment on the last line,
// "a" + "b", a semicolon or a last comma among attributes, and HTML beyond Latin-1. A list of nodes, a, b, becomes a -- b.
// A no-break space, as copied from a web page, is no part of a bare name. Every token stays on its line.
func simplify(text []byte) ([]byte, error) {
	out := make([]byte, 0, len(text)+len(text)/8)
	depth, arrows, inList := 0, 0, false
	afterQuoted := 0 // where the last quoted string ends in out
	for i := 0; i < len(text); {
		rest := text[i:]
		size := 1
		switch c := rest[0]; {
		case c == '"':
			if size = jsonfile.StringEnd(rest, 0); size == len(rest) { // a closing brace must follow
				return nil, textfile.ErrorAt(text, i, "this quote is never closed")
			}
			out = appendQuoted(out, afterQuoted, rest[:size])
			afterQuoted = len(out)
		case c == '<':
			if size = htmlEnd(rest); size < 0 {
				return nil, textfile.ErrorAt(text, i, "this < is never closed")
			}
			out = append(out, `"`+htmlMark+htmlAsQuoted.Replace(string(rest[1:size-1]))+`"`...)
		case c == '#' || bytes.HasPrefix(rest, []byte("//")):
			if size = bytes.IndexByte(rest, '\n'); size < 0 {
				size = len(rest)
			}
		case bytes.HasPrefix(rest, []byte("/*")):
			if size = bytes.Index(rest[2:], []byte("*/")) + 4; size < 4 {
				return nil, textfile.ErrorAt(text, i, "this comment is never closed")
			}
			out = append(append(out, ' '), linesOf(rest[:size])...)
		case bytes.HasPrefix(rest, []byte("--")):
			return nil, textfile.ErrorAt(text, i, undirected)
		case c >= utf8.RuneSelf:
			var r rune
			switch r, size = utf8.DecodeRune(rest); {
			case strings.ContainsRune(textfile.CurlyQuotes, r) && len(bytes.TrimRight(out, " \t\r\n=>[{;")) < len(out):
				return nil, textfile.ErrorAt(text, i, textfile.Curly)
			case unicode.IsSpace(r):
				out = append(out, ' ')
			default:
				out = append(out, rest[:size]...)
			}
		case c == ',' && !inList:
			out = append(out, " -- "...)
		case (c == ',' || c == ';') && inList:
			out = append(out, ' ')
		default:
			switch c {
			case '{':
				if depth++; depth > textfile.MaxNesting {
					return nil, textfile.ErrorAt(text, i, textfile.ErrTooDeep.Error())
				}
			case '}':
				depth--
			case '>':
				if arrows++; arrows > maxEdges {
					return nil, tooManyEdges(arrows)
				}
			case '[', ']':
				inList = c == '['
			}
			out = append(out, c)
		}
		i += size
	}
	return out, nil
}

var htmlAsQuoted = strings.NewReplacer(`"`, "&quot;", `\`, "&#92;", "\uFFFD", "&#xFFFD;")

// appendQuoted appends a quoted string. When only a + follows the one that ends at previous, it joins the two.
func appendQuoted(out []byte, previous int, quoted []byte) []byte {
	if between := out[previous:]; previous > 0 && string(bytes.TrimSpace(between)) == "+" {
		continuations := bytes.Repeat([]byte("\\\n"), bytes.Count(between, []byte("\n")))
		out, quoted = append(out[:previous-1], continuations...), quoted[1:]
	}
	if bytes.Contains(quoted, []byte("\uFFFD")) {
		quoted = bytes.ReplaceAll(quoted, []byte("\uFFFD"), []byte("&#xFFFD;"))
	}
	return append(out, quoted...)
}

func linesOf(text []byte) []byte { return bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n"))) }

// htmlEnd returns the length of the HTML string that opens text, or -1.
func htmlEnd(text []byte) int {
	depth := 0
	for i, c := range text {
		switch c {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// syntaxError puts gographviz's error, whose type is internal to it, into plain words.
func syntaxError(text []byte, err error) error {
	places := regexp.MustCompile(`Pos\(offset=(\d+)`).FindAllStringSubmatch(err.Error(), -1)
	if places == nil {
		return fmt.Errorf("this is not valid DOT: %w", err)
	}
	at, _ := strconv.Atoi(places[len(places)-1][1])
	at = min(at, len(text))
	line := bytes.Count(text[:at], []byte("\n")) + 1
	found, _, _ := bytes.Cut(bytes.TrimSpace(text[at:]), []byte("\n"))
	if len(found) == 0 {
		return fmt.Errorf("line %d: the file ends too early; it is cut short, or a bracket is not closed", line)
	}
	return fmt.Errorf("line %d: this is not valid DOT, at %.40q; a file holds one digraph, and a name with spaces or signs needs double quotes",
		line, bytes.TrimSpace(found))
}
