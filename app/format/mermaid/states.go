package mermaid

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"eventour/app/format/internal/drawing"
)

// A statesParser knows the composite states that are open.
type statesParser struct {
	*parser
	open []composite
	// described marks the states whose name is no longer their id.
	described map[*drawing.Node]bool
}

// A composite counts its regions, since each has a start and an end of its own. The outermost has no node.
type composite struct {
	*drawing.Node
	region int
}

const stateID = `(\[\*\]|(?:[^\s:\-{};"<]|-[^\s:\-{}>])+)(?::::[\w-]+)?`

var (
	stateStyling = regexp.MustCompile(`\A(?:direction[ \t]+(?:TB|TD|BT|RL|LR)\b|hide empty description|scale[ \t]+\d.*|(?:style|classDef|class|click)[ \t]+[\pL\pN_].*)`)
	declaration  = regexp.MustCompile(`\Astate[ \t]+(?:"([^"]*)"[ \t]+as[ \t]+)?` + stateID + `(?:[ \t]*(?:<<|\[\[)(\w+)(?:>>|\]\]))?(?:[ \t]*:(.*)|[^\n{};]*?\s*(\{))?`)
	noteStart    = regexp.MustCompile(`\Anote[ \t]+(?:left|right)[ \t]+of[ \t]+` + stateID + `[ \t]*(?::(.*))?`)
	looseNote    = regexp.MustCompile(`\Anote[ \t]+"([^"]*)"[ \t]+as[ \t].*`)
	divider      = regexp.MustCompile(`\A--+[ \t]*(?:\n|\z)`)
	transition   = regexp.MustCompile(`\A` + stateID + `(?:[ \t]*-->[ \t]*` + stateID + `)?[ \t]*(?::(.*))?`)
	behaviour    = regexp.MustCompile(`(?i)^(entry|exit|do) ?/`)
)

func (p *parser) states() error {
	s := &statesParser{parser: p, open: []composite{{}}, described: map[*drawing.Node]bool{}}
	for p.next(func(string) {}) {
		if err := s.statement(); err != nil {
			return err
		}
	}
	if len(s.open) > 1 {
		return p.fail("the state %s has no closing }", s.open[len(s.open)-1].Node)
	}
	for _, n := range p.Nodes {
		if n.Parent != nil {
			n.Parent.Kind = drawing.Step
		}
	}
	return nil
}

func (s *statesParser) statement() error {
	if found := s.take(declaration); found != nil {
		return s.declare(found[1], found[2], found[3], found[4], found[5] != "")
	}
	if found := s.take(noteStart); found != nil {
		return s.note(found[1], found[2])
	}
	if found := s.take(looseNote); found != nil {
		drawing.AddNote(&s.Notes, shown(found[1]))
		return nil
	}
	switch {
	case s.take(stateStyling) != nil:
	case s.take(divider) != nil:
		s.open[len(s.open)-1].region++
	case len(s.open) > 1 && s.skip("}"):
		s.open = s.open[:len(s.open)-1]
	default:
		found := s.take(transition)
		if found == nil || found[2] == "" && strings.HasPrefix(s.rest(), "-") {
			return s.unexpected("a state, or --> and the state that it leads to,")
		}
		text, _, _ := strings.Cut(found[3], "%%")
		if from := s.state(found[1], drawing.Start); found[2] == "" {
			s.describe(from, text)
		} else {
			s.connect(from, s.state(found[2], drawing.End), statementText(text))
		}
	}
	return nil
}

// statementText drops a semicolon that only ends the statement.
func statementText(text string) string {
	if text = strings.TrimSpace(text); entity.MatchString(text[max(0, strings.LastIndexByte(text, '#')):]) {
		return shown(text)
	}
	return shown(strings.TrimSuffix(text, ";"))
}

// state returns the one with an id. [*] is this region's start or end, as mark says. A state lies in the last
// composite one that names it, as in Mermaid.
func (s *statesParser) state(id string, mark drawing.Kind) *drawing.Node {
	around := s.open[len(s.open)-1]
	isMark := id == "[*]"
	if isMark {
		id = cmp.Or(around.Node, &drawing.Node{ID: "root"}).ID + map[drawing.Kind]string{drawing.Start: "_start", drawing.End: "_end"}[mark]
		if around.region > 0 {
			id += fmt.Sprint(around.region + 1)
		}
	}
	n := s.node(id)
	if isMark {
		n.Kind, n.Name = mark, ""
	}
	if around.Node != nil {
		contain(around.Node, n)
	}
	return n
}

// describe names a state by its first description. The others, and what it does, are notes.
func (s *statesParser) describe(n *drawing.Node, text string) {
	if text = statementText(text); s.described[n] || behaviour.MatchString(text) {
		drawing.AddNote(&n.Notes, text)
	} else if text != "" {
		n.Name, s.described[n] = text, true
	}
}

func (s *statesParser) declare(name, id, kind, text string, opens bool) error {
	n := s.state(id, drawing.Start)
	s.describe(n, name)
	s.describe(n, text)
	if special, ok := map[string]drawing.Kind{"choice": drawing.Decision, "fork": drawing.Parallel, "join": drawing.Parallel}[kind]; ok {
		n.Kind, n.Name = special, ""
	}
	if opens && len(s.open) > drawing.MaxDepth {
		return drawing.ErrTooDeep
	} else if opens {
		s.open = append(s.open, composite{Node: n})
	}
	return nil
}

func (s *statesParser) note(id, text string) (err error) {
	if text == "" {
		text, err = s.until("end note")
	}
	notes := &s.Notes
	if id != "[*]" {
		notes = &s.node(id).Notes
	}
	drawing.AddNote(notes, shown(text))
	return err
}
