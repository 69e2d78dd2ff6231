package tests

import (
	"cmp"

	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/prioritize/cluster"
	"eventour/ui/internal/grid"
)

func (t *tab) fillScore(shares []app.Share) {
	d, a := &t.detail, t.a
	if d.shares = shares; shares == nil {
		d.score.Set(nil, 0, nil)
		d.score.Hide()
		return
	}
	d.score.Show()
	events, name := grid.EventColumns(a)
	events[0].Stretch = true
	d.score.Set([]grid.Column{
		events[0], {Title: "Cluster", Number: true}, {Title: "Times", Number: true, Hint: "How often the test passes through it."},
		{Title: "Importance", Number: true, Hint: "The importance of its cluster."},
		{Title: "Membership", Number: true, Hint: "How firmly it belongs to that cluster."},
		{Title: "Adds", Number: true, Width: 80, Hint: "Times × importance × membership."},
	}, len(shares), func(row, column int) grid.Cell {
		share := shares[row]
		k := a.Clusters.Cluster[share.Event]
		return []grid.Cell{
			name(share.Event, 0), grid.ClusterCell(t.s.Theme(), k+1), grid.Int(share.Times), grid.Int(a.Clusters.Importance[k]),
			grid.Number(a.Clusters.Memberships[share.Event][k], 2), bar(share.Score, shares[0].Score),
		}[column]
	})
	d.score.Select(grid.None)
	d.score.ScrollToTop()
}

// scoredByEvents reports whether the order's score is the sum of what a test's events add.
func scoredByEvents(a *app.Analysis) bool {
	by := cluster.Method(a.Best().Order)
	return by == cluster.FCM || by == cluster.ACL
}

// whyThisRank answers in a sentence, and then says what the order is for and how it scores.
func (t *tab) whyThisRank() string {
	test, order := t.detail.test, t.orderInUse()
	text := cmp.Or(t.a.Why(test.ID), t.s.Why()) + "\n\n" + order.Title + ": " + order.When
	if order.Score != "" && t.a.Ranked != nil {
		text += " This test scores " + bar(test.Score, test.Score).Text + ": " + order.Score + "."
	}
	return text
}

// bar shows a score in figures, and as a length beside the greatest.
func bar(score, greatest float64) grid.Cell {
	decimals := 2
	if greatest >= 10_000 {
		decimals = 0
	}
	cell := grid.Number(score, decimals)
	if score > 0 {
		cell.Tint, cell.Bar = grid.Fade(theme.Color(theme.ColorNamePrimary), 0.2), score/greatest
	}
	return cell
}
