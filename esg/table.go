package esg

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/xmachine/expr"
)

// A condition is a compiled [Condition]. One that the tester arranges has no expressions.
type condition struct {
	Condition
	// name is its key among a step's arguments.
	name         string
	holds, fails *expr.Expr
}

// A rule is a compiled [Rule], with an answer for every condition.
type rule struct {
	name string
	when []Answer
	// then has nodes of the local graph.
	then []int32
	// namesValid says that it asks a condition that reads [Valid].
	namesValid bool
}

func (t *Table) conditions() []Condition {
	if t == nil {
		return nil
	}
	return t.Conditions
}

// Name returns the condition's text, or else its expression, or else C and its number. It stands at a position in its table.
func (c Condition) Name(position int) string {
	return cmp.Or(oneLine(c.Text), oneLine(c.Expression), "C"+strconv.Itoa(position+1))
}

// Label returns the rule's name, or else R and its number. It stands at a position in its table.
func (r Rule) Label(position int) string {
	return cmp.Or(oneLine(r.Name), "R"+strconv.Itoa(position+1))
}

// table compiles an event's table.
func (c *checker) table(l *layout, s *source, nodes map[string]int32) {
	e, t, scope := s.event, s.event.Table, s.guardScope
	report := func(severity Severity, code, key, remedy, format string, args ...any) {
		c.add(Problem{Severity: severity, Code: code, Event: e.ID, Field: "table", Key: key, Remedy: remedy,
			Message: "In the table of " + quote(*e) + ", " + fmt.Sprintf(format, args...) + "."})
	}
	if len(t.Conditions) > MaxConditions || len(t.Rules) > MaxRules {
		report(Error, "too-large", "", "Split the decision among several events.", "there are %d conditions and %d rules, and the limits are %d and %s",
			len(t.Conditions), len(t.Rules), MaxConditions, count(MaxRules))
		return
	}
	before := len(c.problems)
	taken := map[string]bool{}
	for _, p := range e.Params {
		taken[p.Name] = true
	}
	for i, source := range t.Conditions {
		compiled, key := condition{Condition: source, name: source.Name(i)}, "C"+strconv.Itoa(i+1)
		if !blank(source.Expression) {
			at := Problem{Event: e.ID, Field: "table", Key: key}
			if compiled.holds = c.expression(at, source.Expression, 0, scope, boolType); compiled.holds != nil {
				compiled.fails = c.expression(at, "!("+source.Expression+"\n)", -2, scope, boolType)
			}
		} else if taken[compiled.name] {
			report(Error, "repeated-name", key, "Word it differently.", "the condition %q has the name of another, or of a parameter", compiled.name)
		} else {
			taken[compiled.name] = true
		}
		s.conditions = append(s.conditions, compiled)
	}
	for i, source := range t.Rules {
		r := rule{name: source.Label(i), when: slices.Repeat([]Answer{Either}, len(t.Conditions))}
		if len(source.When) > len(t.Conditions) {
			report(Error, "bad-rule", r.name, "Give it one for each condition.", "the rule %s has %d answers for %d conditions", r.name, len(source.When), len(t.Conditions))
			continue
		}
		for k, answer := range source.When {
			if r.when[k] = cmp.Or(answer, Either); !slices.Contains([]Answer{Yes, No, Either}, r.when[k]) {
				report(Error, "bad-rule", r.name, "Write yes, no or -.", "the rule %s has the answer %q", r.name, answer)
			}
			x := s.conditions[k].holds
			r.namesValid = r.namesValid || r.when[k] != Either && x != nil && slices.Contains(x.Memory, l.variables)
		}
		for _, id := range source.Then {
			to, known := nodes[id]
			drawn := known && e.Ends && id == Exit
			for _, h := range s.hops {
				if known && h.to == to {
					h.byTable, drawn = true, true
				}
			}
			if !drawn {
				report(Error, "bad-rule", r.name, "Draw that arc, or choose another event.", "the rule %s chooses %s, to which no arc leads", r.name, c.graph.nodeName(id))
			} else if !slices.Contains(r.then, to) {
				r.then = append(r.then, to)
			}
		}
		if len(source.Then) == 0 {
			report(Warning, "bad-rule", r.name, "Choose the event that follows, or delete the rule.", "the rule %s chooses no event, so it is not tested", r.name)
		}
		s.rules = append(s.rules, r)
	}
	if sound := !slices.ContainsFunc(c.problems[before:], func(p Problem) bool { return p.Severity == Error }); sound && !s.computed() {
		c.problems = append(c.problems, s.tableProblems(func([]Answer) (string, bool) { return "", true })...)
	}
}

// computed reports whether any condition of the table is an expression.
func (s *source) computed() bool {
	return slices.ContainsFunc(s.conditions, func(c condition) bool { return c.holds != nil })
}

// tells reports whether going on to a node tells some rules from others, as a Cancel that all of them choose does not.
func (s *source) tells(to int32) bool {
	return slices.ContainsFunc(s.rules, func(r rule) bool { return !slices.Contains(r.then, to) })
}

// claims returns what the answers say of the computed conditions.
func (s *source) claims(answers []Answer) (claims []expr.Claim) {
	for k, c := range s.conditions {
		if c.holds != nil && answers[k] != Either {
			claims = append(claims, expr.Claim{Expr: c.holds, Want: answers[k] == Yes})
		}
	}
	return claims
}

// tableProblems finds a gap in the table, and the first few overlaps. Possible says whether some answers can hold
// together, and gives an example in words if it has one.
func (s *source) tableProblems(possible func([]Answer) (example string, ok bool)) (problems []Problem) {
	const mostOverlaps = 5
	report := func(code, key, what, remedy string, answers []Answer, example string) {
		problems = append(problems, Problem{Severity: Warning, Code: code, Graph: s.graph.Name, Event: s.event.ID, Field: "table", Key: key, Remedy: remedy,
			Message: fmt.Sprintf("In the table of %s, %s %s%s.", quote(*s.event), what, s.situation(answers), example)})
	}
	gap := gapSearch{source: s, possible: possible, answers: slices.Repeat([]Answer{Either}, len(s.conditions)), work: 2_000_000}
	if len(s.conditions) > 0 && gap.find(s.rules) {
		report("table-gap", "", "no rule applies", "Add a rule for that, or widen one with -.", gap.answers, gap.example)
	} else if gap.work < 0 {
		problems = append(problems, Problem{Severity: Warning, Code: "table-gap", Graph: s.graph.Name, Event: s.event.ID, Field: "table", Unknown: true,
			Message: "The table of " + quote(*s.event) + " is too intricate to tell whether some case has no rule.", Remedy: "Split it among several events."})
	}
	overlaps := 0
	for i, a := range s.rules {
		for _, b := range s.rules[i+1:] {
			both := a.meet(b)
			if both == nil {
				continue
			}
			example, ok := possible(both)
			if !ok {
				continue
			}
			what := fmt.Sprintf("the rules %s and %s both apply", a.name, b.name)
			if !slices.Equal(slices.Sorted(slices.Values(a.then)), slices.Sorted(slices.Values(b.then))) {
				what = fmt.Sprintf("the rules %s and %s choose differently and both apply", a.name, b.name)
			}
			report("table-overlap", b.name, what, "Give them different answers to one condition.", both, example)
			if overlaps++; overlaps == mostOverlaps {
				return problems
			}
		}
	}
	return problems
}

// meet returns the answers under which both rules apply, or nil if they contradict each other.
func (r rule) meet(other rule) []Answer {
	for k, answer := range r.when {
		if answer != Either && other.when[k] != Either && answer != other.when[k] {
			return nil
		}
	}
	both := append([]Answer{}, r.when...)
	for k, answer := range other.when {
		if answer != Either {
			both[k] = answer
		}
	}
	return both
}

// situation puts answers into words.
func (s *source) situation(answers []Answer) string {
	var parts []string
	for k, answer := range answers {
		if answer != Either {
			parts = append(parts, `"`+s.conditions[k].name+`" is `+string(answer))
		}
	}
	if parts == nil {
		return "whatever the answers"
	}
	return "when " + listed(parts, "and")
}

// listed joins parts with commas, and the last with a word.
func listed(parts []string, word string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " " + word + " " + parts[last]
	}
	return strings.Join(parts, "")
}

// A gapSearch splits cases on the conditions until no rule is left that could apply.
type gapSearch struct {
	*source
	possible func([]Answer) (string, bool)
	answers  []Answer
	example  string
	work     int
}

// find extends the answers, with which the rules agree, to some with which none does.
func (g *gapSearch) find(rules []rule) (found bool) {
	if len(rules) == 0 {
		g.example, found = g.possible(g.answers)
		return found
	}
	// The rule with the fewest open answers settles the question soonest.
	split, fewest := -1, len(g.answers)+1
	for _, r := range rules {
		open, first := 0, -1
		for k, answer := range slices.Backward(r.when) {
			if answer != Either && g.answers[k] == Either {
				open, first = open+1, k
			}
		}
		if open < fewest {
			split, fewest = first, open
		}
	}
	if g.work -= len(rules) * len(g.answers); split < 0 || g.work < 0 {
		return false
	}
	for _, answer := range []Answer{Yes, No} {
		g.answers[split] = answer
		if g.find(slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return r.when[split] != Either && r.when[split] != answer })) {
			return true
		}
	}
	g.answers[split] = Either
	return false
}
