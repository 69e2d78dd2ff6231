package augment

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/search"
	"eventour/app/model/gocode/internal/source"
	"eventour/prioritize/suite"
)

// A Report is what was found, and the tests.
type Report struct {
	Package string `json:"package"`
	Seed    uint64 `json:"seed"`
	// Findings has the inputs that panic, crash or hang, and those on which the versions differ.
	Findings []Finding `json:"findings"`
	// Targets are in the order in which they were searched.
	Targets []Target `json:"targets"`
	// Branches and Mutants add up those of the targets.
	Branches Score `json:"branches"`
	Mutants  Score `json:"mutants"`
	// Failing names the existing tests that do not pass on the new version.
	Failing []string `json:"failing,omitempty"`
	// Cases counts the new rows. Source is the whole file, or "" if there are none.
	Cases    int      `json:"cases"`
	Source   string   `json:"source"`
	Warnings []string `json:"warnings,omitempty"`
}

// A Score says how many of Total the existing tests reach or kill, and how many they do with the new ones.
type Score struct {
	Total  int `json:"total"`
	Before int `json:"before"`
	After  int `json:"after"`
}

func (s *Score) add(other Score) {
	s.Total, s.Before, s.After = s.Total+other.Total, s.Before+other.Before, s.After+other.After
}

// The kinds of finding.
const (
	differs = "differs"
	panics  = "panics"
	crashes = "crashes"
	hangs   = "hangs"
)

// A Finding is an input that a person should look at.
type Finding struct {
	Kind     string `json:"kind"`
	Function string `json:"function"`
	// Call is Go source. Now and Before say what it does in each version; Before is "" where they cannot be compared.
	Call   string `json:"call"`
	Now    string `json:"now"`
	Before string `json:"before,omitempty"`
}

// A Target is a new or changed function.
type Target struct {
	Name  string `json:"name"`
	Place string `json:"place"`
	Why   string `json:"why"`
	// Passed and Failed count the existing tests that call it. Probability is its share of the blame, were one at fault.
	Passed      int     `json:"passed"`
	Failed      int     `json:"failed"`
	Probability float64 `json:"probability"`
	// Through names the caller that it is tested by, if that is not itself. Test names the new test function.
	Through string `json:"through,omitempty"`
	Test    string `json:"test,omitempty"`
	// Skipped says why it has no tests, and Notes what else limits them.
	Skipped  string   `json:"skipped,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	Calls    int      `json:"calls"`
	Branches Score    `json:"branches"`
	Mutants  Score    `json:"mutants"`
	// Untaken describes the branches that no test takes, and Survivors the mutants that none kills.
	Untaken   []string `json:"untaken,omitempty"`
	Survivors []string `json:"survivors,omitempty"`
}

func (a *augmenter) fillReport() {
	r := a.report
	for _, trace := range a.traces {
		if status := trace.Result.Status; status == suite.Failed || status == suite.Error {
			r.Failing = append(r.Failing, trace.Name)
		}
	}
	before, after := taken(a.traces), taken(slices.Concat(a.traces, a.added))
	for _, t := range a.targets {
		target := a.describeTarget(t, before, after)
		r.Targets = append(r.Targets, target)
		r.Branches.add(target.Branches)
		r.Mutants.add(target.Mutants)
	}
	for _, e := range a.entries {
		if e.table != nil {
			r.Cases += e.table.rows
		}
		if e.outcome != nil {
			r.Findings = append(r.Findings, findings(e)...)
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Compare(map[string]int{differs: 1}[b.Kind], map[string]int{differs: 1}[a.Kind])
	})
}

func (a *augmenter) describeTarget(t *target, before, after map[instrument.Branch]bool) Target {
	d := Target{Name: source.FuncName(t.object), Place: a.now.program.Place(t.object.Pos()), Why: t.why, Skipped: t.skipped,
		Passed: t.evidence.Passed, Failed: t.evidence.Failed, Probability: t.probability,
		Mutants: Score{t.mutants, t.mutants - len(t.survivors), t.mutants - len(t.left)}}
	var reached map[instrument.Branch]bool
	if e := t.entry; e != nil && e.outcome != nil {
		reached, d.Calls, d.Notes = e.outcome.Reached, e.outcome.Calls, a.notes(t)
		if e.Func != t.object {
			d.Through = source.FuncName(e.Func)
		}
		if e.table != nil {
			d.Test = e.table.name
		}
	}
	for _, m := range t.left {
		d.Survivors = append(d.Survivors, m.Description)
	}
	for i := 0; t.Func != nil && i < len(t.Branches); i++ {
		b := t.Branches[i]
		switch d.Branches.Total++; {
		case before[b]:
			d.Branches.add(Score{Before: 1, After: 1})
		case after[b]:
			d.Branches.After++
		case reached[b] && t.skipped == "":
			d.Untaken = append(d.Untaken, a.now.code.Describe(b)+", only in calls that a test cannot record")
		default:
			d.Untaken = append(d.Untaken, a.now.code.Describe(b))
		}
	}
	return d
}

func (a *augmenter) notes(t *target) (notes []string) {
	e := t.entry
	if t.why != whyNew && e.old == nil {
		notes = append(notes, "it was not compared with the old version, which cannot be called in the same way, or not safely")
	}
	if e.outcome.OutOfTime {
		notes = append(notes, "the time ran out before the search was done")
	}
	if e.outcome.Unstable > 0 && t.skipped == "" {
		notes = append(notes, "inputs whose results vary from call to call were left out")
	}
	return notes
}

func findings(e *entry) (all []Finding) {
	kinds := map[probe.End]string{probe.Panicked: panics, probe.Crashed: crashes, probe.TimedOut: hangs, probe.Exhausted: hangs}
	for i, c := range slices.Concat(e.outcome.Failures, e.outcome.Cases) {
		f := Finding{Kind: kinds[c.End], Function: source.FuncName(e.Func), Call: describeCall(e.Entry, c), Now: describeEnd(e.Entry, &c.Response, c.Old)}
		if c.Old != nil {
			f.Before = describeEnd(e.Entry, c.Old, &c.Response)
		}
		if c.Differs {
			f.Kind = differs
		}
		// A panic on purpose is worth a look too, unless the old version had it.
		if i < len(e.outcome.Failures) || c.Differs || c.End == probe.Panicked && c.Old == nil {
			all = append(all, f)
		}
	}
	return all
}

// describeCall writes a case as Go statements on one line.
func describeCall(e *search.Entry, c search.Case) string {
	call := spellCall(e.Func, c.Inputs.Args, spell)
	if e.Receiver == nil {
		return call
	}
	name, made := receiverName(e), c.Inputs.Receiver.Source
	if e.Constructor != nil {
		made = spellCall(e.Constructor, c.Inputs.Constructor, spell)
	} else if typeName := e.Receiver.Obj().Name(); !strings.HasPrefix(made, typeName+"{") && !strings.HasPrefix(made, typeName+"(") {
		made = typeName + "(" + made + ")"
	}
	assigned := name
	if e.Constructor != nil && e.Constructor.Signature().Results().Len() > 1 {
		assigned += ", _"
	}
	return strings.Join(slices.Concat([]string{assigned + " := " + made}, setupCalls(name, c, spell), []string{name + "." + call}), "; ")
}

// describeEnd says what a call did. Of its state it names what is otherwise in the other response, which may be nil.
func describeEnd(e *search.Entry, r, other *probe.Response) string {
	switch r.End {
	case probe.Panicked:
		return strings.TrimSuffix("panics with "+probe.Quote(r.Message)+" at "+r.Place, " at ")
	case probe.Crashed:
		return "ends the program with " + probe.Quote(r.Message)
	case probe.TimedOut:
		return fmt.Sprintf("does not end within %v", search.CallTime)
	case probe.Exhausted:
		return "runs very long or for ever"
	}
	var results, parts []string
	for i, o := range r.Results {
		results = append(results, describeValue(o, spell(o.Literal, e.Func.Signature().Results().At(i).Type())))
	}
	if len(results) > 0 {
		parts = append(parts, "returns "+strings.Join(results, ", "))
	}
	for _, o := range r.State {
		if other == nil || !slices.ContainsFunc(other.State, func(p probe.Observation) bool { return p.Name == o.Name && !p.Same(o) && (p.Changed || o.Changed) }) {
			continue
		}
		name := strings.ReplaceAll(o.Name, "*", "the receiver")
		if position, err := strconv.Atoi(o.Name); err == nil {
			name = e.Func.Signature().Params().At(position).Name()
		}
		parts = append(parts, "leaves "+name+" at "+describeValue(o, o.Source))
	}
	return cmp.Or(strings.Join(parts, " and "), "returns")
}

func describeValue(o probe.Observation, literal string) string {
	if o.HasText {
		return probe.Quote(o.Text)
	}
	return cmp.Or(literal, "a value with no short literal")
}
