package esg

import (
	"errors"
	"fmt"
	"slices"

	"eventour/esg/internal/plan"
	"eventour/prioritize/covering"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

const (
	// fewClasses is the most combinations of an event's steering arguments that are all tried.
	fewClasses = 32
	// maxRows bounds the rows of test data of all events together.
	maxRows = 200_000
)

// A site is a source with its test data and its goals, which all the uses of its graph share.
type site struct {
	*source
	// events are its plain events, and steering the parameters that can decide which steps are open.
	events   []int32
	steering []int
	classes  []*class
	byKey    map[string]int32
	// whole says that there is a class for all valid arguments.
	whole bool
	// given are the rows of the tests that exist already. Of the further ones, up to spare might be done without.
	given [][]expr.Value
	spare int
	// ruleGoals has the first goal of each rule.
	ruleGoals  []int32
	boundaries []boundary
}

// A class is rows of arguments that leave the same steps open. The first wanted of them must each be tested.
type class struct {
	goal   int32
	rows   [][]expr.Value
	wanted int32
	// refusedAt is the nearest state at which the step is refused for an invalid argument, under a rule, or nil.
	refusedAt    *plan.Node
	refusedUnder int32
	// usual holds for each way the goals that an edge with the class always has.
	usual map[int32][]int32
	// used counts the rows that have been given out.
	used int
}

// nextRow gives out the rows in turn.
func nextRow(c *class) []expr.Value {
	c.used++
	return c.rows[(c.used-1)%len(c.rows)]
}

// sample returns valid arguments.
func (at *site) sample() []expr.Value {
	return at.classes[max(0, slices.IndexFunc(at.classes, func(c *class) bool { return at.Invalid(c.rows[0]) < 0 }))].rows[0]
}

func (at *site) keyOf(args []expr.Value) string {
	key := []byte{0}
	if at.Invalid(args) >= 0 {
		key[0] = 1
	}
	for _, i := range at.steering {
		key = expr.AppendKey(key, args[i])
	}
	return string(key)
}

// classOf returns the position of the class of some arguments, which it makes if need be.
func (s *space) classOf(at *site, args []expr.Value) int32 {
	key := at.keyOf(args)
	i, ok := at.byKey[key]
	if !ok {
		i, at.byKey[key] = int32(len(at.classes)), int32(len(at.classes))
		at.classes = append(at.classes, &class{goal: s.addGoals(classGoal, 1), rows: [][]expr.Value{args}, usual: map[int32][]int32{}})
	}
	return i
}

// prepareSites makes the sites, given the variables that are live after each plain event.
func (s *space) prepareSites(live []varSet) error {
	for _, l := range s.layers {
		for _, from := range l.sources {
			at := &site{source: from, byKey: map[string]int32{}, whole: true}
			s.sites, s.siteOf[from] = append(s.sites, at), at
			if len(from.Params) > 0 && s.options.Strength == 0 {
				s.options.Strength = 2
			}
		}
	}
	for v := range s.exit() {
		at := s.siteOf[s.sourceOf(v)]
		at.events, s.siteAt = append(at.events, v), append(s.siteAt, at)
	}
	for _, t := range s.options.Have {
		for k, v := range t.Events {
			if at := s.siteAt[v]; len(at.Params) > 0 && (!t.Faulty || !t.FaultyPair() && k == len(t.Events)-1) {
				at.given = append(at.given, t.Choices[k].Args)
			}
		}
	}
	rows := 0
	for _, at := range s.sites {
		var after varSet
		for _, v := range at.events {
			after |= live[v]
		}
		at.steering = at.source.steering(after)
		for _, r := range at.rules {
			first := s.addGoals(ruleGoal, len(r.then))
			at.ruleGoals = append(at.ruleGoals, first)
			for k, to := range r.then {
				s.goals[first+int32(k)].optional = !at.tells(to) && (k > 0 || slices.ContainsFunc(r.then, at.tells))
			}
		}
		if s.triesBoundaries() {
			s.addBoundaries(at)
		}
		if len(at.Params) == 0 {
			s.classOf(at, nil)
			continue
		}
		if err := s.chooseRows(at, data.Coverage{Given: at.given}); err != nil {
			return err
		}
		for _, args := range at.given {
			s.classOf(at, args)
		}
		s.addAllClasses(at)
		for _, c := range at.classes {
			rows += int(c.wanted)
		}
		if rows > maxRows {
			return &LimitError{"the events need at least %s rows of test data", float64(rows), maxRows, "choose a lower --strength, or list fewer values"}
		}
	}
	return nil
}

// chooseRows adds wanted rows to a site.
func (s *space) chooseRows(at *site, c data.Coverage) error {
	c.Strength, c.Groups = s.options.Strength, at.groups
	if s.options.Faulty || s.options.ArcsAlone {
		c.Strength, c.Groups = 1, nil
	}
	rows, err := at.Cover(s.ctx, c)
	switch {
	case errors.Is(err, data.ErrContradiction) && c.Allows == nil:
		return &InvalidError{[]Problem{at.contradiction()}}
	case errors.Is(err, covering.ErrTooLarge):
		return fmt.Errorf("the parameters of %s in %q have %w; choose a lower --strength, list fewer values, or share the parameters among several events",
			quote(*at.event), at.graph.Name, err)
	case err != nil:
		return fmt.Errorf("%s in %q: %w", quote(*at.event), at.graph.Name, err)
	}
	at.spare = len(rows.Rows) - rows.Least
	for _, args := range rows.Rows {
		class := at.classes[s.classOf(at, args)]
		class.rows = append(class.rows[:class.wanted], args)
		class.wanted++
	}
	return nil
}

// addAllClasses adds a class for each combination of the steering arguments, if there are few.
func (s *space) addAllClasses(at *site) {
	combinations := 1.0
	for _, i := range at.steering {
		combinations *= at.Params[i].Count()
	}
	if at.whole = combinations <= fewClasses; !at.whole || len(at.steering) == 0 {
		return
	}
	for n := range uint64(combinations) {
		pinned := at.Signature
		for _, i := range at.steering {
			size := uint64(at.Params[i].Count())
			pinned, n = pinned.With(i, at.Params[i].At(n%size)), n/size
		}
		args, verdict := pinned.Solve(s.ctx)
		if at.whole = at.whole && verdict != data.Unknown; verdict == data.Found {
			s.classOf(at, args)
		}
	}
}

// replaceRows takes back the wanted rows that no complete test can have, and covers what it can of their combinations
// with others.
func (s *space) replaceRows(at *site) error {
	usable := func(c *class) bool { return s.covered(c.goal) || c.refusedAt != nil }
	if s.options.ArcsAlone || !slices.ContainsFunc(at.classes, func(c *class) bool { return c.wanted > 0 && !usable(c) }) {
		return nil
	}
	coverage := data.Coverage{Given: slices.Clone(at.given), Reads: at.steering, Extra: map[int][]expr.Value{}}
	closed := map[string]bool{}
	for _, c := range at.classes {
		valid := at.Invalid(c.rows[0]) < 0
		if !usable(c) {
			c.wanted, closed[at.keyOf(c.rows[0])[1:]] = 0, valid || closed[at.keyOf(c.rows[0])[1:]] || at.invalidSteers(c.rows[0])
			continue
		}
		coverage.Given = append(coverage.Given, c.rows[:c.wanted]...)
		// The least and the greatest value that can be used stand in for the ends of a range that cannot.
		for _, i := range at.steering {
			if v, ends := c.rows[0][i], coverage.Extra[i]; valid && at.Params[i].Values == nil && ends == nil {
				coverage.Extra[i] = []expr.Value{v, v}
			} else if valid && ends != nil {
				ends[0], ends[1] = slices.MinFunc([]expr.Value{ends[0], v}, expr.Compare), slices.MaxFunc([]expr.Value{ends[1], v}, expr.Compare)
			}
		}
	}
	coverage.Allows = func(args []expr.Value) bool {
		var key []byte
		for _, i := range at.steering {
			key = expr.AppendKey(key, args[i])
		}
		return !closed[string(key)]
	}
	if !slices.ContainsFunc(at.classes, func(c *class) bool { return usable(c) && at.Invalid(c.rows[0]) < 0 }) {
		return nil
	}
	if err := s.chooseRows(at, coverage); err != nil && !errors.Is(err, data.ErrContradiction) {
		return err
	}
	// The rows that are kept may be more than were needed.
	at.spare = maxRows
	return nil
}

// invalidSteers reports whether the invalid argument is of a steering parameter.
func (at *site) invalidSteers(args []expr.Value) bool {
	return slices.Contains(at.steering, at.Invalid(args))
}
