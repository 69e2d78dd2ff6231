package esg

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// Verify lists the problems that show only by running the rules: arcs that no test can take, steps with no way on, gaps
// and overlaps in tables with expressions, values that cannot be tested, and expressions that fail. It finds none in
// graphs for which [Check] has errors. The only error is the context's.
func Verify(ctx context.Context, graphs []Graph, variables ...data.Variable) ([]Problem, error) {
	if !slices.ContainsFunc(graphs, func(g Graph) bool { return g.hasContext() }) {
		return nil, nil
	}
	var problems []Problem
	// An arc of a graph that several roots use is a problem only if none of them can take it.
	taken := map[*Arc]bool{}
	for _, root := range Roots(graphs) {
		m, err := Compile(graphs, root, variables...)
		if err != nil || !m.ruled {
			continue
		}
		s, err := m.newSpace(ctx, Options{Length: 2, Strength: 1})
		if err == nil {
			err = s.explore()
		}
		if invalid, ok := errors.AsType[*InvalidError](err); ok {
			problems = append(problems, invalid.Problems...)
		} else if err == nil {
			problems = append(problems, s.verify()...)
			for _, h := range m.hops {
				taken[h.arc] = taken[h.arc] || s.covered(s.firstOf[hopGoal]+h.id)
			}
		}
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(problems, func(p Problem) bool {
		repeated := seen[[2]string{p.Graph, p.Message}]
		seen[[2]string{p.Graph, p.Message}] = true
		return repeated || p.Code == neverTaken && taken[p.Arc]
	}), ctx.Err()
}

const neverTaken = "never-taken"

func (s *space) verify() []Problem {
	if !s.completes() {
		return s.noTest()
	}
	problems := append(s.stuckSteps(), s.unusable()...)
	at := s.surveyedAt()
	for _, from := range s.sites {
		if from.computed() {
			problems = append(problems, from.tableProblems(func(answers []Answer) (string, bool) { return s.example(from, answers, at) })...)
		}
	}
	return problems
}

// completes reports whether any test reaches the exit.
func (s *space) completes() bool {
	return slices.ContainsFunc(s.allWays, func(w way) bool { return w.to == s.exit() && s.covered(s.firstOf[wayGoal]+w.id) })
}

// noTest is the problems of a model in which no test reaches the exit: that error, and the arcs that are never open.
func (s *space) noTest() []Problem {
	p := Problem{Severity: Error, Code: "no-test", Graph: s.Name(), Event: Exit, Unknown: !s.exact(),
		Message: "The rules let no test reach the exit.", Remedy: "Loosen a guard on the way, or add an update that makes it hold."}
	if p.Unknown {
		p.Message = "No test was found that the rules let reach the exit."
	}
	causes, _ := s.deadArcs()
	if len(causes) > 0 {
		p.Message += " " + causes[0].Message
	}
	return append([]Problem{p}, causes...)
}

// unusable lists the parts of the model that no test can use.
func (s *space) unusable() []Problem {
	causes, effects := s.deadArcs()
	var problems []Problem
	for _, f := range s.faults {
		problems = append(problems, f.problem())
	}
	problems = append(problems, causes...)
	for _, at := range s.sites {
		if slices.ContainsFunc(at.classes, func(c *class) bool { return s.covered(c.goal) }) && !s.options.ArcsAlone {
			problems = slices.Concat(problems, s.deadRules(at), s.deadValues(at))
		}
	}
	return append(problems, effects...)
}

// gaps lists what a suite should have covered and cannot.
func (s *space) gaps() []Problem {
	gaps := s.unusable()
	if s.exact() {
		return gaps
	}
	open := func(count int, what, example string) {
		if count > 0 {
			gaps = append(gaps, Problem{Severity: Warning, Code: "search-cut-short", Graph: s.Name(), Unknown: true,
				Message: fmt.Sprintf("The search neither reached nor ruled out %d of the %s, such as %s.", count, what, example)})
		}
	}
	unknown := func(id int32) bool { return s.goals[id].first == nil && s.goals[id].verdict == data.Unknown }
	count, example := 0, ""
	for _, w := range slices.Backward(s.allWays) {
		alive := !slices.ContainsFunc(w.hops, func(h *hop) bool { return !s.covered(s.firstOf[hopGoal] + h.id) })
		if alive && !s.options.Layered && s.options.Length > 1 && unknown(s.firstOf[wayGoal]+w.id) {
			count, example = count+1, s.sequence([]int32{w.from, w.to})
		}
	}
	open(count, "pairs of events across graphs", example)
	count = 0
	for id, g := range slices.Backward(s.goals) {
		if g.kind == sequenceGoal && !s.covered(int32(id)) {
			if count++; count == 1 {
				example = s.sequence(s.window.window(id - int(s.firstOf[sequenceGoal])))
			}
		}
	}
	open(count, "sequences", example)
	count = 0
	for _, at := range slices.Backward(s.sites) {
		for _, b := range at.boundaries {
			if unknown(b.goal) && (b.hop == nil || s.covered(s.firstOf[hopGoal]+b.hop.id)) {
				count, example = count+1, b.text+" at "+at.name()
			}
		}
	}
	open(count, "cases of conditions", example)
	return gaps
}

func (s *source) name() string {
	if s.event == nil {
		return "the entry"
	}
	return quote(*s.event)
}

// An observation is what the survey saw at an arc that no test takes.
type observation struct {
	// reached says that the arc's source was, and open that the arc could be taken.
	reached, open bool
	// values has a few of those that each name in its guard had.
	values map[int][]expr.Value
}

const mostValues = 6

// revisit goes through the surveyed states once more, and calls visit whenever a way comes to one of the wanted hops.
// Chosen says that the table and the arguments let the step leave by it.
func (s *space) revisit(wanted func(*hop) bool, visit func(h *hop, memory []expr.Value, chosen bool)) {
	for _, n := range s.planner.Nodes {
		at := s.siteAt[n.Place]
		for i := range s.ways[n.Place] {
			w := &s.ways[n.Place][i]
			if !slices.ContainsFunc(w.hops, wanted) {
				continue
			}
			for _, c := range at.classes {
				after := s.perform(at.source, s.states[n.ID].memory, c.rows[0])
				if after == nil {
					continue
				}
				for _, rule := range s.applying(at.source, after) {
					s.travel(w, after, rule, func(h *hop, memory []expr.Value) {
						if wanted(h) {
							visit(h, memory, h != w.hops[0] || h.chooses(rule, s.valid(memory)))
						}
					})
				}
			}
		}
	}
}

func (o *observation) add(h *hop, memory []expr.Value) {
	if o.reached = true; h.guard == nil {
		return
	}
	for _, v := range h.guard.Memory {
		if len(o.values[v]) <= mostValues && !slices.ContainsFunc(o.values[v], func(known expr.Value) bool { return expr.Equal(known, memory[v]) }) {
			o.values[v] = append(o.values[v], memory[v])
		}
	}
}

// deadArcs lists the arcs that no test takes: those that are never open, and those that suffer from that.
func (s *space) deadArcs() (causes, effects []Problem) {
	seen := map[*hop]*observation{}
	for _, h := range s.hops {
		if h.arc != nil && !s.covered(s.firstOf[hopGoal]+h.id) {
			seen[h] = &observation{values: map[int][]expr.Value{}}
		}
	}
	if len(seen) == 0 {
		return nil, nil
	}
	s.revisit(func(h *hop) bool { return seen[h] != nil }, func(h *hop, memory []expr.Value, chosen bool) {
		seen[h].add(h, memory)
		seen[h].open = seen[h].open || chosen && (h.guard == nil || s.holds(h.source, h.guard, memory, true))
	})
	exact := s.exact()
	unproved, toExit := map[*hop]bool{}, s.distancesToExit()
	for _, w := range s.allWays {
		for _, h := range w.hops {
			unproved[h] = unproved[h] || !exact && s.mayOpen(&w) && toExit[w.to] >= 0
		}
	}
	for _, h := range s.hops {
		o, g := seen[h], h.source.graph
		if o == nil {
			continue
		}
		p := Problem{Severity: Warning, Code: neverTaken, Graph: g.Name, Arc: h.arc, Unknown: unproved[h]}
		var why string
		switch {
		case !o.reached && h.source.event == nil:
			why, p.Remedy = "no test enters the graph", "Mend the arcs that lead to its compound event."
		case !o.reached && h.source.event.Refinement != "":
			why, p.Remedy = "no test gets through "+h.source.name(), "Mend the arcs before it and inside it."
		case !o.reached:
			why, p.Remedy = "no test gets to do "+h.source.name(), "Mend the arcs that lead there, or its constraint."
		case o.open:
			why, p.Remedy = "the rules leave no way from there to the exit", "Loosen a guard further on, or let an event end the test."
		case h.guard == nil:
			why, p.Remedy = "no rule that chooses it ever applies", "Correct the table, or delete the arc."
		default:
			why, p.Field = fmt.Sprintf("its guard %s is never true there%s", oneLine(h.arc.Guard), s.valuesAt(h, o)), "guard"
			if p.Remedy = "Correct the guard or the updates before it, or delete the arc."; h.byTable {
				why = fmt.Sprintf("its guard %s is never true under a rule that chooses it", oneLine(h.arc.Guard))
			}
		}
		if p.Message = fmt.Sprintf("No test can take %s: %s.", g.arcName(h.arc), why); p.Unknown {
			p.Message = fmt.Sprintf("No test was found that takes %s: as far as the search went, %s.", g.arcName(h.arc), why)
		}
		if o.reached && !o.open {
			causes = append(causes, p)
		} else {
			effects = append(effects, p)
		}
	}
	return causes, effects
}

// nameOf returns the name of a cell of the memory that a source's guards read.
func (m *Model) nameOf(s *source, cell int) string {
	if i := slices.Index(s.slots, cell); i >= 0 {
		return s.Params[i].Name.Name
	}
	return m.layout.names[cell].Name
}

// valuesAt says which values the names in a guard were seen to have, where those are all that they can.
func (s *space) valuesAt(h *hop, o *observation) string {
	var parts []string
	for _, cell := range h.guard.Memory {
		values := o.values[cell]
		if len(values) > mostValues || !s.exact() {
			return ""
		}
		if values[0].Kind() == expr.Int || values[0].Kind() == expr.Float {
			slices.SortFunc(values, expr.Compare)
		}
		texts := make([]string, len(values))
		for i, v := range values {
			texts[i] = v.String()
		}
		parts = append(parts, s.nameOf(h.source, cell)+" is "+listed(texts, "or"))
	}
	if parts == nil {
		return ""
	}
	return ", where " + strings.Join(parts, " and ")
}

func (s *space) deadRules(at *site) (problems []Problem) {
	for r, rule := range at.rules {
		var untested []string
		unknown := false
		for k, to := range rule.then {
			if g := at.ruleGoals[r] + int32(k); !s.covered(g) && !at.event.Ends {
				i := slices.IndexFunc(at.hops, func(h *hop) bool { return h.to == to })
				untested = append(untested, at.graph.nodeName(at.hops[i].arc.To))
				unknown = unknown || !s.exact() && s.goals[g].verdict != data.Impossible
			}
		}
		if untested != nil {
			problems = append(problems, Problem{Severity: Warning, Code: "never-applies", Graph: at.graph.Name, Event: at.event.ID, Field: "table", Key: rule.name, Unknown: unknown,
				Message: fmt.Sprintf("In the table of %s, no test goes on to %s by the rule %s, which applies %s.", at.name(), listed(untested, "or"), rule.name, at.situation(rule.when)),
				Remedy:  "Correct its answers or the guards that follow, or delete the rule."})
		}
	}
	return problems
}

// deadValues lists the values, and the ends of ranges that no constraint narrows, that no test can have.
func (s *space) deadValues(at *site) (problems []Problem) {
	tested, why := s.testedRows(at), "the constraint rules that out"
	if len(at.steering) > 0 || at.takesInvalid() {
		why = "the constraint and the guards were found to leave no way to the exit with that"
	}
	for i, p := range at.Params {
		values := p.Values
		if values == nil && !slices.ContainsFunc(at.Constraints, func(c expr.Claim) bool { return slices.Contains(c.Expr.Params, i) }) {
			values = []expr.Value{p.Min, p.Max}
		}
		used := map[string]bool{}
		for _, args := range tested {
			used[args[i].String()] = true
		}
		var missing []string
		for _, v := range slices.Concat(values, p.Invalid) {
			if !used[v.String()] {
				used[v.String()], missing = true, append(missing, v.String())
			}
		}
		if len(missing) > mostValues {
			missing = append(missing[:mostValues-1], strconv.Itoa(len(missing)-mostValues+1)+" more")
		}
		if missing != nil {
			problems = append(problems, Problem{Severity: Warning, Code: "unused-value", Graph: at.graph.Name, Event: at.event.ID, Field: "params", Key: p.Name.Name,
				Message: fmt.Sprintf("In %s, no test sets %s to %s, since %s.", at.name(), p.Name.Name, listed(missing, "or"), why),
				Remedy:  "Take it out of the parameter, or loosen those."})
		}
	}
	return problems
}

// stuckSteps lists for each event the shortest run after which no arc is open.
func (s *space) stuckSteps() (problems []Problem) {
	reported := map[*site]bool{}
	for _, n := range s.planner.Nodes {
		at, class := s.siteAt[n.Place], s.states[n.ID].stuck
		if class < 0 || reported[at] || at.event == nil {
			continue
		}
		reported[at] = true
		problems = append(problems, Problem{Severity: Warning, Code: "stuck", Graph: at.graph.Name, Event: at.event.ID,
			Message: fmt.Sprintf("After %s no arc may be open, as after %s. No test goes that way.", at.name(), s.narrate(n, at.classes[class].rows[0])),
			Remedy:  "Add an arc for that case, or rule it out with a guard or a constraint before it."})
	}
	return problems
}

// narrate puts the way to a surveyed node into words, with the arguments that steer. Its own event has the given ones.
func (s *space) narrate(n *plan.Node, args []expr.Value) string {
	const mostSteps = 8
	t := s.testThrough(n, Choice{Args: args})
	var steps []string
	for k, v := range t.Events {
		at := s.siteAt[v]
		var values []string
		for i, p := range at.Params {
			if slices.Contains(at.steering, i) || i == at.Invalid(t.Choices[k].Args) {
				values = append(values, p.Name.Name+" "+t.Choices[k].Args[i].String())
			}
		}
		if steps = append(steps, at.name()); values != nil {
			steps[k] += " with " + listed(values, "and")
		}
	}
	if len(steps) > mostSteps {
		steps = slices.Replace(steps, 2, len(steps)-mostSteps+3, strconv.Itoa(len(steps)-mostSteps+1)+" more steps")
	}
	return strings.Join(steps, ", then ")
}

// example looks for a run after whose last step, which is the site's, the computed conditions have the answers. An
// invalid argument counts only where the table asks for [Valid].
func (s *space) example(from *site, answers []Answer, at [][]*plan.Node) (string, bool) {
	claims := from.claims(answers)
	asksValid := slices.ContainsFunc(from.rules, func(r rule) bool { return r.namesValid })
	among := func(nodes []*plan.Node) (string, bool) {
		for _, n := range nodes {
			for _, c := range from.classes {
				after := s.perform(from.source, s.states[n.ID].memory, c.rows[0])
				s.env.Memory = after
				if after != nil && (asksValid || s.valid(after)) && (&boundary{claims: claims}).met(&s.env) {
					return ", as after " + s.narrate(n, c.rows[0]), true
				}
			}
		}
		return "", false
	}
	var aims []aim
	for _, v := range from.events {
		if text, ok := among(at[v]); ok {
			return text, true
		}
		if !s.exact() && len(s.ways[v]) > 0 {
			aims = append(aims, s.aimAfter(v, claims))
		}
	}
	if aims = slices.DeleteFunc(aims, func(a aim) bool { return s.search.Refutes(a.Goal) }); len(aims) == 0 {
		return "", false
	}
	calls := s.steerTo(aims, at, steeringWork/20)
	if calls == nil && s.search.seeking < seekingWork {
		before := s.search.Spent()
		calls, _ = s.seekAny(aims, at)
		s.search.seeking += s.search.Spent() - before
	}
	if calls == nil {
		return "", false
	}
	s.adopt(calls)
	s.survey(false)
	copy(at, s.surveyedAt())
	for _, v := range from.events {
		if text, ok := among(at[v]); ok {
			return text, true
		}
	}
	return "", true
}
