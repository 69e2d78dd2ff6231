package clusters

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
)

// deepest is the opacity of the strongest tint, on which text can still be read.
const deepest = 0.55

func (t *tab) fillMembers(a *app.Analysis) {
	c := a.Clusters
	names, name := grid.EventColumns(a)
	names[0].Stretch = true
	t.members.Set([]grid.Column{
		names[0],
		{Title: "Cluster", Number: true, Hint: "The cluster that it belongs to most. Cluster 1 is the most important."},
		{Title: "Memberships", Number: true, Width: 150, Hint: "How much it belongs to each cluster. Sorting puts the clearest first."},
		{Title: "Between", Hint: "The two clusters of an event that belongs to its second at least two thirds as much as to its first."},
	}, len(a.Events), func(row, column int) grid.Cell {
		switch k := c.Cluster[row]; column {
		case 0:
			return name(row, 0)
		case 1:
			return grid.ClusterCell(t.s.Theme(), k+1)
		case 2:
			return grid.Cell{Value: c.Memberships[row][k], Segments: t.bar(c.Memberships[row])}
		}
		if other, between := c.Between(row); between {
			return grid.Cell{Text: fmt.Sprint(c.Cluster[row]+1, " and ", other+1), Ink: theme.ColorNameWarning}
		}
		return grid.Cell{}
	})
}

func (t *tab) bar(memberships []float64) []grid.Segment {
	segments := make([]grid.Segment, len(memberships))
	for k, share := range memberships {
		segments[k] = grid.Segment{Share: share, Text: strconv.Itoa(k + 1), Tint: grid.Fade(t.s.Theme().ClusterColor(k+1), deepest)}
	}
	return segments
}

func (t *tab) fillClusters(a *app.Analysis) {
	described := t.described
	t.clusters.Set([]grid.Column{
		{Title: "No.", Number: true, Hint: "Cluster 1 is the most important, and its events weigh most in the order of the tests."},
		{Title: "It holds", Wrap: true, Stretch: true, Unsorted: true, Hint: "What sets its centre apart from the other events."},
		{Title: "Size", Number: true, Hint: "How many events belong to it most."},
	}, len(described), func(k, column int) grid.Cell {
		switch column {
		case 0:
			return grid.ClusterCell(t.s.Theme(), k+1)
		case 2:
			return grid.Int(a.Clusters.Sizes[k])
		}
		cell, typical := grid.Text(described[k].Text), described[k]
		if len(typical.Examples) > 0 {
			typical.Examples = typical.Examples[:1]
			cell.Below = []grid.Cell{{Text: "such as " + a.ExampleNames(typical), Ink: look.Muted}}
		}
		return cell
	})
}

// fillCentres has a row for each attribute, so that their names have room.
func (t *tab) fillCentres(a *app.Analysis) {
	// A centre that many standard deviations from the mean has the deepest tint.
	const farthest = 2
	attributes, described := a.Columns(), t.described
	columns := []grid.Column{{Title: "Attribute", Unsorted: true}, {Title: "Meaning", Stretch: true, Wrap: true, Unsorted: true}}
	first := len(columns)
	for k, d := range described {
		columns = append(columns, grid.Column{Title: strconv.Itoa(k + 1), Number: true, Unsorted: true, Hint: fmt.Sprintf("Cluster %d: %s.", k+1, d.Text)})
	}
	t.centres.Set(columns, len(attributes), func(row, column int) grid.Cell {
		if column < first {
			return []grid.Cell{grid.Text(attributes[row].Name), {Text: attributes[row].Meaning, Ink: look.Muted}}[column]
		}
		decimals, d := 2, described[column-first]
		if slices.ContainsFunc(described, func(d app.ClusterDescription) bool { return math.Abs(d.Centre[row]) >= 100 }) {
			decimals = 0
		} else if slices.ContainsFunc(described, func(d app.ClusterDescription) bool { return math.Abs(d.Centre[row]) >= 1 }) {
			decimals = 1
		}
		cell := grid.Number(d.Centre[row], decimals)
		cell.Tint = grid.Fade(t.s.Theme().ClusterColor(column-first+1), deepest*min(d.Deviations[row]/farthest, 1))
		return cell
	})
}
