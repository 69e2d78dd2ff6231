package mermaid

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/app/format/internal/drawing"
)

// A flowchartParser knows the subgraphs that are open, each with the nodes that it has named so far.
type flowchartParser struct {
	*parser
	open []subgraph
	// links holds the ids of arrows, which take settings as nodes do.
	links     map[string]bool
	subgraphs int
}

type subgraph struct {
	*drawing.Node
	members []*drawing.Node
}

var (
	styling       = regexp.MustCompile(`\A(?:direction[ \t]+(?:TB|TD|BT|RL|LR)\b|(?:style|classDef|class|linkStyle)[ \t]+[\pL\pN_][^\n;]*)`)
	click         = regexp.MustCompile(`\Aclick[ \t]+([^\s;-]\S*)[ \t]+([^\n]*)`)
	subgraphStart = regexp.MustCompile(`\Asubgraph(?:[ \t]+|\n)`)
	subgraphTitle = regexp.MustCompile(`\A("[^"]*"|[^\[\n;]*)[ \t]*(?:\[("[^"]*"|[^\]]*)\])?(?::::[\w-]+)?`)
	subgraphEnd   = regexp.MustCompile(`\Aend[ \t]*(?:[;\n]|\z)`)
	trailer       = regexp.MustCompile(`\A[ \t]*(?:[;\n]|\z|%%.*)`)
	// sameRefinement is the comment with which a written graph says that a subgraph refines a further event.
	sameRefinement = regexp.MustCompile(`^ (\w+) is refined by (\w+)$`)
)

func (p *parser) flowchart() error {
	f := &flowchartParser{parser: p, links: map[string]bool{}}
	calls := map[string]string{}
	for p.next(func(comment string) {
		if found := sameRefinement.FindStringSubmatch(comment); found != nil {
			calls[found[1]] = found[2]
		}
	}) {
		if err := f.statement(); err != nil {
			return err
		}
	}
	if len(f.open) > 0 {
		return p.fail("the subgraph %s has no end", f.open[len(f.open)-1].Node)
	}
	for _, n := range p.Nodes {
		if n.Calls = calls[n.ID]; n.Kind == drawing.Step && n.Name == "" && n.Round {
			n.Kind = markKind(n)
		}
	}
	for _, n := range p.Nodes {
		if n.Parent != nil {
			n.Parent.Kind = drawing.Step
		}
	}
	return nil
}

// markKind says what a dot without text stands for.
func markKind(n *drawing.Node) drawing.Kind {
	switch {
	case len(n.In())+len(n.Out()) == 0:
		return drawing.Step
	case len(n.In()) == 0:
		return drawing.Start
	case len(n.Out()) == 0:
		return drawing.End
	}
	return drawing.Connector
}

func (f *flowchartParser) statement() error {
	switch {
	case f.take(styling) != nil:
	case f.take(subgraphEnd) != nil:
		return f.closeSubgraph()
	case subgraphStart.MatchString(f.rest()):
		f.skip("subgraph")
		f.skipAny(" \t")
		return f.openSubgraph()
	case click.MatchString(f.rest()):
		if found := f.take(click); f.nodes[found[1]] != nil {
			drawing.AddNote(&f.nodes[found[1]].Notes, "On a click: "+found[2])
		}
	default:
		return f.chain()
	}
	return nil
}

func (f *flowchartParser) openSubgraph() error {
	if len(f.open) >= drawing.MaxDepth {
		return drawing.ErrTooDeep
	}
	found := f.take(subgraphTitle)
	id := shown(found[1])
	if id == "" || found[2] == "" && strings.Contains(id, " ") {
		id = fmt.Sprint("subGraph", f.subgraphs)
	}
	f.subgraphs++
	n := f.mention(id)
	n.Name, f.open = shown(cmp.Or(found[2], found[1])), append(f.open, subgraph{Node: n})
	return nil
}

// closeSubgraph gives it the nodes that it names and that no subgraph before it has, as Mermaid does.
func (f *flowchartParser) closeSubgraph() error {
	if len(f.open) == 0 {
		f.at--
		return f.fail("this end closes no subgraph")
	}
	last := f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	for _, n := range last.members {
		if n.Parent == nil {
			contain(last.Node, n)
		}
	}
	return nil
}

func (f *flowchartParser) mention(id string) *drawing.Node {
	n := f.node(id)
	if last := len(f.open) - 1; last >= 0 {
		f.open[last].members = append(f.open[last].members, n)
	}
	return n
}

// chain reads nodes and the arrows between them, as in "a --> b & c -- yes --> d".
func (f *flowchartParser) chain() error {
	from, err := f.group()
	for err == nil && f.err == nil {
		l, found, failed := f.link()
		if failed != nil {
			return failed
		} else if !found && f.take(trailer) == nil {
			return f.unexpected("an arrow")
		} else if !found {
			return nil
		}
		var to []*drawing.Node
		to, err = f.group()
		for i := 0; i < len(from)*len(to) && f.err == nil && !l.invisible; i++ {
			a, b := from[i/len(to)], to[i%len(to)]
			if f.connect(a, b, l.label); l.both && a != b {
				f.connect(b, a, l.label)
			} else if l.headless {
				f.report.Add("lines without an arrowhead run the way that they were written", fmt.Sprint(a, " to ", b))
			}
		}
		from = to
	}
	return err
}

var (
	and    = regexp.MustCompile(`\A[ \t]*&[ \t]*`)
	nodeID = regexp.MustCompile(`\A(?:[^\s\-=<>()\[\]{}|@;~&:"]|-[^\s\->.()\[\]{}|;]|:[^\s:()\[\]{}|;]|&[\pL\pN])+`)
	class  = regexp.MustCompile(`\A:::\w+(?:-\w+)*`)
)

func (f *flowchartParser) group() (nodes []*drawing.Node, err error) {
	for more := true; more && f.err == nil; more = f.take(and) != nil {
		id := f.take(nodeID)
		if id == nil {
			return nil, f.unexpected("a node's id")
		}
		n := &drawing.Node{}
		if !f.links[id[0]] {
			n = f.mention(id[0])
			nodes = append(nodes, n)
		}
		if err := f.shape(n); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// shapes has the marks around a node's text, the longer first.
var shapes = [][2]string{{"(((", ")))"}, {"((", "))"}, {"([", "])"}, {"(-", "-)"}, {"(", ")"}, {"[[", "]]"}, {"[(", ")]"},
	{"[/", "]"}, {`[\`, "]"}, {"[", "]"}, {"{{", "}}"}, {"{", "}"}, {">", "]"}}

var quoted = regexp.MustCompile(`\A\s*"[^"]*"`)

func (f *flowchartParser) shape(n *drawing.Node) error {
	// Mermaid wants no space here, but people type one.
	if spaced := strings.TrimLeft(f.rest(), " "); spaced != "" && strings.IndexByte("[({", spaced[0]) >= 0 {
		f.skipAny(" ")
	}
	if i := slices.IndexFunc(shapes, func(marks [2]string) bool { return f.skip(marks[0]) }); i >= 0 {
		opener, start := shapes[i][0], f.at
		f.take(quoted)
		if _, err := f.until(shapes[i][1]); err != nil {
			return err
		}
		text := f.text[start : f.at-len(shapes[i][1])]
		if opener == "[/" || opener == `[\` {
			text = strings.TrimRight(text, `/\`)
		}
		if n.Name, n.Round, n.Kind = shown(text), opener[0] == '(', drawing.Step; opener == "{" {
			n.Kind = drawing.Decision
		}
	}
	if f.take(class); f.skip("@{") {
		return f.settings(n)
	}
	return nil
}

var setting = regexp.MustCompile(`\A[\s,]*"?(\w+)"?\s*:[ \t]*("[^"]*"|'[^']*'|[^,}\n]*)`)

// settings reads what stands between @{ and }.
func (f *flowchartParser) settings(n *drawing.Node) error {
	mark, label := false, ""
	for found := f.take(setting); found != nil; found = f.take(setting) {
		value := strings.Trim(strings.TrimSpace(found[2]), "'")
		switch found[1] {
		case "label":
			label = shown(value)
			n.Name = label
		case "shape":
			mark = setShape(n, strings.Trim(value, `"`))
		}
	}
	// Such a shape shows no text.
	if mark && label == "" {
		n.Name = ""
	}
	if f.skipAny(" \t\n,"); !f.skip("}") {
		return f.unexpected("a setting such as shape: rect, or the closing }")
	}
	f.take(class)
	return nil
}

// setShape reports whether the shape is a mere mark.
func setShape(n *drawing.Node, shape string) bool {
	switch n.Kind, n.Round = drawing.Step, false; shape {
	case "diam", "diamond", "decision", "question":
		n.Kind = drawing.Decision
	case "fork", "join":
		n.Kind = drawing.Parallel
		return true
	case "sm-circ", "small-circle", "start", "fr-circ", "framed-circle", "stop", "f-circ", "filled-circle", "junction":
		n.Round = true
		return true
	case "circle", "circ", "dbl-circ", "double-circle", "stadium", "pill", "terminal", "rounded", "event":
		n.Round = true
	}
	return false
}

type link struct {
	label                     string
	both, headless, invisible bool
}

var (
	// An arrow may have an id, and may stand on the line after its node.
	wholeLink = regexp.MustCompile(`\A\s*(?:([^\s"@]+)@)?([xo<]?(?:--+[-xo>]|==+[=xo>]|-?\.+-[xo>]?)|~~~+)`)
	linkStart = regexp.MustCompile(`\A\s*(?:([^\s"@]+)@)?([xo<]?)(--|==|-\.)`)
	linkEnds  = map[string]*regexp.Regexp{
		"--": regexp.MustCompile(`\A(\s*"[^"]*"|.*?)\s*(--+[-xo>])`),
		"==": regexp.MustCompile(`\A(\s*"[^"]*"|.*?)\s*(==+[=xo>])`),
		"-.": regexp.MustCompile(`\A(\s*"[^"]*"|.*?)\s*(\.+-[xo>]?)`),
	}
	linkLabel = regexp.MustCompile(`\A[ \t]*\|(\s*"[^"]*"\s*|[^|]*)\|`)
)

func (f *flowchartParser) link() (l link, found bool, err error) {
	var id, line string
	if whole := f.take(wholeLink); whole != nil {
		id, line = whole[1], whole[2]
	} else if start := f.take(linkStart); start == nil {
		return l, false, nil
	} else if end := f.take(linkEnds[start[3]]); end == nil {
		return l, false, f.fail("the arrow that starts with %s has no end, such as -->", start[3])
	} else {
		id, line, l.label = start[1], start[2]+end[2], shown(end[1])
	}
	if label := f.take(linkLabel); label != nil {
		l.label = shown(label[1])
	}
	f.skipAny(" \t\n")
	f.links[id] = true
	tail, head := line[0], line[len(line)-1]
	l.invisible, l.headless = tail == '~', !strings.ContainsRune("xo>", rune(head))
	l.both = tail == '<' && head == '>' || tail == head && !l.headless
	return l, true, nil
}
