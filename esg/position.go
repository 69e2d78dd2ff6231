package esg

import (
	"fmt"
	"slices"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// mostReadings bounds the readings of one sequence of steps that are followed side by side.
const mostReadings = 512

// A reading is one way to understand the steps so far. Where several arcs join two events there can be several.
type reading struct {
	before *reading
	event  int32
	Choice
	// after is the memory that the guards after the event read.
	after []expr.Value
	// doubts counts what had to be guessed or overlooked.
	doubts int
}

// A Position is where a system that behaves as the model does is after some steps. It is immutable.
type Position struct {
	model    *Model
	readings []*reading
}

// Start returns the position at the entry.
func (m *Model) Start() Position { return Position{m, []*reading{m.start()}} }

func (m *Model) start() *reading {
	r := &reading{event: m.entry(), Choice: Choice{Way: -1, Rule: -1}}
	if !m.Plain() {
		r.after = m.layout.initial
	}
	return r
}

// Take returns the position after a plain event with its arguments, and whether the model accepts that. If not, the
// position stays. A missing argument is an error; one outside its parameter's values is refused.
func (p Position) Take(event int32, args map[string]data.Literal) (Position, bool, error) {
	m := p.model
	if m.Plain() {
		if !m.Follows(p.readings[0].event, event) {
			return p, false, nil
		}
		return Position{m, []*reading{{event: event}}}, true, nil
	}
	to := m.sourceOf(event)
	values := make([]expr.Value, len(to.Params))
	for i, param := range to.Params {
		text, given := args[param.Name.Name]
		if !given {
			return p, false, fmt.Errorf("%s needs a value for its parameter %s", to.name(), param.Name.Name)
		}
		if values[i], given = read(&to.Params[i], text); !given {
			return p, false, nil
		}
	}
	next := (&runner{Model: m}).do(p.readings, event, values, to.answers(args))
	if next == nil {
		return p, false, nil
	}
	return Position{m, next}, true, nil
}

// Step puts the latest step into words, in a model that is not [Model.Plain].
func (p Position) Step() (Step, error) {
	last := p.readings[0]
	steps, err := (&runner{Model: p.model}).steps(last.before, Test{Events: []int32{last.event}, Choices: []Choice{last.Choice}, Exit: -1})
	if err != nil {
		return Step{}, err
	}
	return steps[0], nil
}

// Next returns the plain events to which an arc is open, in rising order.
func (p Position) Next() (events []int32) {
	m := p.model
	if m.Plain() {
		return slices.DeleteFunc(slices.Clone(m.next[p.readings[0].event]), func(v int32) bool { return v == m.exit() })
	}
	r := runner{Model: m}
	for _, at := range p.readings {
		for i, w := range m.ways[at.event] {
			if w.to != m.exit() && r.travel(&m.ways[at.event][i], at.after, at.Rule, nil) != nil {
				events = append(events, w.to)
			}
		}
	}
	slices.Sort(events)
	return slices.Compact(events)
}

// Ends reports whether a test may end here.
func (p Position) Ends() bool {
	if p.model.Plain() {
		return p.model.Follows(p.readings[0].event, -1)
	}
	return (&runner{Model: p.model}).ends(p.readings)
}

func (r *runner) ends(readings []*reading) bool {
	return slices.ContainsFunc(readings, func(at *reading) bool { return len(r.exits(at)) > 0 })
}

// read returns the value of an argument, if it is among the parameter's valid or invalid ones.
func read(p *data.Domain, text data.Literal) (expr.Value, bool) {
	v, err := text.As(p.Type)
	return v, err == nil && (p.Holds(v) || slices.ContainsFunc(p.Invalid, func(w expr.Value) bool { return expr.Equal(v, w) }))
}

// answers returns what the arguments say of the conditions that the tester arranges.
func (s *source) answers(args map[string]data.Literal) []Answer {
	answers := slices.Repeat([]Answer{Either}, len(s.conditions))
	for k, c := range s.conditions {
		if v, err := args[c.name].As(boolType); c.holds == nil && err == nil {
			answers[k] = map[bool]Answer{true: Yes, false: No}[v.Bool()]
		}
	}
	return answers
}

// arranged returns a rule's answers to the conditions that the tester arranges. The rule may be -1.
func (s *source) arranged(rule int32) []Answer {
	answers := slices.Repeat([]Answer{Either}, len(s.conditions))
	for k, c := range s.conditions {
		if c.holds == nil && rule >= 0 {
			answers[k] = s.rules[rule].when[k]
		}
	}
	return answers
}

// do returns the readings after a step, or nil if it is refused.
func (r *runner) do(readings []*reading, event int32, args []expr.Value, answers []Answer) []*reading {
	next := slices.DeleteFunc(r.advance(nil, readings, event, args, answers), r.rejected)
	if len(next) == 0 {
		return nil
	}
	return distinct(next)
}

// rejected reports whether a step is refused for its invalid argument.
func (r *runner) rejected(at *reading) bool {
	return !r.valid(at.after) && r.stuck(at.event, at.after, at.Rule)
}

// advance appends the readings of one more step, which a way leads to and whose arguments satisfy the constraint.
func (r *runner) advance(next, readings []*reading, event int32, args []expr.Value, answers []Answer) []*reading {
	to := r.sourceOf(event)
	for _, before := range readings {
		ways := r.between(before.event, event)
		for i := range ways {
			memory := r.travel(&ways[i], before.after, before.Rule, nil)
			if memory != nil {
				memory = r.perform(to, memory, args)
			}
			if memory == nil {
				continue
			}
			add := func(rule int32) {
				made := &reading{before, event, Choice{ways[i].id, rule, args}, memory, before.doubts}
				if !slices.Equal(to.arranged(rule), answers) {
					made.doubts++
				}
				next = append(next, made)
			}
			count := len(next)
			for _, applying := range r.applying(to, memory) {
				if applying < 0 || to.rules[applying].meet(rule{when: answers}) != nil {
					add(applying)
				}
			}
			if len(next) == count {
				add(-1)
			}
		}
	}
	return next
}

// distinct keeps the least doubtful of the readings that have the same future.
func distinct(readings []*reading) []*reading {
	if len(readings) <= 1 {
		return readings
	}
	slices.SortStableFunc(readings, func(a, b *reading) int { return a.doubts - b.doubts })
	seen := map[string]bool{}
	readings = slices.DeleteFunc(readings, func(r *reading) bool {
		key := string(expr.AppendKey(expr.AppendKey(nil, expr.OfInt(int64(r.event)), expr.OfInt(int64(r.Rule))), r.after...))
		had := seen[key]
		seen[key] = true
		return had
	})
	return readings[:min(len(readings), mostReadings)]
}

// passes reports whether the model does all that a test expects, and may stop where a complete one does.
func (r *runner) passes(t Test) bool {
	readings := []*reading{r.start()}
	for k, v := range t.Events {
		c := t.Choices[k]
		if readings = r.do(readings, v, c.Args, r.sourceOf(v).arranged(c.Rule)); (readings == nil) != (t.Faulty && k == len(t.Events)-1) {
			return false
		}
	}
	return t.Faulty || r.ends(readings)
}

// exits returns the open ways from a reading to the exit.
func (r *runner) exits(at *reading) (open []*way) {
	ways := r.between(at.event, r.exit())
	for i := range ways {
		if r.travel(&ways[i], at.after, at.Rule, nil) != nil {
			open = append(open, &ways[i])
		}
	}
	return open
}
