package cluster

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Projection shows rows in the plane of their first two principal components.
type Projection struct {
	Points [][2]float64
	// Explained is each axis's share of the variance.
	Explained [2]float64
	mean      []float64
	axes      [2][]float64
}

// Project returns the projection of rows. Each axis points the way in which its heaviest column grows.
func Project(rows [][]float64) (*Projection, error) {
	if err := check(rows); err != nil {
		return nil, err
	}
	p := &Projection{Points: make([][2]float64, len(rows))}
	if len(rows) == 0 || len(rows[0]) == 0 {
		return p, nil
	}
	n := len(rows[0])
	p.mean = make([]float64, n)
	for i, row := range rows {
		for j, v := range row {
			p.mean[j] += (v - p.mean[j]) / float64(i+1) // exact for a constant column
		}
	}
	scatter, centred := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for _, row := range rows {
		floats.SubTo(centred.RawVector().Data, row, p.mean)
		scatter.SymRankOne(scatter, 1, centred)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(scatter, true) {
		return nil, errors.New("the principal components of these attributes could not be found")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil) // ascending
	total := floats.Sum(values)
	// An axis that holds only rounding noise stays at 0, or a plot would magnify it.
	for a := 0; a < min(2, n) && values[n-1-a] > total*1e-12; a++ {
		axis := mat.Col(nil, n-1-a, &vectors)
		floats.Scale(math.Copysign(1, floats.Max(axis)+floats.Min(axis)), axis)
		p.axes[a], p.Explained[a] = axis, values[n-1-a]/total
	}
	for i, row := range rows {
		p.Points[i] = p.Place(row)
	}
	return p, nil
}

// Place returns where a further row, such as a cluster's centre, lies in the plane.
func (p *Projection) Place(row []float64) (point [2]float64) {
	for a, axis := range p.axes {
		for j, weight := range axis {
			point[a] += weight * (row[j] - p.mean[j])
		}
	}
	return point
}
