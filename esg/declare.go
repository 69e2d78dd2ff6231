package esg

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"eventour/prioritize/covering"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// Valid is the name by which a guard asks whether all of the step's arguments were valid.
const Valid = "valid"

var boolType = expr.Type{Kind: expr.Bool}

// A layout is the memory that expressions run on: the variables, then [Valid], then slots that hold the arguments which
// guards read. Events share the slots of each type.
type layout struct {
	names     []expr.Name
	initial   []expr.Value
	variables int
}

// newLayout compiles the variables. Its problems name no graph.
func newLayout(variables []data.Variable) (*layout, []Problem) {
	l := &layout{variables: len(variables)}
	var problems []Problem
	taken := map[string]bool{}
	for _, v := range variables {
		fail := func(code, remedy, format string, args ...any) {
			problems = append(problems, Problem{Severity: Error, Code: code, Field: "variables", Key: v.Name,
				Message: fmt.Sprintf(format, args...), Remedy: remedy})
		}
		value, err := expr.Parse(string(v.Initial))
		switch {
		case v.Name == Valid:
			fail("bad-name", "Give it another name.", "No variable can be named %q, which says whether a step's arguments are valid.", Valid)
		case !expr.ValidName(v.Name):
			fail("bad-name", data.NameRemedy, "No expression can refer to a variable named %q.", v.Name)
		case taken[v.Name]:
			fail("repeated-name", "Give one of them another name.", "Two variables are named %q.", v.Name)
		case err != nil:
			fail("bad-value", data.ValueRemedy, "The variable %q has no usable initial value: %v.", v.Name, err)
		}
		taken[v.Name] = true
		l.names, l.initial = append(l.names, expr.Name{Name: v.Name, Type: value.Type()}), append(l.initial, value)
	}
	if len(variables) > MaxVariables {
		problems = append(problems, Problem{Severity: Error, Code: "too-large", Field: "variables", Remedy: "Split the project.",
			Message: fmt.Sprintf("There are %s variables, and the limit is %s.", count(float64(len(variables))), count(MaxVariables))})
		l.names, l.initial, l.variables = l.names[:MaxVariables], l.initial[:MaxVariables], MaxVariables
	}
	l.names, l.initial = append(l.names, expr.Name{Name: Valid, Type: boolType}), append(l.initial, expr.OfBool(true))
	return l, problems
}

func (l *layout) variable(name string) int {
	return slices.IndexFunc(l.names[:l.variables], func(n expr.Name) bool { return n.Name == name })
}

// before is the scope of an event's constraint and updates.
func (l *layout) before(params []data.Domain) expr.Scope {
	scope := expr.Scope{Memory: l.names[:l.variables]}
	for _, p := range params {
		scope.Params = append(scope.Params, p.Name)
	}
	return scope
}

// after is the scope of the guards and conditions that follow an event, whose joined text is given. It also returns the
// slot of each parameter, or -1 for one that the text cannot read.
func (l *layout) after(params []data.Domain, text string) (expr.Scope, []int) {
	names, slots := slices.Clone(l.names), slices.Repeat([]int{-1}, len(params))
	for i, p := range params {
		if p.Name.Name == "" || expr.Rename(text, p.Name.Name, "") == text {
			continue
		}
		free := expr.Name{Type: p.Type}
		slot := slices.Index(names[l.variables:], free) + l.variables
		if slot < l.variables {
			slot, names, l.names, l.initial = len(names), append(names, free), append(l.names, free), append(l.initial, p.Min)
		}
		names[slot], slots[i] = p.Name, slot
	}
	return expr.Scope{Memory: names}, slots
}

// A source is an event or the entry of one graph, with its compiled rules and the arcs that leave it.
type source struct {
	graph *Graph
	// event is nil for the entry.
	event *Event
	// Signature has the parts of the constraint that read only parameters, and limits the other parts.
	data.Signature
	limits      []expr.Claim
	constraints []*expr.Expr
	groups      []covering.Group
	slots       []int
	updates     []data.Update
	conditions  []condition
	rules       []rule
	hops        []*hop
	// guardScope is that of its guards and conditions.
	guardScope expr.Scope
}

// A hop is a sound arc of one graph, or the end of the test after an event.
type hop struct {
	source *source
	// arc is nil for the end of the test.
	arc *Arc
	// to is a node of the local graph.
	to    int32
	guard *expr.Expr
	// byTable says that a rule names the arc's target, and namesValid that the guard reads [Valid].
	byTable, namesValid bool
	// id numbers the hops of a model.
	id int32
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// hasRules reports whether data decide what the graph allows or what its steps are given.
func (g *Graph) hasRules() bool {
	return slices.ContainsFunc(g.Arcs, func(a Arc) bool { return !blank(a.Guard) }) ||
		slices.ContainsFunc(g.Events, func(e Event) bool {
			return len(e.Params) > 0 || !blank(e.Constraint) || len(e.Combine) > 0 || e.Ends || e.Table != nil
		})
}

// hasContext reports whether a step can depend on more than its event.
func (g *Graph) hasContext() bool {
	return g.hasRules() || slices.ContainsFunc(g.Arcs, func(a Arc) bool { return !blank(a.Label) }) ||
		slices.ContainsFunc(g.Events, func(e Event) bool {
			return len(e.Update) > 0 || e.Refinement != "" && e.Action+e.Expect != ""
		})
}

// declare compiles the rules of the graph's events and entry, in the order of a local graph.
func (c *checker) declare(l *layout, nodes map[string]int32, sound []int) []*source {
	g := c.graph
	sources := make([]*source, len(g.Events)+1)
	for v := range sources {
		sources[v] = &source{graph: g}
	}
	for _, i := range sound {
		s := sources[nodes[g.Arcs[i].From]]
		s.hops = append(s.hops, &hop{source: s, arc: &g.Arcs[i], to: nodes[g.Arcs[i].To]})
	}
	for v, s := range sources {
		var read []string
		for _, h := range s.hops {
			read = append(read, h.arc.Guard)
		}
		if v < len(g.Events) {
			s.event = &g.Events[v]
			c.parameters(l, s)
			c.constraint(l, s)
			c.updates(l, s)
			for _, condition := range s.event.Table.conditions() {
				read = append(read, condition.Expression)
			}
		}
		if text := strings.Join(read, "\n"); !blank(text) {
			s.guardScope, s.slots = l.after(s.Params, text)
		}
		for _, h := range s.hops {
			if !blank(h.arc.Guard) {
				h.guard = c.expression(Problem{Arc: h.arc, Field: "guard"}, h.arc.Guard, 0, s.guardScope, boolType)
				h.namesValid = h.guard != nil && slices.Contains(h.guard.Memory, l.variables)
			}
		}
		if s.event != nil && s.event.Table != nil {
			c.table(l, s, nodes)
		}
		if s.event != nil && s.event.Ends && len(s.hops) == 0 {
			s.hops = []*hop{{source: s, to: nodes[Exit]}}
		}
	}
	return sources
}

// graphWords puts the expression language's messages, which speak of machines, into a graph's words.
var graphWords = strings.NewReplacer("of the input", "of the event", "to the memory or to the input", "to the variables or to the event's parameters",
	"several functions or variables", "several variables, or a constraint into parts with ;")

// compileAt is [expr.Compile] for a text that starts so many characters into a field.
func compileAt(text string, offset int, scope expr.Scope, want expr.Type) (*expr.Expr, *expr.Error) {
	x, err := expr.Compile(text, scope, want)
	if err != nil {
		return nil, &expr.Error{From: err.From + offset, To: err.To + offset, Message: graphWords.Replace(err.Message), Remedy: graphWords.Replace(err.Remedy)}
	}
	return x, nil
}

// expression returns nil after reporting a mistake at a place.
func (c *checker) expression(at Problem, text string, offset int, scope expr.Scope, want expr.Type) *expr.Expr {
	x, err := compileAt(text, offset, scope, want)
	if err != nil {
		at.Code, at.From, at.To, at.Remedy = "bad-expression", err.From, err.To, err.Remedy
		if at.Message = fmt.Sprintf("%s has a mistake %v.", capital(c.graph.fieldName(at)), err); at.Remedy == "" {
			at.Remedy = "Correct it."
		}
		c.add(at)
	}
	return x
}

func (c *checker) parameters(l *layout, s *source) {
	e := s.event
	if e.Refinement != "" && (len(e.Params) > 0 || !blank(e.Constraint) || e.Table != nil) {
		c.add(Problem{Code: "compound-data", Event: e.ID, Message: quote(*e) + " is no step of its own, so it can have no parameters, constraint or table.",
			Remedy: "Give them to an event inside it, which can pass a value on in a variable."})
	}
	if len(e.Params) > MaxParams {
		c.add(Problem{Code: "too-large", Event: e.ID, Field: "params", Remedy: "Share them among several events.",
			Message: fmt.Sprintf("%s has %s parameters, and the limit is %s.", quote(*e), count(float64(len(e.Params))), count(MaxParams))})
		return
	}
	positions := map[string]int{}
	for i, p := range e.Params {
		fail := func(code, text, remedy string) {
			c.add(Problem{Code: code, Event: e.ID, Field: "params", Key: p.Name, Remedy: remedy,
				Message: fmt.Sprintf("The parameter %q of %s %s.", p.Name, quote(*e), text)})
		}
		switch _, taken := positions[p.Name]; {
		case !expr.ValidName(p.Name) || p.Name == Valid:
			fail("bad-name", "has a name that no expression can refer to", data.NameRemedy)
		case taken:
			fail("repeated-name", "is there twice", "Give one of them another name.")
		case l.variable(p.Name) >= 0:
			fail("repeated-name", "has the name of a variable", "Give one of them another name.")
		}
		domain, mistakes := p.Domain()
		for _, m := range mistakes {
			fail(m.Code, m.Text, m.Remedy)
		}
		s.Params, positions[p.Name] = append(s.Params, domain), i
	}
	for _, combination := range e.Combine {
		group := covering.Group{Strength: combination.Strength}
		for _, name := range combination.Params {
			if i, ok := positions[name]; ok {
				group.Columns = append(group.Columns, i)
			} else {
				c.add(Problem{Code: "unknown-name", Event: e.ID, Field: "combine", Key: name, Remedy: "Name one of its parameters, or leave it out.",
					Message: fmt.Sprintf("%s combines the parameter %q, which it does not have.", quote(*e), name)})
			}
		}
		if group.Strength <= 0 {
			group.Strength = len(group.Columns)
		}
		s.groups = append(s.groups, group)
	}
}

// constraintParts yields the expressions of a constraint, which semicolons separate, each after its offset in characters.
func constraintParts(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		runes := []rune(text)
		start, inQuotes := 0, rune(0)
		for i := 0; i <= len(runes); i++ {
			switch {
			case i == len(runes) || runes[i] == ';' && inQuotes == 0:
				if part := string(runes[start:i]); !blank(part) && !yield(start, part) {
					return
				}
				start = i + 1
			case runes[i] == '\\' && inQuotes != 0 && inQuotes != '`' && i+1 < len(runes):
				i++
			case runes[i] == inQuotes:
				inQuotes = 0
			case inQuotes == 0 && strings.ContainsRune("\"'`", runes[i]):
				inQuotes = runes[i]
			}
		}
	}
}

func (c *checker) constraint(l *layout, s *source) {
	e, at := s.event, Problem{Event: s.event.ID, Field: "constraint"}
	if blank(e.Constraint) {
		return
	}
	scope := l.before(s.Params)
	for offset, text := range constraintParts(e.Constraint) {
		x := c.expression(at, text, offset, scope, boolType)
		if x == nil {
			return
		}
		s.constraints = append(s.constraints, x)
		for _, part := range (expr.Claim{Expr: x, Want: true}).Parts() {
			if len(part.Expr.Memory) == 0 {
				s.Constraints = append(s.Constraints, part)
			} else {
				s.limits = append(s.limits, part)
			}
		}
	}
	if !slices.ContainsFunc(c.problems, func(p Problem) bool { return p.Event == e.ID && p.Severity == Error }) {
		if _, verdict := s.Solve(context.Background()); verdict == data.Impossible {
			c.add(s.contradiction())
		}
	}
}

func (s *source) contradiction() Problem {
	return Problem{Severity: Error, Code: "contradiction", Graph: s.graph.Name, Event: s.event.ID, Field: "constraint",
		Message: "No values of the parameters of " + quote(*s.event) + " satisfy its constraint.", Remedy: "Loosen the constraint, or give the parameters more values."}
}

func (c *checker) updates(l *layout, s *source) {
	e := s.event
	for _, name := range slices.Sorted(maps.Keys(e.Update)) {
		at, v := Problem{Event: e.ID, Field: "update", Key: name}, l.variable(name)
		if v < 0 {
			at.Code, at.Remedy = "unknown-name", "Add it to the variables, or delete the update."
			at.Message = fmt.Sprintf("%s updates the variable %q, which does not exist.", quote(*e), name)
			c.add(at)
		} else if x := c.expression(at, e.Update[name], 0, l.before(s.Params), l.names[v].Type); x != nil {
			s.updates = append(s.updates, data.Update{Variable: v, Value: x})
		}
	}
}

// nodeName names an event, the entry or the exit in a message.
func (g *Graph) nodeName(id string) string {
	switch id {
	case Entry:
		return "the entry"
	case Exit:
		return "the exit"
	}
	if i := slices.IndexFunc(g.Events, func(e Event) bool { return e.ID == id }); i >= 0 {
		return quote(g.Events[i])
	}
	return fmt.Sprintf("%q", id)
}

// fieldName names the expression that a problem is about.
func (g *Graph) fieldName(p Problem) string {
	switch p.Field {
	case "guard":
		return "the guard of " + g.arcName(p.Arc)
	case "update":
		return fmt.Sprintf("the update of %q in %s", p.Key, g.nodeName(p.Event))
	case "table":
		return fmt.Sprintf("the condition %s in the table of %s", p.Key, g.nodeName(p.Event))
	}
	return "the constraint of " + g.nodeName(p.Event)
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (g *Graph) arcName(a *Arc) string {
	return "the arc from " + g.nodeName(a.From) + " to " + g.nodeName(a.To)
}
