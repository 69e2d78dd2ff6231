package board

import "eventour/app/diagram"

// A wiring carries the loose end of an edge to a node: the head of a new edge, or either end of an old one.
type wiring struct {
	*Board
	fixed int  // the node at the other end
	head  bool // whether the loose end is the head
	edge  int  // -1 for a new edge
	lift  *diagram.Lift

	over   int // the node that the end would join, or -1
	loose  point
	ghost  bool // whether letting go would add a node
	guides [][2]point
}

func (b *Board) newConnecting(from int) *wiring {
	return &wiring{Board: b, fixed: from, head: true, edge: -1, over: -1}
}

func (b *Board) newReattaching(edge int, head bool) *wiring {
	w := &wiring{Board: b, head: head, edge: edge, lift: b.figure.HideEdge(edge)}
	if w.fixed, w.over = b.ends(edge); !head {
		w.fixed, w.over = w.over, w.fixed
	}
	return w
}

// BeginConnect starts an edge at the selected node, for keys or a click to finish.
func (b *Board) BeginConnect() {
	from := b.chosenNode()
	if from < 0 || b.readOnly || b.node(from).Shape == diagram.Exit {
		return
	}
	w := b.newConnecting(from)
	if w.loose = b.beside(from, sides[0], 50); w.accepts(from) {
		w.over = from
	}
	b.gesture = w
	b.keepInView(b.figure.Box(from))
}

// BeginReattach picks up the head of the selected edge, or else its tail, for keys or a click to put down.
func (b *Board) BeginReattach(head bool) {
	if edge, _, ok := b.chosenEdge(); ok && !b.readOnly {
		b.gesture = b.newReattaching(edge, head)
	}
}

// accepts reports whether the loose end can join a node: nothing leads into an entry or out of an exit.
func (w *wiring) accepts(node int) bool {
	if w.head {
		return w.node(node).Shape != diagram.Entry
	}
	return w.node(node).Shape != diagram.Exit
}

func (w *wiring) move(to point, held Modifiers) {
	w.loose, w.guides = w.view.ToDiagram(to), nil
	w.over = w.figure.NodeAt(w.loose, handleReach/w.view.Zoom)
	if w.over < 0 && w.figure.Box(w.fixed).Grow((handleGap+handleReach)/w.view.Zoom).Contains(w.loose) {
		w.over = w.fixed
	}
	if w.ghost = w.over < 0 && w.edge < 0 && w.on.Add != nil; w.ghost {
		w.loose, w.guides = w.snap(w.loose, nil, held)
	}
	if w.over >= 0 && !w.accepts(w.over) {
		w.over = -1
	}
}

// step takes the loose end to the node that next gives for the present one.
func (w *wiring) step(next way) {
	from := w.over
	if from < 0 {
		from = w.fixed
	}
	if n := next(from, w.accepts); n >= 0 {
		w.over, w.ghost, w.guides = n, false, nil
		w.keepInView(w.figure.Box(n))
	}
}

func (w *wiring) joined() (from, to int) {
	if w.head {
		return w.fixed, w.over
	}
	return w.over, w.fixed
}

func (w *wiring) finish() {
	if w.ghost {
		w.beginAdd(w.loose, w.node(w.fixed).ID)
	}
	if w.over < 0 {
		return
	}
	tail, head := w.joined()
	from, to := w.node(tail).ID, w.node(head).ID
	if w.edge < 0 {
		if w.on.Connect != nil {
			w.on.Connect(from, to)
		}
	} else if e := w.scene().Edges[w.edge]; w.on.Reattach != nil && (e.From != from || e.To != to) {
		w.on.Reattach(w.edge, from, to)
	}
}

func (w *wiring) show(a *diagram.Aids) {
	from, to := w.joined()
	a.Wire, a.Lift, a.Guides = &diagram.Wire{From: from, To: to, At: w.loose, Ghost: w.ghost}, w.lift, w.guides
	if w.over >= 0 {
		a.Ringed = []int{w.over}
	}
	if w.pressed == nil {
		a.Prompt = "Choose where it goes with the arrows and Enter, or click there. Esc cancels."
	}
}
