package augment

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/machine"
	"eventour/app/output"
	"eventour/xmachine"
)

// Summary says what became of the tests.
func (g *Augmentation) Summary() string {
	return fmt.Sprintf("%s kept, %s updated, %s new, %s obsolete.", words.Count(g.Kept, "test"), words.Number(g.Updated),
		words.Number(g.New), words.Number(len(g.Obsolete)))
}

// Tables returns those of the changes, the targets and the obsolete tests that have any rows.
func (g *Augmentation) Tables() (tables []export.Table) {
	changes := export.Table{Name: "Changes", Header: []string{"change", "element", "model", "name", "detail"}}
	for _, c := range g.Diff.Changes {
		changes.Rows = append(changes.Rows, export.Texts(string(c.Kind), c.Element, c.Model, c.Name, c.Detail))
	}
	targets := export.Table{Name: "Targets", Header: []string{"target", "why", "probability", "passed", "failed", "goals", "met before", "met", "impossible"}}
	for _, t := range g.Targets {
		targets.Rows = append(targets.Rows, append(export.Texts(t.Function, t.Why), export.Number(t.Probability), export.Int(t.Passed),
			export.Int(t.Failed), export.Int(t.Goals), export.Int(t.MetBefore), export.Int(t.Met), export.Int(machine.Impossible(t))))
	}
	obsolete := export.Table{Name: "Obsolete", Header: []string{"obsolete", "reason"}}
	for _, t := range g.Obsolete {
		obsolete.Rows = append(obsolete.Rows, export.Texts(t.ID, t.Reason))
	}
	for _, t := range []export.Table{changes, targets, obsolete} {
		if len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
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
			strings.ToUpper(string(format)), model.TestID(g.Suite.NextID-1)))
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
			addField(&extras, "obsolete", append([]model.Obsolete{}, g.Obsolete...)),
			addField(&extras, "targets", append([]xmachine.Target{}, g.Targets...)),
			addField(&extras, "mutation", g.Mutation),
		} {
			if err != nil {
				return err
			}
		}
	}
	err := output.WriteSuite(w, g.Analysis, format, g.Suite, extras)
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
