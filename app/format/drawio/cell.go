package drawio

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/internal/drawing"
	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/esg"
)

// A cell is a shape, an arrow or a layer, as the file has it.
type cell struct {
	id, text, notes string
	// link is the id of the page that a click on it opens.
	link     string
	style    style
	element  *xmltree.Element
	geometry *xmltree.Element
	parent   *cell
	// box is on the page, and not relative to the parent.
	box box

	// holder is the shape that this one is in, whether the file says so or it only lies there.
	holder *cell
	// holds is set if a shape other than a text lies in it.
	holds bool
	// arrives and leaves count its arrows, and joins is set if it or a shape in it has any.
	arrives, leaves int
	joins           bool
	node            *drawing.Node
}

func (c *cell) is(flag string) bool { return c != nil && c.element.Attr(flag) == "1" }

func (c *cell) String() string {
	if c.text == "" {
		return "a shape without text"
	}
	return fmt.Sprintf("%.80q", names.OneLine(c.text))
}

// A style has a cell's settings. A bare name, such as "ellipse", is under itself with no value.
type style map[string]string

func parseStyle(text string) style {
	s := style{}
	for part := range strings.SplitSeq(text, ";") {
		// No real style has more than some dozens.
		if key, value, _ := strings.Cut(part, "="); len(s) < 100 {
			s[key] = value
		}
	}
	return s
}

// is reports whether the shape is one of these, in whatever library.
func (s style) is(shapes ...string) bool {
	own := s["shape"][strings.LastIndexByte(s["shape"], '.')+1:]
	return slices.ContainsFunc(shapes, func(shape string) bool {
		value, named := s[shape]
		return own == shape || named && value == ""
	})
}

func (s style) number(key string) (float64, bool) {
	x, err := strconv.ParseFloat(s[key], 64)
	return x, err == nil && x >= 0 && x <= 1
}

func (s style) isText() bool {
	return s.is("text", "edgeLabel") || s["shape"] == "" && s["strokeColor"] == "none" && s["fillColor"] == "none"
}

func (s style) isNote() bool {
	return s.is("note", "note2", "callout", "annotation_1", "annotation_2", "curlyBracket", "textAnnotation")
}

func (s style) isDiamond() bool {
	return s.is("rhombus", "decision", "gateway", "gateway2") || s["perimeter"] == "rhombusPerimeter"
}

func (s style) isCircle() bool {
	return s.is("ellipse", "doubleEllipse", "start_1", "start_2", "on-page_reference", "startState", "endState", "waypoint", "or", "summing_function") ||
		s["perimeter"] == "ellipsePerimeter"
}

var placeholder = regexp.MustCompile(`%[^%\s]+%`)

// newCell reads an mxCell, or the object with properties that wraps one.
func newCell(e *xmltree.Element) *cell {
	c := &cell{id: e.Attr("id"), element: cmp.Or(e.First("mxCell"), e)}
	c.style, c.geometry = parseStyle(c.element.Attr("style")), c.element.First("mxGeometry")
	label := cmp.Or(e.Attr("label"), c.element.Attr("value"))
	if e.Attr("placeholders") == "1" && len(label) < 1000 {
		label = placeholder.ReplaceAllStringFunc(label, func(name string) string {
			return fmt.Sprintf("%.200s", cmp.Or(e.Attr(strings.Trim(name, "%")), name))
		})
	}
	if c.text = drawing.Lines(label); c.style["html"] == "1" {
		c.text = drawing.Text(label)
	}
	for name, value := range e.Attrs() {
		page, toPage := strings.CutPrefix(value, "data:page/id,")
		switch {
		case e == c.element || value == "" || name == "id" || name == "label" || name == "placeholders":
		case name == "link" && toPage:
			c.link = page
		default:
			drawing.AddNote(&c.notes, name+": "+value)
		}
	}
	return c
}

// cells returns a page's visible shapes and arrows, in their order and with their places.
func (r *reader) cells(model *xmltree.Element) (shapes, arrows []*cell, byID map[string]*cell, err error) {
	var all []*cell
	byID = map[string]*cell{}
	for _, e := range cmp.Or(model.First("root"), &xmltree.Element{}).Children {
		c := newCell(e)
		if c.is("edge") {
			err = r.budget.Count(0, 1)
		} else {
			err = r.budget.Count(1, 0)
		}
		if err != nil {
			return nil, nil, nil, err
		}
		if all = append(all, c); c.id != "" {
			byID[c.id] = cmp.Or(byID[c.id], c)
		}
	}
	for _, c := range all {
		c.parent = byID[c.element.Attr("parent")]
	}
	for _, c := range all {
		hidden, err := c.locate()
		switch {
		case err != nil:
			return nil, nil, nil, err
		case hidden:
			if delete(byID, c.id); c.is("vertex") && c.text != "" {
				r.report.Add("hidden shapes are left out, with their arrows", c.String())
			}
		case c.is("edge"):
			arrows = append(arrows, c)
		case c.is("vertex") && c.parent.is("edge"):
			c.parent.text = strings.TrimSpace(c.parent.text + "\n" + c.text)
		case c.is("vertex"):
			shapes = append(shapes, c)
		}
	}
	return shapes, arrows, byID, nil
}

// locate works out the box. An arrow's is only the corner from which its points are counted.
func (c *cell) locate() (hidden bool, err error) {
	depth := 0
	for at := c; at != nil; at = at.parent {
		// The root and a layer lie around every shape.
		if depth++; depth > drawing.MaxDepth+3 {
			return false, drawing.ErrTooDeep
		}
		if hidden = hidden || at.element.Attr("visible") == "0"; !at.is("vertex") {
			continue
		}
		corner := point(at.geometry)
		if at.geometry.Attr("relative") == "1" && at.parent != nil {
			corner = esg.Point{X: corner.X * at.parent.geometry.Number("width"), Y: corner.Y * at.parent.geometry.Number("height")}
		}
		c.box.x, c.box.y = c.box.x+corner.X, c.box.y+corner.Y
	}
	c.box.width, c.box.height = c.geometry.Number("width"), c.geometry.Number("height")
	return hidden, nil
}

func point(e *xmltree.Element) esg.Point { return esg.Point{X: e.Number("x"), Y: e.Number("y")} }

// findHolders puts each shape into the smallest that it lies in, or else into its parent.
func findHolders(shapes []*cell) {
	bySize := slices.SortedStableFunc(slices.Values(shapes), func(a, b *cell) int { return cmp.Compare(a.box.area(), b.box.area()) })
	for i, c := range bySize {
		if c.parent.is("vertex") && !c.parent.parent.is("edge") {
			c.holder = c.parent
		}
		// Only a sibling counts, so that no shape comes to hold itself.
		for _, other := range bySize[i+1:] {
			if other.parent == c.parent && other.box.area() > c.box.area() && other.box.holds(c.box) && !other.style.isText() && !other.style.isNote() {
				c.holder = other
				break
			}
		}
		if c.holder != nil && !c.style.isText() {
			c.holder.holds = true
		}
	}
}
