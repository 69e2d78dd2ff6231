// Package layered lays out a directed graph in columns from left to right, in the stages of Sugiyama's method:
// break the cycles, give each node a column, order each column to cross few edges, and choose coordinates.
package layered

import (
	"context"

	"eventour/app/diagram/internal/geom"
)

// A Graph is what is laid out; it has at least one node. First and Last are nodes to put alone at either end, or -1.
type Graph struct {
	Nodes       []Node
	Edges       []Edge
	First, Last int
}

// A Node is the room that a node needs: its width, and its height on either side of its centre.
type Node struct{ Width, Above, Below float64 }

// An Edge joins two different nodes, and needs room for a label of that size.
type Edge struct {
	From, To int
	Label    geom.Point
}

// Aspect is the ratio of width to height that layouts aim for.
const Aspect = 1.7

// Layouts returns several layouts to choose from, each with a centre for every node; in none do nodes overlap.
// No one way of breaking cycles suits both a flow with a few returns and a mesh of menus, and folding suits only
// some long graphs. Time and memory grow nearly linearly. The only error is ctx's.
func Layouts(ctx context.Context, g *Graph) ([][]geom.Point, error) {
	var layouts [][]geom.Point
	n := networkOf(g)
	for _, columns := range []func() []int{
		func() []int { return n.columns(n.patientOrder()) },
		func() []int { return n.columns(n.depthOrder()) },
		n.distances,
	} {
		l := layersOf(g, n.finish(columns()))
		if err := l.untangle(ctx); err != nil {
			return nil, err
		}
		if err := l.align(ctx); err != nil {
			return nil, err
		}
		layouts = append(layouts, l.layouts()...)
	}
	return layouts, nil
}
