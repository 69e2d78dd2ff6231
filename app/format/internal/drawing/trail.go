package drawing

import (
	"math"
	"slices"
	"strings"

	"eventour/esg"
)

// A trail is the edges from one step to the next, last first. The nil trail has none.
type trail struct {
	edge   *Edge
	before *trail
}

func (t *trail) then(e *Edge) *trail { return &trail{e, t} }

func (t *trail) edges() (all []*Edge) {
	for ; t != nil; t = t.before {
		all = append(all, t.edge)
	}
	slices.Reverse(all)
	return all
}

// cost is the work of writing out the edges' text.
func cost(edges []*Edge) int {
	work := 5
	for _, e := range edges {
		work += 1 + len(e.Via) + (len(e.Label)+len(e.Notes)+len(e.From.Name)+len(e.From.Notes)+len(e.To.Name)+len(e.To.Notes))/16
	}
	return work
}

// answer returns the edge's label, after the question of the decision that it leaves.
func answer(e *Edge) string {
	question := e.From.Name
	switch {
	case e.From.Kind != Decision && e.From.Kind != Inclusive || question == "":
		return e.Label
	case e.Label == "":
		return question
	case strings.HasSuffix(question, "?") || strings.HasSuffix(question, ":"):
		return question + " " + e.Label
	}
	return question + ": " + e.Label
}

// notesOf gathers the notes of the edges, and of the shapes on the way that are no steps.
func notesOf(edges []*Edge) (notes string) {
	for _, e := range edges {
		switch from := e.From; {
		case from.Kind == Start && !startWord.MatchString(from.Name) && from.Name != "":
			AddNote(&notes, "Starts with: "+from.Name)
		case (from.Kind == Connector || from.Kind == Parallel) && from.Name != "":
			AddNote(&notes, "Through: "+from.Name)
		}
		if e.From.Kind != Step {
			AddNote(&notes, e.From.Notes)
		}
		if AddNote(&notes, e.Notes); e.To.Kind == End {
			if !endWord.MatchString(e.To.Name) && e.To.Name != "" {
				AddNote(&notes, "Ends with: "+e.To.Name)
			}
			AddNote(&notes, e.To.Notes)
		}
	}
	return notes
}

// waypoints returns the corners of an arc that follows the edges from one node to another, through where the decisions
// were. It is nil if the edges are not one unbroken line between the two, and for a plain loop, which has a shape of its own.
func waypoints(from *Node, edges []*Edge, to *Node) []esg.Point {
	if from == nil || to == nil || from.At == nil || to.At == nil || from == to && len(edges) == 1 {
		return nil
	}
	points, at := []esg.Point{*from.At}, from
	for _, e := range edges {
		if e.From != at || e.To.At == nil {
			return nil
		}
		points, at = append(append(points, e.Via...), *e.To.At), e.To
	}
	if at != to {
		return nil
	}
	var corners []esg.Point
	last := points[0]
	for i := 1; i < len(points)-1; i++ {
		if !inLine(last, points[i], points[i+1]) {
			last = points[i]
			corners = append(corners, esg.Point{X: math.Round(last.X), Y: math.Round(last.Y)})
		}
	}
	return corners
}

// inLine reports whether b lies within two units of the line through a and c.
func inLine(a, b, c esg.Point) bool {
	return math.Abs((b.X-a.X)*(c.Y-a.Y)-(b.Y-a.Y)*(c.X-a.X)) <= 2*math.Hypot(c.X-a.X, c.Y-a.Y) && (a != c || a == b)
}
