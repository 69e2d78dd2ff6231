package board

import (
	"math"
	"slices"

	"eventour/app/diagram"
)

// A Key is a key that types no character.
type Key uint8

// The keys. The arrows come in the order of sides.
const (
	KeyRight Key = iota
	KeyDown
	KeyLeft
	KeyUp
	KeyEnter
	KeyEscape
	KeyDelete
	KeyInsert
	KeyPageDown
	KeyPageUp
	KeyF2
	KeyF10
)

// Key handles a key, and reports whether it means anything here with those modifiers.
func (b *Board) Key(key Key, held Modifiers) bool {
	b.fitted = false
	w, wiring := b.gesture.(*wiring)
	switch plain := !held.Ctrl && !held.Alt; {
	case key == KeyEscape:
		if !b.Cancel() {
			b.choose(diagram.Selection{})
		}
	case key <= KeyUp && b.space:
		b.pan(sides[key].Mul(-80))
	case wiring && key <= KeyUp:
		w.step(b.towards(sides[key]))
	case wiring && (key == KeyPageDown || key == KeyPageUp):
		w.step(b.inTurn(key == KeyPageDown))
	case wiring && key == KeyEnter:
		b.finish()
	case b.gesture != nil:
	case key <= KeyUp:
		return b.arrow(key, held)
	case key == KeyEnter && held.Ctrl:
		b.open()
	case !plain:
		return false
	case key == KeyEnter || key == KeyF2:
		b.BeginRename()
	case key == KeyDelete:
		b.DeleteSelection()
	case key == KeyInsert:
		b.BeginAdd()
	case key == KeyPageDown || key == KeyPageUp:
		b.visit(b.inTurn(key == KeyPageDown), false)
	case key == KeyF10 && held.Shift:
		b.menu()
	default:
		return false
	}
	return true
}

func (b *Board) arrow(key Key, held Modifiers) bool {
	switch direction := sides[key]; {
	case held == Modifiers{}:
		b.visit(b.towards(direction), false)
	case held == Modifiers{Shift: true}:
		b.shift(direction)
	case held == Modifiers{Ctrl: true}:
		b.AddConnected(direction)
	case held == Modifiers{Alt: true, Shift: true}:
		b.visit(b.towards(direction), true)
	case held == Modifiers{Alt: true} && key == KeyDown:
		b.open()
	case held == Modifiers{Alt: true} && key == KeyUp && b.on.Leave != nil:
		b.on.Leave()
	default:
		return false
	}
	return true
}

// Rune handles a typed character. Shift is taken from held and not from the letter's case, because of Caps Lock.
func (b *Board) Rune(r rune, held Modifiers) {
	switch r {
	case '+', '=':
		b.ZoomBy(ZoomStep)
	case '-', '_':
		b.ZoomBy(1 / ZoomStep)
	case '0':
		b.SetZoom(1)
	case 'o', 'O':
		b.ToggleOverview()
	}
	if b.gesture != nil {
		return
	}
	switch r {
	case 'n', 'N':
		b.BeginAdd()
	case 'c', 'C':
		b.BeginConnect()
	case 'h', 'H':
		b.BeginReattach(true)
	case 't', 'T':
		b.BeginReattach(false)
	case 'l', 'L':
		if n := b.chosenNode(); n >= 0 && !b.readOnly && !b.node(n).Shape.Terminal() && b.on.Connect != nil {
			b.on.Connect(b.node(n).ID, b.node(n).ID)
		}
	case 's', 'S':
		if edge, _, ok := b.chosenEdge(); ok {
			b.setBend(edge, 0)
		}
	case 'a', 'A':
		b.nextEdge(!held.Shift)
	case 'm', 'M':
		b.menu()
	}
}

func (b *Board) open() {
	if n := b.chosenNode(); n >= 0 && b.node(n).Shape == diagram.Compound && b.on.Open != nil {
		b.on.Open(b.node(n).ID)
	}
}

// menu asks for the context menu at the selection, or else in a free place.
func (b *Board) menu() {
	at := b.figure.FreePlace(b.view.Visible().Centre())
	if _, course, ok := b.chosenEdge(); ok {
		at = course.Label
	} else if n := b.chosenNode(); n >= 0 {
		at = b.node(n).At
	}
	if b.on.Menu != nil {
		b.keepInView(diagram.Rect{Min: at, Max: at})
		b.on.Menu(at.Round(), b.view.ToScreen(at))
	}
}

// A way gives the node that follows another, among those accepted, or -1.
type way = func(from int, accepts func(int) bool) int

// towards is the way to the nearest node in a direction, where straying sideways counts extra.
func (b *Board) towards(direction point) way {
	return func(from int, accepts func(int) bool) int {
		best, least := -1, math.Inf(1)
		for i, n := range b.scene().Nodes {
			d := n.At.Sub(b.node(from).At)
			ahead, aside := d.Dot(direction), math.Abs(d.Dot(direction.Left()))
			if cost := (ahead + 2*aside) * (1 + aside/(ahead+aside)); ahead > 1 && cost < least && accepts(i) {
				best, least = i, cost
			}
		}
		return best
	}
}

// inTurn is the way through all nodes in the scene's order, which reaches even one that lies under another.
func (b *Board) inTurn(forwards bool) way {
	return func(from int, accepts func(int) bool) int {
		for range b.scene().Nodes {
			if from = turn(from, len(b.scene().Nodes), forwards); accepts(from) {
				return from
			}
		}
		return -1
	}
}

// turn returns the index after or before i in a ring of n. From -1 it gives the first or the last.
func turn(i, n int, forwards bool) int {
	if forwards {
		return (i + 1) % n
	}
	return (max(i, 0) + n - 1) % n
}

// visit selects the next node on a way, or adds it to the selection. With no node selected, it starts afresh.
func (b *Board) visit(next way, adding bool) {
	n := b.chosenNode()
	if n >= 0 {
		n = next(n, func(i int) bool { return b.figure.Find(b.node(i).ID) == i })
	} else {
		n = b.start()
	}
	if n < 0 {
		return
	}
	s, id := diagram.Selection{}, b.node(n).ID
	if adding {
		s = b.Selection()
	}
	s.Nodes = append(slices.DeleteFunc(s.Nodes, func(other string) bool { return other == id }), id)
	b.keepInView(b.figure.Box(n))
	b.choose(s)
}

// start returns the node at which keys begin: in view the cursor, or else the entry or initial state, or else the
// node nearest the middle.
func (b *Board) start() int {
	visible := b.view.Visible()
	if n := b.figure.Find(b.cursor); n >= 0 && (visible.Contains(b.node(n).At) || len(b.selection.Edges) > 0) {
		return n
	}
	best, least := -1, math.Inf(1)
	for i, n := range b.scene().Nodes {
		if isStart(n) && visible.Contains(n.At) {
			return i
		}
		if d := n.At.Sub(visible.Centre()).Len(); d < least {
			best, least = i, d
		}
	}
	return best
}

// nextEdge selects the next edge of the cursor's node: first those that leave it, then those that arrive.
func (b *Board) nextEdge(forwards bool) {
	edge, _, _ := b.chosenEdge()
	if all := b.scene().Edges; edge >= 0 && all[edge].From != b.cursor && all[edge].To != b.cursor {
		b.cursor = all[edge].From
	}
	var leaving, arriving []int
	for i, e := range b.scene().Edges {
		if e.From == b.cursor {
			leaving = append(leaving, i)
		} else if e.To == b.cursor {
			arriving = append(arriving, i)
		}
	}
	if edges := append(leaving, arriving...); len(edges) > 0 {
		edge = edges[turn(slices.Index(edges, edge), len(edges), forwards)]
		if course, ok := b.figure.Course(edge); ok {
			b.keepInView(fieldAround(course.Label))
		}
		b.choose(oneEdge(edge))
	}
}

func isStart(n diagram.Node) bool { return n.Shape == diagram.Entry || n.Shape == diagram.InitialState }
