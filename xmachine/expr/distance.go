package expr

import "math"

// equalityWeight makes an equation count for more than an inequality. In a == 5 && b > a, moving a towards 5 then
// gains more than it loses, where equal weights would leave the search on a plateau.
const equalityWeight = 4

// Distance is the branch distance: 0 exactly when the claim holds without a fault, and otherwise a measure of how far
// the values are from making it hold. && adds the distances of its sides, and || takes the lesser.
func (c Claim) Distance(e *Env) float64 {
	if c.Holds(e) {
		return 0
	} else if c.Expr == nil {
		return 1
	}
	e.work = 0
	if d := c.Expr.root.distance(e, c.Want); d > 0 {
		return min(d, math.MaxFloat64)
	}
	return 1
}

func step(holds bool) float64 {
	if holds {
		return 0
	}
	return 1
}

func (n *node) distance(e *Env, want bool) float64 {
	switch n.op {
	case "!":
		return n.kids[0].distance(e, !want)
	case "&&", "||":
		a, b := n.kids[0].distance(e, want), n.kids[1].distance(e, want)
		if (n.op == "&&") == want {
			return a + b
		}
		return min(a, b)
	case "fails":
		nearest := 0.0
		for i, divisor := range n.kids[1:] {
			if size := math.Abs(divisor.eval(e).Float()); i == 0 || size < nearest {
				nearest = size
			}
		}
		return 1 + nearest
	case "?":
		test := n.kids[0]
		return min(test.distance(e, true)+n.kids[1].distance(e, want), test.distance(e, false)+n.kids[2].distance(e, want))
	}
	e.fault = nil
	r := relationOf(n.op)
	if r == 0 && (n.op != "in" || !want) {
		v := n.eval(e)
		return step(e.fault == nil && v.Bool() == want)
	}
	a, b := n.kids[0].eval(e), n.kids[1].eval(e)
	if !e.spend(n.tree.Location(), a.Size()+b.Size()) {
		return 1
	}
	if n.op == "in" {
		nearest := math.MaxFloat32
		for _, item := range b.items() {
			nearest = min(nearest, equal.distance(a, item))
		}
		return nearest
	}
	if !want {
		r ^= anyRelation
	}
	return r.distance(a, b)
}

func (r relation) distance(a, b Value) float64 {
	if r.holds(a, b) {
		return 0
	}
	var gap float64
	switch {
	case a.kind == Int && b.kind == Int:
		gap = float64(uint64(max(a.bits, b.bits) - min(a.bits, b.bits)))
	case a.kind == Int || a.kind == Float:
		gap = math.Abs(a.Float() - b.Float())
	default:
		gap = math.Abs(float64(a.Size()-b.Size())) + mismatches(a, b)
	}
	if r == equal {
		gap *= equalityWeight
	}
	return gap + 1
}

// mismatches adds up how much two strings or lists differ at the positions that both have.
func mismatches(a, b Value) float64 {
	total := 0.0
	for i := range min(len(a.text()), len(b.text())) {
		total += step(a.text()[i] == b.text()[i])
	}
	for i := range min(len(a.items()), len(b.items())) {
		d := equal.distance(a.items()[i], b.items()[i])
		total += 1 - 1/(1+d)
	}
	return total
}
