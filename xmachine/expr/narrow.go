package expr

import (
	"math"
	"slices"
)

// Narrow returns a box around the part of b in which the claims hold, and false if there is no such part.
func (b Box) Narrow(claims ...Claim) (Box, bool) {
	b = b.ask().clone()
	for _, c := range claims {
		if c.Expr == nil && !c.Want || c.Expr != nil && !b.assume(c.Expr.root, c.Want) {
			return b, false
		}
	}
	return b, true
}

// assume narrows the box in place, and reports whether anything is left.
func (b *Box) assume(n *node, want bool) bool {
	switch r := relationOf(n.op); {
	case n.constant():
		return n.eval(new(Env)).Bool() == want
	case b.tired():
		return true
	case n.op == "!":
		return b.assume(n.kids[0], !want)
	case n.op == "&&" && want, n.op == "||" && !want:
		return b.assume(n.kids[0], want) && b.assume(n.kids[1], want)
	case n.op == "&&", n.op == "||":
		return b.assumeEither(n.kids[0], n.kids[1], want)
	case r != 0 && want:
		return b.relate(n.kids[0], r, n.kids[1])
	case r != 0:
		return b.relate(n.kids[0], r^anyRelation, n.kids[1])
	case n.op == "has" && want:
		b.present = append(b.present, n)
		return b.confine(n.kids[1], Interval{1, math.Inf(1)})
	case n.op == "in" && want:
		return b.confine(n.kids[1], Interval{1, math.Inf(1)})
	}
	return b.confine(n, Around(OfBool(want)))
}

func (b *Box) assumeEither(x, y *node, want bool) bool {
	first, one := b.given(x, want)
	second, other := b.given(y, want)
	switch {
	case one && other:
		for i := range b.Memory {
			b.Memory[i] = first.Memory[i].Union(second.Memory[i])
		}
		for i := range b.Args {
			b.Args[i] = first.Args[i].Union(second.Args[i])
		}
	case one:
		*b = first
	case other:
		*b = second
	default:
		return false
	}
	return true
}

func (b *Box) relate(x *node, r relation, y *node) bool {
	if x.typ.sized() || x.typ.Kind == Unknown || y.typ.Kind == Unknown {
		// Only lengths are known, and equal values have equal ones.
		return r != equal || b.confine(x, b.interval(y)) && b.confine(y, b.interval(x))
	}
	return b.bound(x, r, y) && b.bound(y, r.mirror(), x)
}

// bound narrows x to the values that stand in the relation to some value of y.
func (b *Box) bound(x *node, r relation, y *node) bool {
	if r&less == 0 && b.cell(x) != nil && b.cell(y) != nil && x.typ == y.typ {
		b.ordered = append(b.ordered, [2]*node{x, y})
	}
	return b.confine(x, b.interval(x).related(r, b.interval(y)))
}

// related returns the part of an interval that stands in a relation to some part of another. It may be empty.
func (a Interval) related(r relation, other Interval) Interval {
	to := a
	if r&less == 0 {
		to.Low = max(to.Low, other.Low)
	}
	if r&greater == 0 {
		to.High = min(to.High, other.High)
	}
	if single := other.Low == other.High; r&equal == 0 {
		if to.Low == other.Low && (single || r == greater) {
			to.Low = math.Nextafter(to.Low, math.Inf(1))
		}
		if to.High == other.High && (single || r == less) {
			to.High = math.Nextafter(to.High, math.Inf(-1))
		}
	}
	return between(to.Low, to.High)
}

// confine narrows a node to an interval, and so the name that it reads, if it is that name plus or minus an int.
func (b *Box) confine(n *node, to Interval) bool {
	now := b.interval(n)
	if to = (Interval{max(to.Low, now.Low), min(to.High, now.High)}); n.typ.Kind != Float && n.typ.Kind != Unknown {
		to = Interval{math.Ceil(to.Low), math.Floor(to.High)}
	}
	if to.Low > to.High {
		return false
	}
	if cell := b.cell(n); cell != nil {
		*cell = to
	} else if base, by := n.offset(); base != n && n.typ.Kind == Int {
		return b.confine(base, between(to.Low-by, to.High-by))
	}
	return true
}

// offset splits a node into a term and a constant of modest size that is added to it.
func (n *node) offset() (*node, float64) {
	if n.op != "+" && n.op != "-" || n.constant() || !n.kids[1].constant() {
		return n, 0
	}
	by := n.kids[1].eval(new(Env)).Float()
	if math.Abs(by) > exactFloats {
		return n, 0
	} else if n.op == "-" {
		by = -by
	}
	return n.kids[0], by
}

// Safe reports whether x is proved, within a box, neither to divide by zero nor to pick an item that is not there.
func (x *Expr) Safe(b Box) bool { return b.ask().safe(x.root) }

func (b Box) safe(n *node) bool {
	given := func(want bool, then *node) bool {
		within, possible := b.given(n.kids[0], want)
		return !possible || within.safe(then)
	}
	switch {
	case n.op == "predicate":
		return !(&Expr{root: n.kids[0]}).Partial()
	case n.constant():
		return true
	case b.tired():
		return false
	case n.op == "[k]":
		return b.contains(n.kids[0], n.kids[1]) && b.safe(n.kids[0]) && b.safe(n.kids[1])
	case n.op == "&&" || n.op == "||":
		return b.safe(n.kids[0]) && given(n.op == "&&", n.kids[1])
	case n.op == "?":
		return b.safe(n.kids[0]) && given(true, n.kids[1]) && given(false, n.kids[2])
	case n.divides() && b.interval(n.kids[1]).holds(0):
		return false
	case n.picks():
		index, items := Interval{}, b.interval(n.kids[0]).Low
		if len(n.kids) == 2 {
			index = b.interval(n.kids[1])
		}
		if index.High >= items || index.Low < -items {
			return false
		}
	}
	return !slices.ContainsFunc(n.kids, func(kid *node) bool { return !b.safe(kid) })
}
