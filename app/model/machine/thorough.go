package machine

import (
	"fmt"
	"strings"

	"eventour/app/model"
	"eventour/xmachine"
)

// A dataCheck is one kind of thing that a thorough suite checks, as a clause with a place for the count.
type dataCheck struct {
	count        xmachine.Count
	noun, clause string
}

func (c dataCheck) String() string {
	return fmt.Sprintf(c.clause, share(c.count.Checked, c.count.Total, c.noun))
}

// dataChecks leaves out what the machine has none of.
func dataChecks(d *xmachine.DataCoverage) (checks []dataCheck) {
	for _, c := range []dataCheck{
		{d.Values, "value", "send %s listed or at the end of a range"},
		{d.Invalid, "invalid value", "try %s"},
		{d.Pairs, "allowed combination", "try %s of those"},
		{d.Comparisons, "case", "meet %s of the conditions and their boundaries"},
		{d.Updates, "update", "read back %s"},
		{d.Unchanged, "place", "check %s where a variable must not change"},
		{d.Mutants, "small fault", "find %s put into guards, updates and results"},
	} {
		if c.count.Total > 0 {
			checks = append(checks, c)
		}
	}
	return checks
}

func thoroughGuarantee(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options, size string) string {
	var checked []string
	for _, c := range dataChecks(s.Data) {
		checked = append(checked, c.String())
	}
	if s.Data.Walks > 0 {
		checked = append(checked, "include random walks")
	}
	sentences := []string{size}
	if len(checked) > 0 {
		sentences = append(sentences, "They "+strings.Join(checked, "; ")+".")
	}
	if reasons := shortfalls(s, o); len(reasons) > 0 {
		sentences = append(sentences, "A system that passes may still differ from the machine: "+strings.Join(reasons, "; ")+".")
	} else {
		sentences = append(sentences, completeness(compiled, s, o)+".")
	}
	if takesArguments(compiled.Machine()) || !compiled.Mealy() {
		sentences = append(sentences, "Not checked: a fault that needs other values, or a longer history, than the tests have.")
	}
	return strings.Join(sentences, " ")
}

func dataConditions(d *xmachine.DataCoverage) (list []model.Condition) {
	if d == nil {
		return nil
	}
	for _, c := range dataChecks(d) {
		standing := model.Met
		if c.count.Checked < c.count.Total {
			standing = model.Unmet
		}
		list = append(list, model.Condition{Standing: standing, Text: "The tests " + c.String() + "."})
	}
	return list
}

func dataGaps(d *xmachine.DataCoverage) (gaps []string) {
	if d == nil {
		return nil
	}
	for _, missed := range d.Missed {
		gaps = append(gaps, "No inputs were found that try "+missed+"; there may be none.")
	}
	for _, survivor := range d.Survivors {
		gaps = append(gaps, "No test was found that fails if "+survivor+"; that may make no difference.")
	}
	return gaps
}
