package learn

import (
	"fmt"
	"strings"

	"eventour/app/format/export"
	"eventour/app/internal/words"
)

// Summary says in a few sentences what was drawn, and what is known of the tests.
func (d *Drawing) Summary() []string {
	lines := []string{fmt.Sprintf("Drew %s and %s from %s.", words.Count(d.Events, "event"), words.Count(d.Arcs, "arc"), d.Read)}
	if d.HiddenArcs > 0 {
		line := fmt.Sprintf("Hidden as rare: %s and %s.", words.Count(d.HiddenArcs, "arc"), words.Count(d.HiddenEvents, "event"))
		if d.Read.Cases > 0 {
			line += fmt.Sprintf(" The graph allows %s of the cases.", words.Percent(float64(d.FittingCases)/float64(d.Read.Cases)))
		}
		lines = append(lines, line)
	}
	if len(d.Unpinned) > 0 {
		lines = append(lines, fmt.Sprintf("The graph does not allow %s, so only %s can be pinned.", words.Count(len(d.Unpinned), "test"), words.Number(d.Pinned)))
	}
	if d.Pinned == 0 {
		return lines
	}
	lines = append(lines, redundancyLine(d.Redundant, d.Pinned))
	if saved := d.Existing.Steps - d.Equal.Steps; saved > 0 {
		return append(lines, fmt.Sprintf("An equal suite, with the same pairs of steps, is %s shorter: %s in place of %s.",
			words.Percent(float64(saved)/float64(d.Existing.Steps)), d.Equal, d.Existing))
	}
	return append(lines, "No shorter suite with the same pairs of steps was found.")
}

func redundancyLine(redundant []Redundancy, tests int) string {
	if len(redundant) == 0 {
		return "Each test does something that no other does."
	}
	var ids []string
	for _, r := range redundant {
		ids = append(ids, r.ID)
	}
	return fmt.Sprintf("Adding nothing to the others: %s of %s (%s).", words.Number(len(ids)), words.Count(tests, "test"), words.List(ids, 5))
}

// Tables returns the lists of the drawing that have rows.
func (d *Drawing) Tables() []export.Table {
	unpinned := export.Table{Name: "Not pinned", Header: []string{"not pinned", "title", "reason"}}
	for _, t := range d.Unpinned {
		unpinned.Rows = append(unpinned.Rows, export.Texts(t.ID, t.Title, t.Reason))
	}
	return filled(redundancyTable(d.Redundant), unpinned)
}

// MergeTables returns a table of the merges, if there are any.
func MergeTables(merges []Merge) []export.Table {
	t := export.Table{Name: "Merges", Header: []string{"merge into", "differing in", "steps"}}
	for _, m := range merges {
		t.Rows = append(t.Rows, export.Texts(m.Name, string(m.Differ), m.Few()))
	}
	return filled(t)
}

// Few lists the first of the steps.
func (m Merge) Few() string {
	const most = 4
	var quoted []string
	for _, step := range m.Steps[:min(len(m.Steps), most)] {
		quoted = append(quoted, "“"+shortened(step, 80)+"”")
	}
	if len(m.Steps) > most {
		quoted = append(quoted, words.Number(len(m.Steps)-most)+" more")
	}
	return words.And(quoted)
}

func redundancyTable(redundant []Redundancy) export.Table {
	t := export.Table{Name: "Add nothing", Header: []string{"adds nothing", "title", "steps", "covered by"}}
	for _, r := range redundant {
		t.Rows = append(t.Rows, append(export.Texts(r.ID, r.Title), export.Int(r.Steps), export.Text(words.List(r.CoveredBy, 8))))
	}
	return t
}

func filled(tables ...export.Table) (kept []export.Table) {
	for _, t := range tables {
		if len(t.Rows) > 0 {
			kept = append(kept, t)
		}
	}
	return kept
}

// Summary says in a few sentences how the tests or the log stand to the model.
func (c *Comparison) Summary() []string {
	var fitting []string
	if c.Read.Tests > 0 {
		fitting = append(fitting, words.Number(c.FittingTests)+" of "+words.Count(c.Read.Tests, "test"))
	}
	if c.Read.Cases > 0 {
		fitting = append(fitting, words.Number(c.FittingCases)+" of "+words.Count(c.Read.Cases, "case"))
	}
	lines := []string{fmt.Sprintf("%s allows %s from start to end.", c.Model, words.And(fitting))}
	if len(c.Forbidden) > 0 {
		lines = append(lines, fmt.Sprintf("It forbids %s that happened.", words.Count(len(c.Forbidden), "thing")))
	}
	if len(c.Uncovered) == 0 {
		lines = append(lines, fmt.Sprintf("Nothing is left uncovered of its %s from one step to the next.", words.Count(c.Goals, "way")))
	} else {
		lines = append(lines, fmt.Sprintf("Never covered: %s of its %s from one step to the next. The gap is filled by %s.",
			words.Number(len(c.Uncovered)), words.Count(c.Goals, "way"), sizeOf(c.Gap)))
	}
	if c.FittingTests > 1 {
		lines = append(lines, redundancyLine(c.Redundant, c.FittingTests))
	}
	return lines
}

// Tables returns the lists of the comparison that have rows.
func (c *Comparison) Tables() []export.Table {
	forbidden := export.Table{Name: "Forbidden", Header: []string{"forbidden", "kind", "tests", "cases", "such as"}}
	for _, f := range c.Forbidden {
		forbidden.Rows = append(forbidden.Rows, append(export.Texts(f.What, string(f.Kind)), export.Int(f.Tests), export.Int(f.Cases), export.Text(strings.Join(f.Examples, ", "))))
	}
	uncovered := export.Table{Name: "Never covered", Header: []string{"never covered"}}
	for _, u := range c.Uncovered {
		uncovered.Rows = append(uncovered.Rows, export.Texts(u.Name))
	}
	gap := export.Table{Name: "Fill the gap", Header: []string{"fills the gap", "steps", "path"}}
	for _, t := range c.GapTests() {
		gap.Rows = append(gap.Rows, []export.Cell{export.Text(t.ID), export.Int(len(t.Steps)), export.Text(strings.Join(t.Steps, " → "))})
	}
	return filled(forbidden, uncovered, gap, redundancyTable(c.Redundant))
}

// A GapTest is a test of [Comparison.Gap] in brief.
type GapTest struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Steps []string `json:"steps"`
}

// GapTests returns the tests that fill the gap, with the names of their steps.
func (c *Comparison) GapTests() []GapTest {
	tests := make([]GapTest, len(c.Gap.Tests))
	for i, t := range c.Gap.Tests {
		tests[i] = GapTest{ID: t.ID, Title: t.Title}
		for _, step := range t.Steps {
			tests[i].Steps = append(tests[i].Steps, c.Gap.Steps[step].Label())
		}
	}
	return tests
}
