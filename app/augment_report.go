package app

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/xmachine"
)

// Summary says what became of the tests.
func (g *Augmentation) Summary() string {
	return fmt.Sprintf("%s kept, %s updated, %s new, %s obsolete.", words.Count(g.Kept, "test"), words.Number(g.Updated),
		words.Number(g.New), words.Number(len(g.Obsolete)))
}

// String gives the score in a sentence, or "" where there are no mutants. It rounds down, so that 100% means all.
func (m MutationScore) String() string {
	if m.Mutants == 0 {
		return ""
	}
	both := func(s xmachine.Score) string {
		percent := func(killed int) float64 { return float64(1000*killed/s.Mutants) / 10 }
		return fmt.Sprintf("%g%% before and %g%% after, of %s", percent(s.Before), percent(s.After), words.Count(s.Mutants, "mutant"))
	}
	text := "Mutation score " + both(m.Score)
	if m.OfTargets.Mutants > 0 && m.OfTargets != m.Score {
		text += "; for the targets " + both(m.OfTargets)
	}
	return text + "."
}

// Tables returns those of the changes, the targets and the obsolete tests that have any rows.
func (g *Augmentation) Tables() (tables []export.Table) {
	changes := export.Table{Name: "Changes", Header: []string{"change", "element", "model", "name", "detail"}}
	for _, c := range g.Diff.Changes {
		changes.Rows = append(changes.Rows, textCells(string(c.Kind), c.Element, c.Model, c.Name, c.Detail))
	}
	targets := export.Table{Name: "Targets", Header: []string{"target", "why", "probability", "passed", "failed", "goals", "met before", "met", "impossible"}}
	for _, t := range g.Targets {
		targets.Rows = append(targets.Rows, append(textCells(t.Function, t.Why), export.Number(t.Probability), export.Int(t.Passed),
			export.Int(t.Failed), export.Int(t.Goals), export.Int(t.MetBefore), export.Int(t.Met), export.Int(impossible(t))))
	}
	obsolete := export.Table{Name: "Obsolete", Header: []string{"obsolete", "reason"}}
	for _, t := range g.Obsolete {
		obsolete.Rows = append(obsolete.Rows, textCells(t.ID, t.Reason))
	}
	for _, t := range []export.Table{changes, targets, obsolete} {
		if len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func textCells(texts ...string) []export.Cell {
	cells := make([]export.Cell, len(texts))
	for i, text := range texts {
		cells[i] = export.Text(text)
	}
	return cells
}

// Omitted names what a format has no place for and the tester should know: the obsolete tests, and the next id where
// the tests themselves do not show it.
func (g *Augmentation) Omitted(format export.Format) (notes []string) {
	if format == export.JSON || format == export.XLSX {
		return nil
	}
	bare := *g.Suite
	if bare.NextID = 0; format != export.Aligned && nextID(&bare) < g.Suite.NextID {
		notes = append(notes, fmt.Sprintf("%s does not record that the ids up to %s are taken; keep a JSON or XLSX copy to augment next time",
			strings.ToUpper(string(format)), testID(g.Suite.NextID-1)))
	}
	if format != export.Aligned && format != export.Markdown {
		for _, t := range g.Obsolete {
			notes = append(notes, fmt.Sprintf("%s is obsolete. %s", t.ID, t.Reason))
		}
	}
	return notes
}

// Write writes the suite with as much of the record as the format can hold; [Augmentation.Omitted] has the rest.
func (g *Augmentation) Write(w io.Writer, format export.Format) error {
	extras := export.Extras{Tables: g.Tables()}
	if format == export.JSON {
		for _, err := range []error{
			addField(&extras, "changes", append([]compare.Change{}, g.Diff.Changes...)),
			addField(&extras, "obsolete", append([]Obsolete{}, g.Obsolete...)),
			addField(&extras, "targets", append([]xmachine.Target{}, g.Targets...)),
			addField(&extras, "mutation", g.Mutation),
		} {
			if err != nil {
				return err
			}
		}
	}
	err := g.WriteSuite(w, format, g.Suite, extras)
	if err != nil || len(extras.Tables) == 0 || format != export.Aligned && format != export.Markdown {
		return err
	}
	if format == export.Aligned {
		fmt.Fprintln(w)
	}
	return export.WriteTables(w, format, extras.Tables...)
}

func addField[T any](extras *export.Extras, name string, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	extras.Fields = append(extras.Fields, export.Field{Name: name, Value: json.RawMessage(text.String())})
	return err
}
