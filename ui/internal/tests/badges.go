package tests

import (
	"iter"

	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/session"
)

// badges are the look-ups of all sources, for the analysis on show.
type badges []func(*suite.Test) session.Badge

func (t *tab) badges() (b badges) {
	for _, source := range t.s.BadgeSources {
		if of := source.Of(t.a); of != nil {
			b = append(b, of)
		}
	}
	return b
}

func (b badges) all(test *suite.Test) iter.Seq[session.Badge] {
	return func(yield func(session.Badge) bool) {
		for _, of := range b {
			if badge := of(test); badge.Text != "" && !yield(badge) {
				return
			}
		}
	}
}

// cell puts a test's badges one above another.
func (b badges) cell(test *suite.Test) (cell grid.Cell) {
	for badge := range b.all(test) {
		if cell.Text == "" {
			cell.Text, cell.Ink = badge.Text, badge.Ink
		} else {
			cell.Below = append(cell.Below, grid.Cell{Text: badge.Text, Ink: badge.Ink})
		}
	}
	return cell
}

// addBadges registers those for the latest results, the changes, the sample and the refusals.
func addBadges(s *session.Session) {
	s.AddBadge(session.BadgeSource{Topics: session.Ran, Of: func(a *app.Analysis) func(*suite.Test) session.Badge {
		ran := s.Results()
		if ran == nil || ran.Of.Suite != a.Suite {
			return nil
		}
		results := grid.ResultsByID(ran.Results)
		return func(test *suite.Test) session.Badge {
			cell := grid.ResultCell(results[test.ID])
			return session.Badge{Text: cell.Text, Ink: cell.Ink}
		}
	}})
	s.AddBadge(session.BadgeSource{Of: func(*app.Analysis) func(*suite.Test) session.Badge {
		return func(test *suite.Test) session.Badge {
			if test.Status == "kept" {
				return session.Badge{}
			}
			return session.Badge{Text: test.Status, Ink: theme.ColorNamePrimary}
		}
	}})
	s.AddBadge(session.BadgeSource{Topics: session.Sampled, Of: func(a *app.Analysis) func(*suite.Test) session.Badge {
		sample := s.Sample()
		if sample == nil || sample.Of.Suite != a.Suite {
			return nil
		}
		drawn := make(map[string]session.Badge, len(sample.Suite.Tests))
		for _, test := range sample.Suite.Tests {
			drawn[test.ID] = session.Badge{Text: "sampled", Ink: look.Muted}
		}
		return func(test *suite.Test) session.Badge { return drawn[test.ID] }
	}})
	s.AddBadge(session.BadgeSource{Of: func(a *app.Analysis) func(*suite.Test) session.Badge {
		return func(test *suite.Test) session.Badge {
			// Refusals are all through a machine's tests, so they set none apart.
			if n := len(test.Steps); n > 0 && a.Suite.Steps[test.Steps[n-1]].Refused && a.Suite.Steps[test.Steps[n-1]].Input == "" {
				return session.Badge{Text: "negative", Ink: look.Muted}
			}
			return session.Badge{}
		}
	}})
}
