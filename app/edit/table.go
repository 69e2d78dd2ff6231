package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine/expr"
)

func cloneTable(t *esg.Table) *esg.Table {
	if t == nil {
		return &esg.Table{}
	}
	clone := &esg.Table{Conditions: slices.Clone(t.Conditions), Rules: slices.Clone(t.Rules)}
	for i, r := range clone.Rules {
		clone.Rules[i].When, clone.Rules[i].Then = slices.Clone(r.When), slices.Clone(r.Then)
	}
	return clone
}

// redirectRules makes the rules of an event's table lead to whatever to gives for each of their events.
func redirectRules(e *esg.Event, to func(id string) []string) {
	if e == nil || e.Table == nil {
		return
	}
	e.Table = cloneTable(e.Table)
	for i, r := range e.Table.Rules {
		then := []string{}
		for _, id := range r.Then {
			for _, next := range to(id) {
				if !slices.Contains(then, next) {
					then = append(then, next)
				}
			}
		}
		e.Table.Rules[i].Then = then
	}
}

// replacing returns what [redirectRules] needs to put others in the place of one event.
func replacing(old string, others ...string) func(string) []string {
	return func(id string) []string {
		if id == old {
			return others
		}
		return []string{id}
	}
}

func (g graphSheet) joins(from, to string) bool {
	return slices.ContainsFunc(g.Arcs, func(a esg.Arc) bool { return a.From == from && a.To == to })
}

// A TableGrid is an event's decision table as cells. The first column names the rows, and each other is a rule. The
// rows are the conditions, a blank one to add another, the events that may come next, and a blank one again.
type TableGrid struct {
	*esg.Table
	// Next has the ids of the events that arcs or rules lead to.
	Next  []string
	graph *esg.Graph
}

// Chosen marks in a [TableGrid] the event that a rule leads to.
const Chosen = "X"

// TableOf returns the grid of an event, which need not have a table yet. Writing into it changes no project.
func TableOf(g *esg.Graph, event string) TableGrid {
	t := TableGrid{Table: &esg.Table{}, graph: g}
	if e := (graphSheet{g}).event(event); e != nil {
		t.Table = cloneTable(e.Table)
	}
	add := func(id string) {
		if !slices.Contains(t.Next, id) {
			t.Next = append(t.Next, id)
		}
	}
	for _, a := range g.Arcs {
		if a.From == event {
			add(a.To)
		}
	}
	for i, r := range t.Rules {
		t.Rules[i].When = append(r.When, slices.Repeat([]esg.Answer{esg.Either}, max(len(t.Conditions)-len(r.When), 0))...)
		for _, id := range r.Then {
			add(id)
		}
	}
	return t
}

// NextAt returns the position in Next that a row stands for. It is negative for a condition.
func (t TableGrid) NextAt(row int) int { return row - len(t.Conditions) - 1 }

// Text returns what a cell holds, as [FillTable] reads it.
func (t TableGrid) Text(row, column int) string {
	next, rule := t.NextAt(row), column-1
	switch {
	case next == -1 || next >= len(t.Next) || rule >= len(t.Rules):
	case next < 0 && column == 0:
		return cmp.Or(t.Conditions[row].Text, t.Conditions[row].Expression)
	case next < 0:
		return string(t.Rules[rule].When[row])
	case column == 0:
		return t.nameOf(t.Next[next])
	case slices.Contains(t.Rules[rule].Then, t.Next[next]):
		return Chosen
	}
	return ""
}

func (t TableGrid) nameOf(id string) string {
	if e := (graphSheet{t.graph}).event(id); e != nil {
		return e.Label()
	} else if id == esg.Exit {
		return "Exit"
	}
	return id
}

// rule returns the rule of a column, which it adds if need be.
func (t TableGrid) rule(column int) *esg.Rule {
	for len(t.Rules) < column {
		t.Rules = append(t.Rules, esg.Rule{When: slices.Repeat([]esg.Answer{esg.Either}, len(t.Conditions)), Then: []string{}})
	}
	return &t.Rules[column-1]
}

// tidy leaves out the conditions and the rules that are blank, and returns nil if nothing is left.
func (t TableGrid) tidy() *esg.Table {
	for row, c := range slices.Backward(t.Conditions) {
		if c.Text+c.Expression == "" {
			t.Conditions = slices.Delete(t.Conditions, row, row+1)
			for i, r := range t.Rules {
				t.Rules[i].When = slices.Delete(r.When, row, row+1)
			}
		}
	}
	t.Rules = slices.DeleteFunc(t.Rules, func(r esg.Rule) bool {
		return len(r.Then) == 0 && !slices.ContainsFunc(r.When, func(a esg.Answer) bool { return a != esg.Either })
	})
	if len(t.Conditions)+len(t.Rules) == 0 {
		return nil
	}
	return t.Table
}

// SetTable replaces the decision table of an event, or removes it for nil.
type SetTable struct {
	Step
	Table *esg.Table
}

func (e SetTable) apply(d *draft) error {
	_, event, err := d.event(e.Model, e.ID)
	if err == nil {
		event.Table = e.Table
	}
	return err
}

// FillTable writes a block of cells into the [TableGrid] of an event, with its first cell at a row and a column.
//
// A condition that is an expression is computed, and one that is cleared is deleted, as is a rule left blank. A next
// event goes by its name, and gets an arc; one that the graph lacks is added. In a block that starts in the first
// column, the rows marked with X are next events wherever they stand, and headings are passed over.
type FillTable struct {
	Step
	Row, Column int
	Block       [][]string
}

func (e FillTable) apply(d *draft) error {
	g, _, err := d.event(e.Model, e.ID)
	if err != nil {
		return err
	}
	f := tableFiller{TableOf(g.Graph, e.ID), e.Step, d.Project}
	whole := e.Column == 0 && len(e.Block) > 1 && slices.ContainsFunc(e.Block, func(line []string) bool { return len(line) > 1 && strings.Join(line[1:], "") != "" })
	conditions, row := len(f.Conditions), e.Row
	for i, line := range e.Block {
		switch next := row - conditions - 1; {
		case whole && slices.ContainsFunc(line[1:], isChosen) && !slices.ContainsFunc(line[1:], isYesOrNo):
			err = f.fillNext(len(f.Next), 0, line)
		case whole && !slices.ContainsFunc(line[1:], isYesOrNo) && (i == 0 || strings.TrimSpace(strings.Join(line[1:], "")) == ""):
		case whole || e.Row <= conditions && (next < 0 || e.Column == 0 && line[0] != ""):
			err = f.fillCondition(min(row, len(f.Conditions)), e.Column, line)
			row++
		default:
			err = f.fillNext(min(next, len(f.Next)), e.Column, line)
			row++
		}
		if err != nil {
			return err
		}
	}
	g.event(e.ID).Table = f.tidy()
	return nil
}

func isChosen(cell string) bool {
	return slices.Contains([]string{"x", "×", "✓", "✔"}, strings.ToLower(strings.TrimSpace(cell)))
}

func answerOf(cell string) (answer esg.Answer) {
	_ = answer.UnmarshalText([]byte(cell)) // keeps what it does not know
	return answer
}

func isYesOrNo(cell string) bool { return answerOf(cell) == esg.Yes || answerOf(cell) == esg.No }

type tableFiller struct {
	TableGrid
	step    Step
	project *project.Project
}

func (f *tableFiller) fillCondition(row, left int, line []string) error {
	if row == len(f.Conditions) {
		if strings.TrimSpace(strings.Join(line, "")) == "" {
			return nil
		} else if left > 0 || strings.TrimSpace(line[0]) == "" {
			return errors.New("Write the condition in the first column first.")
		}
		f.Conditions = append(f.Conditions, esg.Condition{})
		for i, r := range f.Rules {
			f.Rules[i].When = append(r.When[:row], esg.Either)
		}
	}
	for i, cell := range line {
		switch answer := answerOf(cell); {
		case left+i == 0:
			f.Conditions[row] = f.reworded(f.Conditions[row], strings.TrimSpace(cell))
		case isYesOrNo(cell) || answer == esg.Either:
			f.rule(left + i).When[row] = answer
		default:
			return fmt.Errorf("%.40q is no answer. Write yes, no, or - for either.", cell)
		}
	}
	return nil
}

// reworded returns a condition with another text in its cell.
func (f *tableFiller) reworded(c esg.Condition, text string) esg.Condition {
	switch computed := f.step.Terms(f.project).WithValid().Check(text, expr.Type{Kind: expr.Bool}) == nil; {
	case text == cmp.Or(c.Text, c.Expression):
	case computed:
		c.Text, c.Expression = "", text
	default:
		c.Text = text
	}
	return c
}

func (f *tableFiller) fillNext(next, left int, line []string) error {
	id := ""
	if next >= 0 && next < len(f.Next) {
		id = f.Next[next]
	}
	for i, cell := range line {
		switch cell = strings.TrimSpace(cell); {
		case left+i == 0 && cell != "" && (id == "" || cell != f.nameOf(id)):
			if id != "" {
				return errors.New("Rename the event in the diagram, or name another in the last row.")
			}
			id = f.nextNamed(cell)
		case left+i == 0:
		case cell == "" || cell == string(esg.Either):
			rule := f.rule(left + i)
			rule.Then = slices.DeleteFunc(rule.Then, func(other string) bool { return other == id })
		case id == "":
			return errors.New("Name the next event in the first column first.")
		case !isChosen(cell):
			return fmt.Errorf("%.40q is no mark. Write X where the rule leads to this event.", cell)
		case !slices.Contains(f.rule(left+i).Then, id):
			f.rule(left + i).Then = append(f.rule(left+i).Then, id)
		}
	}
	return nil
}

// nextNamed returns the id of the event with a name, having made sure that it exists and that an arc leads there.
func (f *tableFiller) nextNamed(name string) string {
	const right, down = 220, 70
	g, id := graphSheet{f.graph}, ""
	for _, other := range slices.Concat(f.Next, namesOf(g.Events, func(e esg.Event) string { return e.ID }), []string{esg.Exit}) {
		if id == "" && strings.EqualFold(f.nameOf(other), name) {
			id = other
		}
	}
	if id == "" {
		var at *esg.Point
		if from := g.event(f.step.ID); from.X != nil && from.Y != nil {
			at = &esg.Point{X: *from.X + right, Y: *from.Y}
			for slices.ContainsFunc(Clip{Events: g.Events}.centres(), func(p esg.Point) bool { return max(p.X-at.X, at.X-p.X) < right*0.8 && max(p.Y-at.Y, at.Y-p.Y) < down }) {
				at.Y += down
			}
		}
		id = g.add(name, at)
	}
	if !g.joins(f.step.ID, id) {
		g.Arcs = append(g.Arcs, esg.Arc{From: f.step.ID, To: id})
	}
	if !slices.Contains(f.Next, id) {
		f.Next = append(f.Next, id)
	}
	return id
}

// CompleteTable adds to an event's table a rule for each case that none has. The tester then says where each leads.
type CompleteTable struct{ Step }

func (e CompleteTable) apply(d *draft) error {
	const mostRules, mostCases = 64, 100_000
	g, event, err := d.event(e.Model, e.ID)
	if err != nil {
		return err
	}
	t := TableOf(g.Graph, e.ID)
	if len(t.Conditions) == 0 {
		return errors.New("Write the conditions first.")
	}
	given, cases := len(t.Rules), 0
	// A table without rules gets every combination. Otherwise a gap is split no further than the rules ask.
	var split func(answers []esg.Answer, rules []esg.Rule)
	split = func(answers []esg.Answer, rules []esg.Rule) {
		rest := len(t.Conditions) - len(answers)
		covers := func(r esg.Rule) bool {
			return !slices.ContainsFunc(r.When[len(answers):], func(a esg.Answer) bool { return a != esg.Either })
		}
		switch cases++; {
		case cases > mostCases || len(t.Rules) > given+mostRules || slices.ContainsFunc(rules, covers):
		case rest == 0 || len(rules) == 0 && given > 0:
			t.Rules = append(t.Rules, esg.Rule{When: slices.Concat(answers, slices.Repeat([]esg.Answer{esg.Either}, rest)), Then: []string{}})
		default:
			for _, answer := range []esg.Answer{esg.Yes, esg.No} {
				split(append(slices.Clip(answers), answer), slices.DeleteFunc(slices.Clone(rules), func(r esg.Rule) bool {
					return r.When[len(answers)] != esg.Either && r.When[len(answers)] != answer
				}))
			}
		}
	}
	split(nil, slices.Clone(t.Rules))
	if cases > mostCases || len(t.Rules) > given+mostRules {
		return fmt.Errorf("More than %d rules are missing. First write those in which most answers do not matter.", mostRules)
	} else if len(t.Rules) == given {
		return errors.New("No rule is missing.")
	}
	event.Table = t.Table
	return nil
}
