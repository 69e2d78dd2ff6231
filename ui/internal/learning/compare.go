package learning

import (
	"context"
	"fmt"
	"io"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/keep"
	"eventour/app/learn"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

func startComparison(s *session.Session) {
	addFile(s, input{}, func(in input) { compare(s, in) })
}

func compare(s *session.Session, in input) {
	open := s.Project()
	p := *open
	p.Options = s.Options()
	session.Go(s, "Comparing", func(ctx context.Context, progress task.Progress) (*learn.Comparison, error) {
		return learn.Compare(ctx, in.Observed, &p, progress)
	}, func(found *learn.Comparison, err error) {
		switch {
		case s.Fail("Could not compare", err):
		case s.Project() != open:
			// The tester went on drawing, so the arcs may be others now.
			compare(s, in)
		default:
			showComparison(s, in, found)
		}
	})
}

// A finding is a row of the comparison's list.
type finding struct {
	parts.RowContent
	detail string
	moves  []model.Move
}

func findings(found *learn.Comparison) (rows []finding) {
	heading := func(text string, count int) {
		if count > 0 {
			rows = append(rows, finding{RowContent: parts.RowContent{Text: strings.ToUpper(text), Aside: fmt.Sprint(count)}})
		}
	}
	heading("What the model forbids", len(found.Forbidden))
	for _, f := range found.Forbidden {
		rows = append(rows, finding{RowContent: parts.RowContent{Icon: theme.ErrorIcon(), Text: f.What, Aside: fmt.Sprint(f.Tests+f.Cases, "×")},
			detail: f.What + " See " + strings.Join(f.Examples, ", ") + "."})
	}
	heading("Never covered", len(found.Uncovered))
	for _, u := range found.Uncovered {
		rows = append(rows, finding{parts.RowContent{Icon: theme.WarningIcon(), Text: u.Name}, "Nothing takes " + u.Name + ".", u.Moves})
	}
	heading("Tests that fill the gap", len(found.Gap.Tests))
	for _, t := range found.GapTests() {
		rows = append(rows, finding{RowContent: parts.RowContent{Icon: theme.ContentAddIcon(), Text: t.Title, Aside: t.ID}, detail: strings.Join(t.Steps, " → ")})
	}
	heading("Tests that add nothing", len(found.Redundant))
	for _, r := range found.Redundant {
		rows = append(rows, finding{RowContent: parts.RowContent{Icon: theme.ContentRemoveIcon(), Text: r.Title, Aside: r.ID},
			detail: "All that " + r.ID + " does is done by " + strings.Join(r.CoveredBy, ", ") + "."})
	}
	return rows
}

// markedScene returns a diagram with the log's usage, and a warning on each arc that is never covered.
func markedScene(p *project.Project, name string, found *learn.Comparison) *diagram.Scene {
	scene := diagram.Of(p, name)
	for i := 0; i < len(scene.Edges) && found.Usage[name] != nil; i++ {
		scene.Edges[i].Usage = float64(found.Usage[name][i])
	}
	scene.Overlay.EdgeMarks = map[int]diagram.Mark{}
	for _, u := range found.Uncovered {
		for _, move := range u.Moves {
			if move.Model == name && found.Usage[name][move.Edge] == 0 {
				scene.Overlay.EdgeMarks[move.Edge] = diagram.Warning
			}
		}
	}
	return scene
}

func showComparison(s *session.Session, in input, found *learn.Comparison) {
	p, rows, preview, detail := s.Project(), findings(found), newPreview(), parts.Hint(strings.Join(in.warnings, "\n"))
	preview.SwitchTo(found.Model, markedScene(p, found.Model, found))
	list := parts.NewList(func() int { return len(rows) }, func(i int) parts.RowContent { return rows[i].RowContent })
	list.OnChosen = func(i int) {
		detail.SetText(parts.Shorten(rows[i].detail, 400))
		if moves := rows[i].moves; len(moves) > 0 {
			last := moves[len(moves)-1]
			preview.SwitchTo(last.Model, markedScene(p, last.Model, found))
			preview.Reveal(diagram.Selection{Edges: []int{last.Edge}})
		}
	}
	choices := []parts.Choice{{Label: "Add more tests or a log…", Do: func() { addFile(s, in, func(more input) { compare(s, more) }) }}}
	if len(found.Gap.Tests) > 0 {
		choices = append(choices, parts.Choice{Label: "Export the gap's tests…", Stay: true, Do: func() { exportGap(s, found) }})
	}
	var gains []string
	if found.HasUsage(p) {
		gains = append(gains, "keep the usage")
	}
	if found.FittingTests > 0 {
		gains = append(gains, "pin the tests that fit")
	}
	if choices = append(choices, parts.Choice{Label: "Close"}); gains != nil {
		label := strings.Join(gains, " and ")
		choices = append(choices, parts.Choice{Label: strings.ToUpper(label[:1]) + label[1:], Do: func() { adopt(s, found) }})
	}
	pane := container.NewBorder(parts.Paragraph(strings.Join(found.Summary(), " ")), detail, nil, nil, list)
	showDialog(s, parts.Shorten(found.Model+" compared with "+strings.Join(in.names, ", "), 90), 500, pane, preview, choices...)
}

func exportGap(s *session.Session, found *learn.Comparison) {
	grid.PickFormat(s, "gap", format.That(format.WritesSuites), func(path string, name export.Format) {
		s.Write(path, name, func(w io.Writer) error { return format.WriteSuite(w, name, found.Gap, export.Extras{}) })
	})
}

func adopt(s *session.Session, found *learn.Comparison) {
	if found.HasUsage(s.Project()) {
		s.Do(edit.SetUsage(found.Usage))
	}
	if found.FittingTests == 0 {
		return
	}
	s.WhenReady(func(a *app.Analysis) {
		added := 0
		err := s.EditTests(func(base *store.Suite) (*store.Suite, error) {
			// While nothing is kept, the team's tests come first and the generator covers only the rest.
			if a.Kept.Base == nil {
				base = keep.Empty(a.Project, found.Model)
			}
			base, added = found.Pin(base)
			return base, nil
		})
		if !s.Fail("Could not pin the tests", err) {
			s.Notify(fmt.Sprintf("Pinned %d of the tests; the suite covers the rest.", added))
		}
	})
}
