package suitefile

import (
	"regexp"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// A testIndex finds the tests of a suite by what a result may say of them. Each list of positions is sorted.
type testIndex struct {
	suite         *suite.Suite
	ids           *matcher
	fingerprints  []string
	byFingerprint map[string][]int
	// byTitle has the tests' own titles, and bySynopsis those that exports make up, as [grid.Key] spells them.
	byTitle, bySynopsis map[string][]int
	// byView is filled in as views are asked for.
	byView map[*view]map[uint64][]int
	// phrases has the keys of the steps as generated titles name them.
	labels, phrases, expected map[string]bool
}

func newTestIndex(s *suite.Suite) *testIndex {
	x := &testIndex{suite: s, ids: newMatcher(s), fingerprints: s.Fingerprints(), byView: map[*view]map[uint64][]int{},
		labels: map[string]bool{}, phrases: map[string]bool{}, expected: map[string]bool{"Refused": true}}
	x.byFingerprint = positionsOf(x.fingerprints)
	for _, step := range s.Steps {
		x.labels[step.Label()], x.phrases[grid.Key(step.Call())], x.phrases[grid.Key(step.Action)] = true, true, true
		for _, text := range expectations(step) {
			x.expected[text] = true
		}
	}
	return x
}

func positionsOf[K comparable](keys []K) map[K][]int {
	positions := make(map[K][]int, len(keys))
	for position, key := range keys {
		positions[key] = append(positions[key], position)
	}
	return positions
}

// withSteps returns the tests whose steps are those of a record. It reports false if the record does not give them all.
func (x *testIndex) withSteps(r record) (positions []int, given bool) {
	if suite.IsFingerprint(r.Fingerprint) {
		return x.byFingerprint[r.Fingerprint], true
	}
	for _, v := range r.steps.views {
		if x.byView[v] == nil {
			x.byView[v] = positionsOf(v.hashes(x.suite))
		}
		if positions = x.byView[v][r.steps.hash]; positions != nil {
			break
		}
	}
	return positions, r.steps.views != nil
}

func (x *testIndex) indexTitles() {
	if x.byTitle != nil {
		return
	}
	titles, synopses := make([]string, len(x.suite.Tests)), make([]string, len(x.suite.Tests))
	for position, t := range x.suite.Tests {
		titles[position], synopses[position] = grid.Key(looks(t.Title)), grid.Key(looks(x.suite.Synopsis(t)))
	}
	x.byTitle, x.bySynopsis = positionsOf(titles), positionsOf(synopses)
	delete(x.byTitle, "")
}

// withTitle returns the tests that have a title as their own.
func (x *testIndex) withTitle(title string) []int {
	if title == "" {
		return nil
	}
	x.indexTitles()
	return x.byTitle[grid.Key(looks(title))]
}

// titleMatches reports whether a title is the test's own or its synopsis, either of which may be cut short.
func (x *testIndex) titleMatches(title string, t suite.Test) bool {
	key := grid.Key(looks(title))
	return key != "" && slices.ContainsFunc([]string{t.Title, x.suite.Synopsis(t)}, func(own string) bool {
		own = grid.Key(looks(own))
		return own == key || strings.HasSuffix(title, "…") && strings.HasPrefix(own, key)
	})
}

var longSynopsis = regexp.MustCompile(` to .*(, in \d+ steps|…)$`)

// titleJoints set the steps of a generated title apart.
var titleJoints = regexp.MustCompile(`(?: is refused)?(?:, then |, | after | \(\d+\)$|$)`)

// titleConflicts reports whether a title that is not a test's shows that another test is meant. People may call a
// generated test, or one without a title, anything but what Eventour calls other steps.
func (x *testIndex) titleConflicts(title string, t suite.Test) bool {
	if title == "" {
		return false
	}
	x.indexTitles()
	steps := 0
	for _, part := range titleJoints.Split(title, -1) {
		if key := grid.Key(part); key != "" && x.phrases[key] {
			steps++
		}
	}
	return t.Title != "" && !x.generated() || x.withTitle(title) != nil || x.bySynopsis[grid.Key(looks(title))] != nil ||
		longSynopsis.MatchString(title) || steps > 1 || x.labels[title] && len(t.Steps) == 1
}

// generated reports whether the tests come from a model. They then keep their titles when their steps change.
func (x *testIndex) generated() bool { return x.suite.Options != nil }

// expectations are the ways in which a run words what a step expects.
func expectations(step suite.Step) []string {
	compared := step
	compared.Expect = ""
	if step.Expected() == "" {
		return []string{"Accepted"}
	}
	return []string{step.Expected(), compared.Expected()}
}

// expectsOtherwise reports whether a failure quotes what another step of the suite expects, and not its own step.
func (x *testIndex) expectsOtherwise(r record, t suite.Test) bool {
	return r.Step > 0 && r.Step <= len(t.Steps) && r.Expected != "" && x.expected[r.Expected] &&
		!slices.Contains(expectations(x.suite.Steps[t.Steps[r.Step-1]]), r.Expected)
}
