package expr

import (
	"maps"
	"math"
	"slices"
)

// A Range bounds the number that a name stands for.
type Range struct {
	Name     string
	Min, Max Value
}

// Refute reports whether the claims are proved never to hold together, for any arguments within the ranges. They are
// judged at the given memory, where a variable with no value stands for any, or at every memory when it is nil.
// False means only that no proof was found.
//
// It splits cases on the logic, and treats the operands of comparisons as opaque terms. A case is closed when a term
// has no value left between its constant bounds, or two terms have no order left.
func Refute(claims []Claim, ranges []Range, memory []Value) bool {
	p := prover{env: Env{Memory: memory}, cases: 2000}
	if memory == nil {
		p.open = math.MaxUint64
	}
	for i, v := range memory {
		if v.kind == Unknown {
			p.open |= 1 << (i % 64)
		}
	}
	known := facts{}
	for _, r := range ranges {
		known[r.Name] = []bound{{greater | equal, r.Min}, {less | equal, r.Max}}
	}
	var todo *goal
	for _, c := range claims {
		if c.Expr != nil {
			todo = &goal{c.Expr.root, c.Want, todo}
		} else if !c.Want {
			return true
		}
	}
	return p.refute(todo, known)
}

type goal struct {
	n    *node
	want bool
	rest *goal
}

type bound struct {
	r relation
	v Value
}

// facts holds the bounds on each term, by its text.
type facts map[string][]bound

type prover struct {
	env   Env
	cases int
	// open has the bits of the variables that may have any value.
	open uint64
}

func (p *prover) refute(g *goal, known facts) bool {
	if p.cases--; g == nil || p.cases < 0 {
		return false
	}
	n := g.n
	if v, ok := p.value(n); ok {
		return v.Bool() != g.want || p.refute(g.rest, known)
	}
	switch n.op {
	case "!":
		return p.refute(&goal{n.kids[0], !g.want, g.rest}, known)
	case "&&", "||":
		second := &goal{n.kids[1], g.want, g.rest}
		if (n.op == "&&") == g.want {
			return p.refute(&goal{n.kids[0], g.want, second}, known)
		}
		return p.refute(&goal{n.kids[0], g.want, g.rest}, maps.Clone(known)) && p.refute(second, known)
	}
	term, b, whole := p.fact(n, g.want)
	known[term] = append(slices.Clip(known[term]), b)
	return contradictory(known[term], whole) || known.crosses(n, g.want) || p.refute(g.rest, known)
}

// crosses records a comparison of a term with another plus a constant, and reports whether it contradicts an earlier
// one, as t < aim - 1 does t > aim + 1. Rounding can make two such sums equal, but never reverses their order.
func (f facts) crosses(n *node, want bool) bool {
	r := relationOf(n.op)
	if r == 0 || n.kids[0].constant() || n.kids[1].constant() || !n.kids[0].typ.numeric() {
		return false
	} else if !want {
		r ^= anyRelation
	}
	for side, term := range n.kids {
		sum := n.kids[1-side]
		base, by := sum.offset()
		key, next := term.tree.String()+"\x01"+base.tree.String()+sum.typ.String(), bound{r, OfFloat(by)}
		apart := func(upper, lower bound) bool {
			order, strict := Compare(upper.v, lower.v), upper.r&lower.r&equal == 0
			return upper.r&greater == 0 && lower.r&less == 0 && order <= 0 && (strict || order < 0 && term.typ.Kind == Int && sum.typ.Kind == Int)
		}
		if slices.ContainsFunc(f[key], func(b bound) bool { return apart(b, next) || apart(next, b) }) {
			return true
		}
		f[key], r = append(slices.Clip(f[key]), next), r.mirror()
	}
	return false
}

// value computes a node that depends on nothing unknown.
func (p *prover) value(n *node) (Value, bool) {
	if n.params || n.memory&p.open != 0 {
		return Value{}, false
	}
	p.env.fault, p.env.work = nil, 0
	v := n.eval(&p.env)
	return v, p.env.fault == nil
}

// fact turns a condition into a bound on a term, and says whether the term is an int.
func (p *prover) fact(n *node, want bool) (term string, b bound, whole bool) {
	r := relationOf(n.op)
	if r == 0 {
		return n.tree.String(), bound{equal, OfBool(want)}, false
	}
	if !want {
		r ^= anyRelation
	}
	left, right := n.kids[0], n.kids[1]
	if v, ok := p.value(right); ok && comparesExactly(left, v) {
		return left.tree.String(), bound{r, v}, left.typ.Kind == Int
	}
	if v, ok := p.value(left); ok && comparesExactly(right, v) {
		return right.tree.String(), bound{r.mirror(), v}, right.typ.Kind == Int
	}
	x, y := left.tree.String(), right.tree.String()
	if x > y {
		x, y, r = y, x, r.mirror()
	}
	return x + "\x00" + y, bound{r, OfInt(0)}, false
}

// comparesExactly is false for lists and objects, which have no order, and for ints that lose digits when compared with floats.
func comparesExactly(term *node, v Value) bool {
	return v.kind < List && (term.typ.Kind == v.kind || math.Abs(v.Float()) < 1<<53)
}

func contradictory(bounds []bound, whole bool) bool {
	meets := func(v Value) bool {
		return !slices.ContainsFunc(bounds, func(b bound) bool { return !b.r.holds(v, b.v) })
	}
	// If any value meets the bounds, then so does one of the bounds or a neighbour of one.
	for _, b := range bounds {
		var near []Value
		switch x := b.v.Float(); {
		case b.v.kind == Bool:
			near = []Value{OfBool(false), OfBool(true)}
		case b.v.kind == String:
			near = []Value{b.v, OfString(b.v.text() + "\x00"), OfString("")}
		case whole && b.v.kind == Int:
			near = []Value{b.v, OfInt(b.v.bits - 1), OfInt(b.v.bits + 1)}
		case whole:
			near = []Value{OfInt(int64(x) - 1), OfInt(int64(x)), OfInt(int64(x) + 1)}
		default:
			near = []Value{b.v, OfFloat(math.Nextafter(x, math.Inf(-1))), OfFloat(math.Nextafter(x, math.Inf(1)))}
		}
		if slices.ContainsFunc(near, meets) {
			return false
		}
	}
	return true
}
