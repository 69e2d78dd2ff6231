// Package mermaid reads and writes Mermaid's flowcharts and state diagrams.
package mermaid

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/source"
	"eventour/app/project"
)

var (
	// preamble is the front matter, the directives and the comments before a diagram's first word.
	preamble = regexp.MustCompile(`\A(?:\s*---[ \t]*\n((?s:.*?))\n[ \t]*---[ \t]*\n)?(?:\s|%%\{(?s:.*?)\}%%|%%.*\n)*`)
	title    = regexp.MustCompile(`(?m)^\s*title:[ \t]*(.*?)\s*$`)
	// A DOT file may start with "graph" too, and a list of tests with either word.
	flowchartHeader = regexp.MustCompile(`\A(?:flowchart(?:-elk|-v2)?|graph)(?:[ \t]+(?:TB|TD|BT|RL|LR|BR|[<>^v]))?(?:[ \t]*(?:[;\n]|\z)|[ \t]+\w+ ?(?:--|[\[(]))`)
	flowchartWords  = regexp.MustCompile(`\A\S+?(?:[ \t]+(?:TB|TD|BT|RL|LR|BR|v)\b|[ \t]+[<>^]|[\s;]|\z)`)
	bareHeader      = regexp.MustCompile(`\A\w+\s*(\n|\z)`)
	statesHeader    = regexp.MustCompile(`\AstateDiagram(?:-v2)?\b`)
	fence           = regexp.MustCompile("(?im)^[ \t>]*(```+|~~~+|:::)[ \t]*\\{?mermaid\\}?(?:[ \t].*)?\r?$")
	heading         = regexp.MustCompile(`^#{1,6}[ \t]+(.*?)[ \t#]*$`)
)

func unixLines(text []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))
}

// Match reports whether a file starts as a flowchart or a state diagram does.
func Match(f *source.File) bool {
	text := unixLines(f.Head)
	text = text[len(preamble.FindString(text)):]
	if word := bareHeader.FindString(text); word != "" && flowchartHeader.MatchString(text) {
		return !strings.HasPrefix(strings.TrimSpace(text[len(word):]), "{") && (strings.Contains(text, "--") || strings.Contains(text, "==>"))
	}
	return flowchartHeader.MatchString(text) || statesHeader.MatchString(text)
}

// MatchMarkdown reports whether a text has a fenced block of Mermaid.
func MatchMarkdown(f *source.File) bool {
	text := f.Head
	if extension := f.Extension(); (extension == ".md" || extension == ".markdown") && len(f.Data) <= drawing.MaxSize {
		text, _ = f.Text()
	}
	for line := range bytes.Lines(text) {
		if len(line) < 200 && bytes.Contains(bytes.ToLower(line), []byte("mermaid")) && fence.Match(line) {
			return true
		}
	}
	return false
}

// A block is the text of one diagram, the line on which it starts and the heading above it.
type block struct {
	text, heading string
	line          int
}

// blocks returns the fenced diagrams of Markdown, or else the whole text.
func blocks(text string) (found []block) {
	var open *block
	var lines strings.Builder
	var closer, above string
	number, quoted := 0, false
	for line := range strings.Lines(text) {
		number++
		if quoted && open != nil {
			line = strings.TrimLeft(line, " >")
		}
		trimmed := strings.TrimSpace(line)
		switch {
		case open != nil && strings.HasPrefix(trimmed, closer) && strings.Trim(trimmed, closer[:1]) == "":
			open.text = lines.String()
			found, open = append(found, *open), nil
		case open != nil:
			lines.WriteString(line)
		case len(line) > 200 || strings.IndexAny(trimmed, "`~:>#") != 0:
		case fence.MatchString(line):
			open, closer, quoted = &block{heading: above, line: number + 1}, fence.FindStringSubmatch(line)[1], trimmed[0] == '>'
			lines.Reset()
		case heading.MatchString(trimmed):
			above = heading.FindStringSubmatch(trimmed)[1]
		}
	}
	if open != nil {
		open.text = lines.String()
		return append(found, *open)
	} else if found == nil {
		return []block{{text: text, line: 1}}
	}
	return found
}

// maxText is the limit on the diagrams of one file together, in bytes.
const maxText = 2 << 20

// Read returns a graph for each flowchart and a machine for each state diagram, and warnings about what it left out or had
// to choose.
func Read(f *source.File) (*project.Project, []string, error) {
	var report drawing.Report
	pages, err := parse(f, &report)
	if err != nil {
		return nil, nil, err
	}
	return drawing.Project(f, pages, &report)
}

func parse(f *source.File, report *drawing.Report) (pages []*drawing.Page, err error) {
	if len(f.Data) > drawing.MaxSize {
		return nil, drawing.ErrTooLarge
	}
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	var budget drawing.Budget
	var first error
	size := 0
	for i, b := range blocks(unixLines(text)) {
		if size += len(b.text) + 100; size > maxText {
			return nil, fmt.Errorf("the Mermaid text is past the limit of %d MB; split it", maxText>>20)
		}
		p := &parser{text: b.text, firstLine: b.line, budget: &budget, report: report, nodes: map[string]*drawing.Node{},
			Page: &drawing.Page{ID: fmt.Sprint(i + 1), Name: b.heading}}
		err := p.parse()
		if _, isSyntax := errors.AsType[syntaxError](err); isSyntax {
			// The other diagrams of a document are still worth having.
			first = cmp.Or(first, err)
			report.Add("these diagrams are left out", err.Error())
		} else if err != nil {
			return nil, err
		} else {
			pages = append(pages, p.Page)
		}
	}
	if pages == nil {
		return nil, first
	}
	return pages, nil
}

// A parser reads one diagram onto a page.
type parser struct {
	*drawing.Page
	text          string
	at, firstLine int
	budget        *drawing.Budget
	report        *drawing.Report
	nodes         map[string]*drawing.Node
	// err is the first limit that was passed.
	err error
}

type syntaxError struct{ error }

func (p *parser) fail(format string, args ...any) error {
	return syntaxError{fmt.Errorf("line %d: %s", p.firstLine+strings.Count(p.text[:p.at], "\n"), fmt.Sprintf(format, args...))}
}

func (p *parser) unexpected(wanted string) error {
	rest, _, _ := strings.Cut(p.rest(), "\n")
	if rest = strings.TrimSpace(rest); rest == "" {
		return p.fail("%s must follow", wanted)
	}
	return p.fail("%s must stand where %.40q does", wanted, rest)
}

func (p *parser) rest() string { return p.text[p.at:] }

// take passes what a pattern matches here, and returns its groups or nil. The pattern starts with \A.
func (p *parser) take(pattern *regexp.Regexp) []string {
	found := pattern.FindStringSubmatch(p.rest())
	if found != nil {
		p.at += len(found[0])
	}
	return found
}

// skip passes a text if it stands here.
func (p *parser) skip(text string) bool {
	if !strings.HasPrefix(p.rest(), text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *parser) skipAny(characters string) {
	p.at = len(p.text) - len(strings.TrimLeft(p.rest(), characters))
}

// until returns the text up to a closing mark, and passes both.
func (p *parser) until(mark string) (string, error) {
	text, _, found := strings.Cut(p.rest(), mark)
	if !found {
		return "", p.fail("the closing %s is missing", mark)
	}
	p.at += len(text) + len(mark)
	return text, nil
}

func (p *parser) parse() error {
	if found := title.FindStringSubmatch(p.take(preamble)[1]); found != nil {
		if p.Name = strings.Trim(found[1], `'`); strings.HasPrefix(found[1], `"`) {
			unquoted, _ := strconv.Unquote(found[1])
			p.Name = cmp.Or(unquoted, strings.Trim(found[1], `"`))
		}
	}
	var err error
	switch words := strings.Fields(p.rest()[:min(len(p.rest()), 60)]); {
	case len(words) == 0:
		return p.fail("there is no diagram here")
	case p.take(statesHeader) != nil:
		p.States, err = true, p.states()
	case flowchartHeader.MatchString(p.rest()):
		p.take(flowchartWords)
		err = p.flowchart()
	default:
		return p.fail("this diagram starts with %q, and only a flowchart, a graph or a stateDiagram is read", words[0])
	}
	return cmp.Or(p.err, err)
}

var (
	comment     = regexp.MustCompile(`\A%%(?:\{(?s:.*?)\}%%|(.*))`)
	description = regexp.MustCompile(`\Aacc(?:Title|Descr)[ \t]*(?::(.*)|\{([^}]*)\})`)
)

// next passes all that is no statement, and reports whether one follows. It gives comments to a function.
func (p *parser) next(onComment func(string)) bool {
	for p.err == nil {
		p.skipAny(" \t\n;")
		if found := p.take(comment); found != nil {
			onComment(found[1])
		} else if found := p.take(description); found != nil {
			drawing.AddNote(&p.Notes, drawing.Lines(found[1]+found[2]))
		} else {
			return p.at < len(p.text)
		}
	}
	return false
}

// node returns the one with an id, and adds it if it is new.
func (p *parser) node(id string) *drawing.Node {
	if p.nodes[id] == nil {
		p.nodes[id], p.err = p.Add(&drawing.Node{ID: id, Name: id}), cmp.Or(p.err, p.budget.Count(1, 0))
	}
	return p.nodes[id]
}

func (p *parser) connect(from, to *drawing.Node, label string) {
	if p.err = cmp.Or(p.err, p.budget.Count(0, 1)); p.err == nil {
		p.Connect(&drawing.Edge{From: from, To: to, Label: label})
	}
}

// contain puts a node into a container, unless it would then hold itself.
func contain(container, n *drawing.Node) {
	if !container.Within(n) {
		n.Parent = container
	}
}

var (
	entity   = regexp.MustCompile(`#(\w+);`)
	icon     = regexp.MustCompile(`\bfa[bklrs]?:fa-[\w-]+`)
	emphasis = regexp.MustCompile(`\*\*(.+?)\*\*|\*(\S.*?)\*|\b__?(.+?)__?\b`)
)

// shown returns the text that Mermaid draws for a label.
func shown(label string) string {
	if label = strings.TrimSpace(label); len(label) > 1 && label[0] == '"' && label[len(label)-1] == '"' {
		label = label[1 : len(label)-1]
	}
	if len(label) > 1 && label[0] == '`' && label[len(label)-1] == '`' {
		label = emphasis.ReplaceAllString(label[1:len(label)-1], "$1$2$3")
	}
	if plain := icon.ReplaceAllString(label, ""); strings.TrimSpace(plain) != "" {
		label = plain
	}
	return drawing.Lines(entity.ReplaceAllStringFunc(drawing.Text(strings.ReplaceAll(label, `\n`, "\n")), func(code string) string {
		name := "&" + code[1:]
		if code[1] >= '0' && code[1] <= '9' {
			name = "&" + code
		}
		if character := html.UnescapeString(name); character != name {
			return character
		}
		return code
	}))
}
