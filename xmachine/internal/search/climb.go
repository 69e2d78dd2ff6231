package search

import (
	"math"
	"slices"
	"strconv"

	"eventour/xmachine/expr"
)

// climb is the guided search, and reports whether it brought the cost to 0 within its evaluations. It moves one
// argument at a time, in steps that double while they help. Where that sticks it moves two together, then gives more
// weight to the claims that still fail, and now and then starts afresh.
func (p *path) climb(evaluations int) bool {
	p.left = evaluations
	guesses := p.guesses()
	p.cost = p.measure()
	for round := 1; !p.done(); round++ {
		// Guessing after every fresh start would lead back to the same minimum.
		if round%12 == 1 {
			for _, g := range p.genes {
				p.guess(g, guesses)
			}
		}
		for p.descend() || p.descendInPairs() {
		}
		if p.done() {
			break
		}
		p.escape(round%4 == 0, guesses)
	}
	return p.cost == 0
}

func (p *path) done() bool { return p.cost == 0 || p.left <= 0 || p.Cancelled() }

// escape leaves a local minimum, by new weights or by new arguments.
func (p *path) escape(restart bool, guesses []expr.Value) {
	p.measure()
	for k, d := range p.distances {
		if restart {
			p.weights[k] = min(p.weights[k], 1)
		} else if d > 0 {
			p.weights[k] *= 8
		}
	}
	for _, g := range p.genes {
		if restart {
			*g.value = g.Draw(p.random)
			if v := guesses[p.random.IntN(len(guesses))].As(g.Type); p.random.IntN(3) == 0 && g.Holds(v) {
				*g.value = v
			}
		}
	}
	p.cost = p.measure()
}

// guesses returns the numbers that the last claims name or read, which are often what an argument must equal.
func (p *path) guesses() []expr.Value {
	const most = 24
	guesses := []expr.Value{expr.OfInt(0)}
	add := func(v expr.Value) {
		if (v.Kind() == expr.Int || v.Kind() == expr.Float) && len(guesses) < most && !slices.Contains(guesses, v) {
			guesses = append(guesses, v)
		}
	}
	for _, leg := range slices.Backward(p.legs) {
		for _, claim := range leg.Claims {
			if claim.Expr == nil {
				continue
			}
			for _, v := range claim.Expr.Constants {
				add(v)
			}
			for _, v := range claim.Expr.Memory {
				add(p.memory[v])
			}
		}
	}
	return guesses
}

func (p *path) guess(g gene, guesses []expr.Value) {
	for _, v := range append(slices.Clip(guesses), g.Min, g.Max) {
		if v = v.As(g.Type); g.Holds(v) {
			p.try([]gene{g}, v)
		}
	}
}

// try gives the genes new values, and keeps them if that lowers the cost.
func (p *path) try(genes []gene, values ...expr.Value) bool {
	if p.done() || values[0] == *genes[0].value {
		return false
	}
	swap := func() {
		for i, g := range genes {
			values[i], *g.value = *g.value, values[i]
		}
	}
	swap()
	if cost := p.measure(); cost < p.cost {
		p.cost = cost
		return true
	}
	swap()
	return false
}

// descend improves each argument in turn, and reports whether any improved.
func (p *path) descend() bool {
	before := p.cost
	for i, g := range p.genes {
		for _, v := range g.Values {
			p.try(p.genes[i:i+1], v)
		}
		for g.Values == nil && p.slide(p.genes[i:i+1], 1) {
		}
	}
	return p.cost < before
}

// descendInPairs moves two numbers at once, which keeps their difference or their sum while it mends something else.
func (p *path) descendInPairs() bool {
	for i, a := range p.genes {
		for _, b := range p.genes[i+1:] {
			if p.done() {
				return false
			}
			if pair := []gene{a, b}; a.Values == nil && b.Values == nil && (p.slide(pair, 1) || p.slide(pair, -1)) {
				for p.slide(pair, 1) || p.slide(pair, -1) {
				}
				return true
			}
		}
	}
	return false
}

// slide looks for the smallest step that helps, and doubles it while it does. A second gene moves by ratio times the
// step. Larger steps cross plateaus, and floats also get steps down to a billionth.
func (p *path) slide(genes []gene, ratio float64) bool {
	move := func(step float64) bool {
		if len(genes) == 1 {
			return p.try(genes, genes[0].moved(step))
		}
		return p.try(genes, genes[0].moved(step), genes[1].moved(step*ratio))
	}
	gallop := func(step float64) bool {
		if !move(step) {
			if step = -step; !move(step) {
				return false
			}
		}
		for step *= 2; move(step); step *= 2 {
		}
		return true
	}
	g := genes[0]
	for step := 1.0; step <= 10*(g.Max.Float()-g.Min.Float()) && step < 1e30; step *= 10 {
		if gallop(step) {
			return true
		}
	}
	for places := 1; places <= 9 && g.Type.Kind == expr.Float; places++ {
		if gallop(math.Pow10(-places)) {
			return true
		}
	}
	return false
}

// moved returns the gene's value plus a step, kept within its range.
func (g gene) moved(step float64) expr.Value {
	if g.Type.Kind == expr.Float {
		// Rounding to 14 digits makes 0.1 + 0.2 the 0.3 that a guard would name.
		x, _ := strconv.ParseFloat(strconv.FormatFloat(g.value.Float()+step, 'g', 14, 64), 64)
		return expr.OfFloat(max(g.Min.Float(), min(x, g.Max.Float())))
	}
	n, size := g.value.Int(), uint64(min(math.Abs(step), 1<<63))
	if step > 0 {
		return expr.OfInt(n + int64(min(size, uint64(g.Max.Int()-n))))
	}
	return expr.OfInt(n - int64(min(size, uint64(n-g.Min.Int()))))
}
