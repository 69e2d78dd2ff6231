package dot

import (
	"slices"
	"strings"

	"github.com/awalterschulze/gographviz/ast"

	"eventour/app/internal/names"
)

// meaningful lists the attributes that are read. The others only style the picture.
// The last is what [Write] adds so that nothing is lost.
var meaningful = []string{"label", "xlabel", "taillabel", "headlabel", "tooltip", "comment", "URL", "href",
	"pos", "shape", "style", "color", "dir", "arrowhead", "arrowtail", "key", "eventour"}

type attr struct {
	name  string
	value ast.ID
}

// attrs hold each name once. They are shared between nodes and edges, so they never change in place.
type attrs []attr

// with returns a with the values of b in place of its own.
func (a attrs) with(b attrs) attrs {
	if len(b) == 0 {
		return a
	}
	merged := make(attrs, 0, len(a)+len(b))
	for _, old := range a {
		if b.raw(old.name) == "" {
			merged = append(merged, old)
		}
	}
	return append(merged, b...)
}

// raw returns a value as it is written, with its quotes, or "" when it is not set.
func (a attrs) raw(name string) ast.ID {
	for _, attr := range a {
		if attr.name == name {
			return attr.value
		}
	}
	return ""
}

func (a attrs) get(name string) string { return plain(a.raw(name)) }

// notes returns the texts that go with a graph, node or edge besides its label.
func (a attrs) notes(e escapes) string {
	return names.Paragraphs(e.draw(a.raw("xlabel")), e.draw(a.raw("taillabel")), e.draw(a.raw("headlabel")),
		a.get("tooltip"), a.get("comment"), a.get("URL"), a.get("href"))
}

func (a attrs) invisible() bool {
	styles := strings.FieldsFunc(a.get("style"), func(r rune) bool { return r == ',' || r == ' ' })
	return slices.Contains(styles, "invis") || slices.Contains(styles, "invisible")
}

// arrowheads reports which ends of an edge Graphviz draws an arrowhead at.
func (a attrs) arrowheads() (atHead, atTail bool) {
	dir := a.get("dir")
	drawn := func(name string) bool {
		shapes := a.get(name) // such as "vee", or "nonenormal" for an arrow after a gap
		return shapes == "" || strings.ReplaceAll(shapes, "none", "") != ""
	}
	return dir != "back" && dir != "none" && drawn("arrowhead"), (dir == "back" || dir == "both") && drawn("arrowtail")
}
