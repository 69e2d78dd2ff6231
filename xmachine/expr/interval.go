package expr

import (
	"math"
	"slices"
)

// An Interval holds a number, a bool as 0 or 1, or the length of any other value. Both ends are included.
type Interval struct{ Low, High float64 }

var unbounded = Interval{math.Inf(-1), math.Inf(1)}

// exactFloats bounds the ints that a float holds exactly.
const exactFloats = 1<<53 - 1

// between returns an interval that stays true where ints lose digits, by giving up its far ends.
func between(low, high float64) Interval {
	if low < -exactFloats {
		low = math.Inf(-1)
	}
	if high > exactFloats {
		high = math.Inf(1)
	}
	return Interval{min(low, exactFloats), max(high, -exactFloats)}
}

// Around returns the least interval that holds the values, of which there is at least one.
func Around(values ...Value) Interval {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		x := v.Float()
		if v.ref != nil {
			x = float64(length(v))
		}
		low, high = min(low, x), max(high, x)
	}
	return between(low, high)
}

// Union returns the least interval that holds both.
func (a Interval) Union(b Interval) Interval { return Interval{min(a.Low, b.Low), max(a.High, b.High)} }

func (a Interval) holds(x float64) bool { return a.Low <= x && x <= a.High }

// A Box has an interval for each variable and each parameter, and stands for every memory and call within them.
type Box struct {
	Memory, Args []Interval
	// ordered lists pairs of names of which the first is no less than the second.
	ordered [][2]*node
	// present lists the conditions key in map that hold.
	present []*node
	// left is the work that one question may still take. Choices nested in conditions would take exponential time.
	left *int
}

// ask returns the box with the work allowed for one question.
func (b Box) ask() Box {
	b.left = new(20_000)
	return b
}

// tired charges for a node, and reports whether the answer must now be the one that claims nothing.
func (b Box) tired() bool {
	*b.left--
	return *b.left < 0
}

func (b Box) clone() Box {
	*b.left -= len(b.Memory) / 64
	return Box{slices.Clone(b.Memory), slices.Clone(b.Args), slices.Clip(b.ordered), slices.Clip(b.present), b.left}
}

// given returns the part of the box in which a condition has a value, and false if there is none.
func (b Box) given(n *node, want bool) (Box, bool) {
	b = b.clone()
	possible := b.assume(n, want)
	return b, possible
}

// Interval bounds the value of x within a box, wherever x does not fail.
func (x *Expr) Interval(b Box) Interval { return b.ask().interval(x.root) }

func (b Box) interval(n *node) Interval {
	switch {
	case n.constant():
		return Around(n.eval(new(Env)))
	case b.cell(n) != nil:
		return *b.cell(n)
	case b.tired():
		return unbounded
	case n.op == "?":
		yes, may := b.given(n.kids[0], true)
		no, mayNot := b.given(n.kids[0], false)
		if may && mayNot {
			return yes.interval(n.kids[1]).Union(no.interval(n.kids[2]))
		} else if may {
			return yes.interval(n.kids[1])
		}
		return b.interval(n.kids[2])
	case n.typ.Kind == Bool:
		return Interval{0, 1}
	case n.typ.sized():
		return b.length(n)
	}
	return b.number(n)
}

// cell returns the box's own interval for a name, or for the length of one, and otherwise nil.
func (b Box) cell(n *node) *Interval {
	switch n.op {
	case "variable":
		return &b.Memory[n.slot]
	case "parameter":
		return &b.Args[n.slot]
	case "len":
		return b.cell(n.kids[0])
	}
	return nil
}

func (b Box) length(n *node) Interval {
	switch n.op {
	case "[:]", "filter":
		return Interval{0, b.lengthOf(n.kids[0]).High}
	case "keys", "values", "map":
		return b.lengthOf(n.kids[0])
	case "[]", "{}":
		return Interval{float64(len(n.kids)), float64(len(n.kids))}
	case "put":
		size := b.lengthOf(n.kids[0])
		if !b.contains(n.kids[0], n.kids[1]) {
			size.High++
		}
		return between(max(size.Low, 1), size.High)
	case "remove":
		size := b.lengthOf(n.kids[0])
		return between(max(size.Low-1, 0), size.High)
	case "concat", "append":
		var sum Interval
		for i, kid := range n.kids {
			part := Interval{1, 1}
			if i == 0 || n.op == "concat" {
				part = b.lengthOf(kid)
			}
			sum = between(sum.Low+part.Low, sum.High+part.High)
		}
		return sum
	}
	return Interval{0, math.Inf(1)}
}

func (b Box) lengthOf(n *node) Interval {
	if n.typ.Kind == Unknown {
		return Interval{0, maxSize}
	}
	return b.interval(n)
}

// contains reports whether a map is known to have a key.
func (b Box) contains(object, key *node) bool {
	return slices.ContainsFunc(b.present, func(has *node) bool {
		return has.kids[0].tree.String() == key.tree.String() && has.kids[1].tree.String() == object.tree.String()
	})
}

func (b Box) number(n *node) Interval {
	if n.op == "count" {
		return Interval{0, b.lengthOf(n.kids[0]).High}
	} else if len(n.kids) == 0 || n.op != "len" && !n.kids[0].typ.numeric() {
		return unbounded
	}
	span := n.bounds(func(i int) Interval { return b.interval(n.kids[i]) })
	if n.op == "-" && slices.ContainsFunc(b.ordered, func(p [2]*node) bool { return b.cell(p[0]) == b.cell(n.kids[0]) && b.cell(p[1]) == b.cell(n.kids[1]) }) {
		return Interval{max(0, span.Low), max(0, span.High)}
	}
	return span
}

// bounds works out the interval of an operation from those of its operands. It relies on rounding never reversing an
// order, so that the ends can be computed as the values are.
func (n *node) bounds(operand func(int) Interval) Interval {
	x := operand(0)
	switch n.op {
	case "len", "float":
		return x
	case "int", "floor", "ceil", "round":
		return between(math.Floor(x.Low), math.Ceil(x.High))
	case "abs":
		return Interval{max(0, x.Low, -x.High), max(x.High, -x.Low)}
	}
	if len(n.kids) != 2 {
		return unbounded
	}
	switch y := operand(1); n.op {
	case "+":
		return between(x.Low+y.Low, x.High+y.High)
	case "-":
		return between(x.Low-y.High, x.High-y.Low)
	case "*":
		return corners(x, y, func(p, q float64) float64 { return p * q })
	case "/":
		if !y.holds(0) {
			return corners(x, y, func(p, q float64) float64 { return p / q })
		}
	case "%":
		most := max(y.High, -y.Low, 1) - 1
		return between(max(min(x.Low, 0), -most), min(max(x.High, 0), most))
	case "min":
		return Interval{min(x.Low, y.Low), min(x.High, y.High)}
	case "max":
		return Interval{max(x.Low, y.Low), max(x.High, y.High)}
	}
	return unbounded
}

// corners bounds an operation that is extreme where its operands are.
func corners(x, y Interval, op func(p, q float64) float64) Interval {
	ends := []float64{op(x.Low, y.Low), op(x.Low, y.High), op(x.High, y.Low), op(x.High, y.High)}
	for i, end := range ends {
		// Zero times infinity, or a ratio of two: the neighbouring corners have what else it could be.
		if math.IsNaN(end) {
			ends[i] = 0
		}
	}
	return between(slices.Min(ends), slices.Max(ends))
}
