package drawio

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/app/format/internal/drawing"
	"eventour/esg"
)

// reach is how near an arrow's end must come to a shape or another arrow to touch it, and a text to be an arrow's label.
const reach = 20

// An arrow has its ends in the way that it points.
type arrow struct {
	*cell
	tail, head end
	// line runs from the tail to the head.
	line []esg.Point
	// headless is set for a plain line, and both for one with two heads.
	headless, both bool
}

// An end is at a shape, at another arrow, or loose.
type end struct {
	shape *cell
	on    *arrow
	at    esg.Point
	// touches is set if the file does not attach it to what it is at.
	touches bool
}

func isHead(marker string) bool {
	return slices.ContainsFunc([]string{"classic", "block", "open", "async", "doubleBlock"}, func(kind string) bool { return strings.HasPrefix(marker, kind) })
}

// readArrows finds what each arrow joins.
func readArrows(cells, shapes []*cell, byID map[string]*cell) []*arrow {
	arrows, of := make([]*arrow, len(cells)), map[*cell]*arrow{}
	for i, c := range cells {
		arrows[i] = &arrow{cell: c}
		of[c] = arrows[i]
	}
	// An arrow at something hidden is hidden with it.
	arrows = slices.DeleteFunc(arrows, func(a *arrow) bool {
		return slices.ContainsFunc([]string{"source", "target"}, func(side string) bool {
			id := a.element.Attr(side)
			return id != "" && byID[id] == nil && a.pointAs(side+"Point") == nil
		})
	})
	for _, a := range arrows {
		a.tail, a.head = a.end("source", shapes, byID, of), a.end("target", shapes, byID, of)
		var points []esg.Point
		for _, p := range a.geometry.First("Array").All("mxPoint") {
			points = append(points, a.onPage(point(p)))
		}
		if points = slices.Compact(points); len(points) > drawing.MaxCorners {
			points = nil
		}
		a.line = slices.Concat([]esg.Point{a.tail.box().centre()}, corners(a.style, a.tail.box(), points, a.head.box()), []esg.Point{a.head.box().centre()})
		forward, backward := a.style["endArrow"] != "none" && a.style["shape"] != "link" || a.style["shape"] == "arrow", isHead(a.style["startArrow"])
		if a.headless, a.both = !forward && !backward, forward && backward; backward && !forward {
			a.tail, a.head = a.head, a.tail
			slices.Reverse(a.line)
		}
	}
	return arrows
}

func (c *cell) onPage(p esg.Point) esg.Point { return esg.Point{X: c.box.x + p.X, Y: c.box.y + p.Y} }

func (c *cell) pointAs(role string) *esg.Point {
	for _, p := range c.geometry.All("mxPoint") {
		if p.Attr("as") == role {
			return new(c.onPage(point(p)))
		}
	}
	return nil
}

func (a *arrow) end(side string, shapes []*cell, byID map[string]*cell, of map[*cell]*arrow) (e end) {
	at, attached := a.pointAs(side+"Point"), byID[a.element.Attr(side)]
	if at != nil {
		e.at = *at
	}
	switch {
	case attached.is("edge"):
		e.on = of[attached]
	case attached.is("vertex") && attached.parent.is("edge"):
		e.on = of[attached.parent]
	case attached.is("vertex"):
		// An arrow at a shape's text, or at a port on it, is at the shape.
		if e.shape = attached; attached.holder != nil && (attached.geometry.Attr("relative") == "1" || attached.style.isText() && !attached.holder.holds) {
			e.shape = attached.holder
		}
	case at != nil:
		e.shape = touched(*at, shapes)
		e.touches = e.shape != nil
	}
	return e
}

func (e end) box() box {
	if e.shape == nil {
		return boxAt(e.at)
	}
	return e.shape.box
}

// touched returns the shape nearest to a point, or nil. A container counts only by its outline, and less than a shape in it.
func touched(p esg.Point, shapes []*cell) (nearest *cell) {
	least := math.Inf(1)
	for _, c := range shapes {
		distance := c.box.gap(boxAt(p))
		if distance > reach || c.style.isText() || c.holds && c.style.is("group", "swimlane", "table", "tableRow", "umlFrame") {
			continue
		}
		if c.holds {
			distance = c.box.toBorder(p) + reach/2
		}
		if distance <= reach && distance < least {
			nearest, least = c, distance
		}
	}
	return nearest
}

// isLine reports whether it is no arrow of the flow: a divider, or the line to a note.
func (a *arrow) isLine() bool {
	for _, e := range []end{a.tail, a.head} {
		if e.shape != nil && e.shape.style.isNote() || a.headless && (e.shape == nil && e.on == nil || e.shape != nil && e.shape.style.isText()) {
			return true
		}
	}
	return a.headless && (a.style["dashed"] == "1" || a.tail.shape == a.head.shape || a.tail.touches && a.tail.shape.holds)
}

// followArrows moves each end that is on another arrow to that arrow's own shape.
func followArrows(arrows []*arrow, work *int) {
	for _, a := range arrows {
		for _, e := range []*end{&a.tail, &a.head} {
			if e.shape == nil && e.on == nil {
				e.on = nearestArrow(arrows, boxAt(e.at), reach/2, work, func(other *arrow) bool { return other != a })
				e.touches = e.on != nil
			}
		}
	}
	for _, a := range arrows {
		for hops := 0; hops < drawing.MaxDepth && a.tail.on != nil; hops++ {
			a.tail.shape, a.tail.on = a.tail.on.tail.shape, a.tail.on.tail.on
		}
		for hops := 0; hops < drawing.MaxDepth && a.head.on != nil; hops++ {
			a.head.shape, a.head.on = a.head.on.head.shape, a.head.on.head.on
		}
	}
}

// maxSearch bounds the pieces of line that are measured for one file. Past it, nothing is taken to touch an arrow.
const maxSearch = 20_000_000

// nearestArrow returns the one that passes nearest to a box's centre, if it comes that near to the box.
func nearestArrow(arrows []*arrow, b box, within float64, work *int, fits func(*arrow) bool) (nearest *arrow) {
	least := math.Inf(1)
	for _, a := range arrows {
		if *work += len(a.line); *work > maxSearch {
			return nil
		}
		if distance, at := toLine(b.centre(), a.line); distance < least && b.gap(boxAt(at)) <= within && fits(a) {
			// The line runs on to the centres of its shapes, where nothing is drawn.
			if inside := func(e end) bool { return e.shape != nil && !e.shape.holds && e.shape.box.holds(boxAt(at)) }; !inside(a.tail) && !inside(a.head) {
				nearest, least = a, distance
			}
		}
	}
	return nearest
}

// doubt says which of its ends only touch their shapes.
func (a *arrow) doubt() string {
	var loose []string
	for _, e := range []end{a.tail, a.head} {
		if e.touches {
			loose = append(loose, e.shape.String())
		}
	}
	if loose == nil {
		return ""
	}
	return fmt.Sprintf("%s from %s to %s is not attached to %s, and is taken to belong there since it touches it.",
		a.title(), a.tail.shape, a.head.shape, strings.Join(loose, " or "))
}

func (a *arrow) title() string {
	if a.text == "" {
		return "The arrow"
	}
	return "The arrow " + a.String()
}

// looseDoubt is the sentence for an arrow that lacks a shape at an end.
func (a *arrow) looseDoubt() string {
	switch shape := cmp.Or(a.tail.shape, a.head.shape); shape {
	case nil:
		return a.title() + " joins no shapes, and is left out."
	case a.tail.shape:
		return fmt.Sprintf("%s from %s leads to no shape, and is left out.", a.title(), shape)
	default:
		return fmt.Sprintf("%s to %s comes from no shape, and is left out.", a.title(), shape)
	}
}
