package graphwalker

import (
	"slices"
	"strconv"
)

// maxCases bounds the cases tried for one pair of guards.
const maxCases = 4096

// exclusive reports whether two guards can never hold together. It may miss such a pair, but never names a wrong one:
// it takes what the guards test as free unknowns, and tries each at, between and beyond the constants it is compared with.
func exclusive(a, b *term) bool {
	if a == nil || b == nil {
		return false
	}
	p := proof{index: map[string]int{}, texts: map[string]float64{}}
	holdsA, holdsB := p.compile(a), p.compile(b)
	cases := 1
	for i, marks := range p.marks {
		slices.Sort(marks)
		p.marks[i] = slices.Compact(marks)
		if cases *= 2*len(p.marks[i]) + 1; cases > maxCases {
			return false
		}
	}
	places := make([]int, len(p.marks))
	for c := range cases {
		for i, marks := range p.marks {
			places[i], c = c%(2*len(marks)+1), c/(2*len(marks)+1)
		}
		if holdsA(places) && holdsB(places) {
			return false
		}
	}
	return true
}

// A proof numbers the unknowns, each with the constants that it is compared with. In a case an unknown has a place:
// 2i+1 at its ith constant in rising order, and 2i just below.
type proof struct {
	index map[string]int
	marks [][]float64
	// texts gives each string a number of its own, which serves for == and != only.
	texts map[string]float64
}

type predicate func(places []int) bool

func (p *proof) compile(t *term) predicate {
	switch {
	case t.op == "!":
		a := p.compile(t.a)
		return func(places []int) bool { return !a(places) }
	case t.op == "&&":
		a, b := p.compile(t.a), p.compile(t.b)
		return func(places []int) bool { return a(places) && b(places) }
	case t.op == "||":
		a, b := p.compile(t.a), p.compile(t.b)
		return func(places []int) bool { return a(places) || b(places) }
	case t.binds == comparison && t.a.kind == boolean:
		a, b := p.compile(t.a), p.compile(t.b)
		return func(places []int) bool { return a(places) == b(places) == (t.op == "==") }
	case t.binds == comparison:
		return p.comparison(t)
	case t.source == "true" || t.source == "false":
		return func([]int) bool { return t.source == "true" }
	}
	return p.compare(t.source, "==", 0)
}

func (p *proof) comparison(t *term) predicate {
	mirrored := map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}[t.op]
	if mark, ok := p.mark(t.b, t.op); ok {
		return p.compare(t.a.source, t.op, mark)
	} else if mark, ok := p.mark(t.a, t.op); ok {
		return p.compare(t.b.source, mirrored, mark)
	}
	// The unknown is the order of the two sides.
	if t.a.source > t.b.source {
		return p.compare(t.b.source+"\n"+t.a.source, mirrored, 0)
	}
	return p.compare(t.a.source+"\n"+t.b.source, t.op, 0)
}

// mark returns the number that stands for t, if t is a constant.
func (p *proof) mark(t *term, op string) (float64, bool) {
	if t.source[0] == '"' && t.binds == atom && (op == "==" || op == "!=") {
		if p.texts[t.source] == 0 {
			p.texts[t.source] = float64(len(p.texts) + 1)
		}
		return p.texts[t.source], true
	}
	x, err := strconv.ParseFloat(t.source, 64)
	return x, err == nil && t.source[len(t.source)-1] <= '9' // a variable may be called inf
}

func (p *proof) compare(unknown, op string, mark float64) predicate {
	i, known := p.index[unknown]
	if !known {
		i = len(p.marks)
		p.index[unknown], p.marks = i, append(p.marks, nil)
	}
	p.marks[i] = append(p.marks[i], mark)
	return func(places []int) bool {
		rank, _ := slices.BinarySearch(p.marks[i], mark)
		switch at := 2*rank + 1; {
		case places[i] < at:
			return op[0] == '<' || op == "!="
		case places[i] > at:
			return op[0] == '>' || op == "!="
		}
		return op == "==" || op == "<=" || op == ">="
	}
}
