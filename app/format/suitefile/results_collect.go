package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// A collector gives each result to the test whose steps were run, and keeps one for each test.
type collector struct {
	*testIndex
	// results has one for each test, whose Status is empty while there is none.
	results []suite.Result
	// outdated marks the tests whose id is that of a result for other steps.
	outdated []bool
	// strays are the records of other tests, and of other steps by their fingerprints.
	strays []record
	// walks are the results of random walks, which belong to no test and bring their own steps.
	walks []suite.Result
	// What the user is told.
	repeated, stale, moved, unchecked, unknown, otherModels names
}

func newCollector(x *testIndex) *collector {
	return &collector{testIndex: x, results: make([]suite.Result, len(x.suite.Tests)), outdated: make([]bool, len(x.suite.Tests))}
}

var (
	errNoResults = errors.New("no test has a result; give each test that was run the status passed, failed, error or skipped")
	errAllStale  = errors.New("every result is for other steps than these tests have")
)

// read collects the results in one file.
func (c *collector) read(data []byte, w *warnings) error {
	file, err := parseResultFile(data)
	if err != nil {
		return err
	}
	// The model is checked first, since reading a workbook's steps takes time.
	if file.records, err = c.ofThisModel(file.records); err != nil {
		return err
	}
	file.records = slices.DeleteFunc(file.records, c.takeWalk)
	if err := file.addStepsFrom(data); err != nil {
		return err
	}
	*w = append(*w, file.warnings...)
	if err := c.collect(file.records); err != nil {
		return err
	}
	return c.report(w)
}

// takeWalk keeps a record if it is that of a random walk that went wrong.
func (c *collector) takeWalk(r record) bool {
	if !r.Walk || len(r.Shrunk) == 0 || r.Status != suite.Failed && r.Status != suite.Error {
		return false
	}
	r.ID, r.Step = r.name(), min(max(r.Step, 0), len(r.Shrunk))
	c.walks = append(c.walks, r.Result)
	return true
}

// ofThisModel drops the records of other models, and fails if that leaves none.
func (c *collector) ofThisModel(records []record) ([]record, error) {
	own := grid.Key(looks(c.suite.Model))
	records = slices.DeleteFunc(records, func(r record) bool {
		// The name of a file tells less than the steps do.
		hasSteps := r.Fingerprint != "" || r.steps.views != nil || r.steps.more > 0
		other := r.model != "" && own != "" && grid.Key(looks(r.model)) != own && (!c.suite.NamedAfterFile || !hasSteps)
		if other {
			c.otherModels.add(r.model)
		}
		return other
	})
	if len(records) == 0 && len(c.otherModels.first) > 0 {
		return nil, fmt.Errorf("these are the results of the model %s, not of %.60q; "+
			"if the model has only been renamed, change its name in this file too", c.otherModels, c.suite.Model)
	}
	return records, nil
}

// A claim is a record that belongs to one of some tests, though to none by its id.
type claim struct {
	record
	candidates []int
}

func (c *collector) collect(records []record) error {
	records = c.nameGoTests(records)
	var claims []claim
	// taken marks the tests that the file names, so that the result of one with the same steps goes elsewhere.
	taken := make([]bool, len(c.suite.Tests))
	for i, n := range c.ids.locate(records) {
		r := records[i]
		r.ID = n.id
		candidates, checked, err := c.candidates(r, n)
		if err != nil {
			return fmt.Errorf("%s: %w", r.place, err)
		}
		_, byID := slices.BinarySearch(candidates, n.position)
		switch blank := strings.TrimSpace(string(r.Status)) == ""; {
		case byID:
			taken[n.position] = true
			if !checked && !blank {
				c.unchecked.add(c.suite.Tests[n.position].ID)
			}
			if err := c.add(n.position, r); err != nil {
				return err
			}
		case len(candidates) > 0:
			claims = append(claims, claim{r, candidates})
		case blank:
		case n.position >= 0:
			c.outdated[n.position] = true
			c.stale.add(c.suite.Tests[n.position].ID)
			if r.ID = c.suite.Tests[n.position].ID; r.Fingerprint != "" {
				c.strays = append(c.strays, r)
			}
		default:
			c.strays = append(c.strays, r)
			c.unknown.add(r.ID)
		}
	}
	return c.settle(claims, taken)
}

// candidates returns the tests that a record may belong to, and whether more than its id says so.
func (c *collector) candidates(r record, n location) (positions []int, checked bool, err error) {
	if positions, given := c.withSteps(r); given {
		return positions, true, nil
	}
	positions = c.withTitle(n.title)
	if n.position >= 0 {
		t := c.suite.Tests[n.position]
		if r.model != "" && c.expectsOtherwise(r, t) {
			return nil, false, fmt.Errorf("step %d of test %.60q does not expect %.60q; are these the results of another suite?", r.Step, t.ID, r.Expected)
		}
		checked = c.titleMatches(n.title, t)
		if checked || !c.titleConflicts(n.title, t) {
			positions = []int{n.position}
		}
		checked = checked && (!c.generated() || n.title != t.Title)
	}
	if r.steps.more > 0 {
		checked = checked || r.steps.start != ""
		positions = slices.DeleteFunc(slices.Clone(positions), func(p int) bool { return !r.steps.startMatches(c.suite, c.suite.Tests[p]) })
	}
	// Tests of one title may have different steps, and so may two versions of one test.
	if len(positions) > 1 || len(positions) == 1 && !checked && c.suite.Tests[positions[0]].HasOldCopy {
		return nil, false, nil
	}
	return positions, checked, nil
}

// settle gives each claim the first of its candidates that has no result of its own.
func (c *collector) settle(claims []claim, taken []bool) error {
	type move struct {
		id    string
		first int
	}
	// next is how far each list of candidates, known by its first, has been searched.
	moves, next := map[move]int{}, map[int]int{}
	for _, claim := range claims {
		first := claim.candidates[0]
		position, known := moves[move{claim.ID, first}]
		if !known {
			for next[first] < len(claim.candidates) && taken[claim.candidates[next[first]]] {
				next[first]++
			}
			if position = first; next[first] < len(claim.candidates) {
				position = claim.candidates[next[first]]
			}
			// Steps that read alike may still be those of different events.
			if c.fingerprints[first] != c.fingerprints[claim.candidates[len(claim.candidates)-1]] {
				c.unknown.add(claim.ID)
				continue
			}
			moves[move{claim.ID, first}], taken[position] = position, true
		}
		if id := c.suite.Tests[position].ID; claim.Status != "" && claim.ID != "" && claim.ID != claim.title {
			c.moved.add(claim.ID + " → " + id)
		}
		if err := c.add(position, claim.record); err != nil {
			return err
		}
	}
	return nil
}

// add takes a record as the result of a test.
func (c *collector) add(position int, r record) error {
	if strings.TrimSpace(string(r.Status)) == "" {
		return nil
	}
	status, ok := statusOf(string(r.Status))
	if !ok {
		return fmt.Errorf("%s: the status %.60q is unknown; write passed, failed, error or skipped", r.place, r.Status)
	}
	test := c.suite.Tests[position]
	if r.Step < 0 || r.Step > len(test.Steps) {
		return fmt.Errorf("%s: test %.60q has %d steps, so it cannot have gone wrong at step %d; are these the results of another suite?",
			r.place, test.ID, len(test.Steps), r.Step)
	}
	if status == suite.Passed && r.stepsPassed > 0 && r.stepsPassed < len(test.Steps) {
		status, r.Message = suite.Skipped, cmp.Or(r.Message, fmt.Sprintf("only %d of its %d steps have a status", r.stepsPassed, len(test.Steps)))
		if r.firstPassed > 0 {
			r.Step = r.firstPassed + 1
		}
	}
	r.Blocked = status == suite.Skipped && (r.Blocked || isBlocked(string(r.Status)))
	r.ID, r.Status, r.Fingerprint, r.Seconds = test.ID, status, c.fingerprints[position], max(0, r.Seconds)
	if r.Walk = false; status != suite.Failed {
		r.Diagnosis = suite.Diagnosis{}
	}
	c.keep(position, r.Result)
	return nil
}

// keep takes a result unless the test has one that outweighs it.
func (c *collector) keep(position int, r suite.Result) {
	kept := &c.results[position]
	if kept.Status != "" && r.Status != "" {
		c.repeated.add(r.ID)
	}
	if weight(r) > weight(*kept) {
		*kept = r
	}
}

// weight puts a test that ran above one that did not, a real run above a simulated one, and then the worse status.
func weight(r suite.Result) int {
	order := []suite.Status{"", suite.Skipped, suite.Passed, suite.Error, suite.Failed}
	weight := slices.Index(order, r.Status)
	if weight > 1 && r.System != suite.Simulated {
		weight += len(order)
	}
	return weight
}

// report tells what did not count, and fails if nothing did.
func (c *collector) report(w *warnings) error {
	if !slices.ContainsFunc(c.results, func(r suite.Result) bool { return r.Status != "" }) {
		switch {
		case len(c.stale.first) > 0:
			return fmt.Errorf("%w: %s; run them again, or give the model and options that were run", errAllStale, c.stale)
		case len(c.unknown.first) > 0 && len(c.suite.Tests) > 0:
			return fmt.Errorf("none of its ids is in the suite: it has %s, and the suite has ids such as %.60q", c.unknown, c.suite.Tests[0].ID)
		}
		return errNoResults
	}
	w.list("the results of these other models were left out", c.otherModels)
	w.list("these results are for other steps than the test now has, and do not count", c.stale)
	w.list("these ids match no test, and were left out", c.unknown)
	w.list("these results followed their tests to other ids", c.moved)
	w.list("these results give nothing but an id or a title to check them by, and hold only if the tests have not changed since", c.unchecked)
	w.list("these tests have several results, of which the worst was kept", c.repeated)
	return nil
}

func (c *collector) missing() (ids names) {
	for position, r := range c.results {
		if r.Status == "" {
			ids.add(c.suite.Tests[position].ID)
		}
	}
	return ids
}

// found returns the results of the tests that have one.
func (c *collector) found() []suite.Result {
	return slices.DeleteFunc(slices.Clone(c.results), func(r suite.Result) bool { return r.Status == "" })
}
