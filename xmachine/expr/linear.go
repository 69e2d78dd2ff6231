package expr

import (
	"math"
	"slices"
)

// A term is a multiple of a part of an expression that is no sum.
type term struct {
	n      *node
	factor float64
}

// addTerms adds a multiple of an int expression to a sum, in which terms that are written alike are one.
func addTerms(sum []term, n *node, factor float64) []term {
	if n.typ.Kind == Int && !n.constant() && (n.op == "+" || n.op == "-") {
		sum = addTerms(sum, n.kids[0], factor)
		if n.op == "-" {
			factor = -factor
		}
		return addTerms(sum, n.kids[1], factor)
	}
	i := slices.IndexFunc(sum, func(t term) bool {
		return !n.constant() && t.n.op == n.op && t.n.slot == n.slot && t.n.kids == nil && n.kids == nil && !t.n.constant()
	})
	if i < 0 {
		return append(sum, term{n, factor})
	}
	sum[i].factor += factor
	return sum
}

// AtMost reports whether the sum of the ints in low is proved to be no more than that of those in high, within a box.
// Unlike their intervals, it sees that x is at most x + 1.
func (b Box) AtMost(low, high []*Expr) bool {
	var sum []term
	for _, x := range high {
		sum = addTerms(sum, x.root, 1)
	}
	for _, x := range low {
		sum = addTerms(sum, x.root, -1)
	}
	b, least := b.ask(), 0.0
	for _, t := range sum {
		if t.factor != 0 {
			i := b.interval(t.n)
			least += min(t.factor*i.Low, t.factor*i.High)
		}
		if math.Abs(least) > exactFloats {
			return false
		}
	}
	return least >= 0
}

// Compared returns the pairs of int variables that x compares with each other.
func (x *Expr) Compared() (pairs [][2]int) {
	x.root.walk(func(n *node) {
		if relationOf(n.op) != 0 && !slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.op != "variable" || kid.typ.Kind != Int }) {
			pairs = append(pairs, [2]int{n.kids[0].slot, n.kids[1].slot})
		}
	})
	return pairs
}
