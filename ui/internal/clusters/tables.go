package clusters

import (
	"fmt"
	"math"
	"slices"

	"eventour/app"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
)

// deepest is the opacity of the greatest value in a heat map, on which text can still be read.
const deepest = 0.55

// heat shades a value in a cluster's colour by its strength, from 0 to 1.
func (t *tab) heat(value float64, decimals, cluster int, strength float64) grid.Cell {
	cell := grid.Number(value, decimals)
	if cell.Tint = grid.Fade(t.s.Theme().ClusterColor(cluster+1), deepest*strength); strength < 0.1 {
		cell.Ink = look.Muted
	}
	return cell
}

func (t *tab) fillMembers(a *app.Analysis) {
	c := a.Clusters
	names, name := grid.EventColumns(a)
	names[0].Stretch = true
	columns := []grid.Column{names[0], {Title: "Cluster", Number: true, Hint: "The cluster that it belongs to most. Cluster 1 is the most important."}}
	first := len(columns)
	for k := range c.Centres {
		columns = append(columns, grid.Column{Title: fmt.Sprint("in ", k+1), Number: true,
			Hint: fmt.Sprintf("Its membership in cluster %d, from 0 to 1. A row adds up to 1.", k+1)})
	}
	// The graph comes last, as the first thing to go out of view where there are many clusters.
	t.members.Set(append(columns, names[1:]...), len(a.Events), func(row, column int) grid.Cell {
		k := column - first
		switch {
		case column == 0:
			return name(row, 0)
		case column == 1:
			return grid.ClusterCell(t.s.Theme(), c.Cluster[row]+1)
		case k == len(c.Centres):
			return name(row, 1)
		}
		return t.heat(c.Memberships[row][k], 2, k, c.Memberships[row][k])
	})
}

func (t *tab) fillCentres(a *app.Analysis) {
	c := a.Clusters
	columns := []grid.Column{
		{Title: "No.", Number: true},
		{Title: "Importance", Number: true, Hint: "What each of its events adds to a test's score."},
		{Title: "Size", Number: true, Hint: "How many events belong to it most."},
	}
	first, greatest := len(columns), make([]float64, len(a.Attributes.Names))
	for i, name := range a.Attributes.Names {
		columns = append(columns, grid.Column{Title: name, Number: true, Hint: name + ", " + app.AttributeMeaning(i) + "."})
		for _, centre := range c.Centres {
			greatest[i] = max(greatest[i], math.Abs(centre[i]), 1)
		}
	}
	decimals := 2
	if slices.Max(greatest) >= 100 {
		decimals = 1
	}
	t.centres.Set(columns, len(c.Centres), func(k, column int) grid.Cell {
		if column < first {
			return []grid.Cell{grid.ClusterCell(t.s.Theme(), k+1), grid.Int(c.Importance[k]), grid.Int(c.Sizes[k])}[column]
		}
		value := c.Centres[k][column-first]
		return t.heat(value, decimals, k, math.Abs(value)/greatest[column-first])
	})
}
