package order

import (
	"math/bits"

	"eventour/prioritize/internal/assign"
)

const (
	// maxObjects bounds the objects of a test that are paired. Pairing takes cubic time, and so many fit into a mask.
	maxObjects = 64
	// maxKnown bounds the likenesses that a pairer remembers.
	maxKnown = 1 << 20
)

// A pairer finds the cheapest pairing of one test's objects, its own, with those of many others. Objects recur, so
// it remembers how each compares with its own.
type pairer struct {
	*catalogue
	own []int32
	// withText and withMethod are masks of the own objects that have each name or method, and idle of those
	// without methods. They tell which comparisons can be skipped.
	withText, withMethod []uint64
	idle                 uint64

	// matches has an entry for each object, which holds while its era is the pairer's.
	matches []match
	era     uint32
	known   []float32

	linked []*match
	gains  [maxObjects][]float32
	solver assign.Solver
}

// A match says how an object compares with the own objects.
type match struct {
	// alike is a mask of those that it is like at all, and best of the one it is most like.
	alike, best uint64
	likeness    float32
	// known[at:] has its likeness to each of alike.
	at  int32
	era uint32
}

func newPairer(c *catalogue) *pairer {
	return &pairer{catalogue: c, matches: make([]match, len(c.objects)),
		withText: make([]uint64, c.texts.size()), withMethod: make([]uint64, c.methods+c.texts.size())}
}

// from makes the objects the pairer's own.
func (p *pairer) from(objects []int32) {
	p.toggle()
	p.own = objects[:min(len(objects), maxObjects)]
	p.toggle()
	p.forget()
}

func (p *pairer) forget() { p.era, p.known = p.era+1, p.known[:0] }

// toggle enters the own objects in the masks, or takes them out again.
func (p *pairer) toggle() {
	for i, own := range p.own {
		o, bit := &p.objects[own], uint64(1)<<i
		p.withText[o.name] ^= bit
		for _, a := range o.attributes {
			if a.name != o.name {
				p.withText[a.name] ^= bit
			}
		}
		for _, method := range o.methods {
			p.withMethod[method] ^= bit
		}
		if len(o.methods) == 0 {
			p.idle ^= bit
		}
	}
}

func (p *pairer) compare(o *object) match {
	m := match{era: p.era, at: int32(len(p.known)), alike: p.withText[o.name]}
	for _, a := range o.attributes {
		m.alike |= p.withText[a.name]
	}
	for _, method := range o.methods {
		m.alike |= p.withMethod[method]
	}
	if len(o.methods) == 0 {
		m.alike |= p.idle
	}
	for left := m.alike; left != 0; left &= left - 1 {
		alike := likeness(&p.objects[p.own[bits.TrailingZeros64(left)]], o)
		if p.known = append(p.known, alike); alike > m.likeness {
			m.best, m.likeness = left&-left, alike
		}
	}
	return m
}

// to returns the cost of the cheapest pairing. When no two objects want the same partner, giving each its best is
// the answer.
func (p *pairer) to(others []int32) float64 {
	if len(p.known) > maxKnown {
		p.forget()
	}
	others = others[:min(len(others), maxObjects)]
	var wanted, contested uint64
	saved, matches, era := 0.0, p.matches, p.era
	for _, other := range others {
		m := &matches[other]
		if m.era != era {
			*m = p.compare(&p.objects[other])
		}
		contested |= wanted & m.best
		wanted |= m.best
		saved += float64(m.likeness)
	}
	for contested != 0 {
		partners := p.link(others, contested&-contested)
		saved -= p.concession(partners)
		contested &^= partners
	}
	return farthest*float64(max(len(p.own), len(others))) - saved
}

// link collects the objects that compete for the given partners, directly or through each other, and returns all
// their partners. Such a knot can be solved on its own.
func (p *pairer) link(others []int32, partners uint64) uint64 {
	for before := uint64(0); partners != before; {
		before, p.linked = partners, p.linked[:0]
		for _, other := range others {
			if m := &p.matches[other]; m.alike&partners != 0 {
				partners, p.linked = partners|m.alike, append(p.linked, m)
			}
		}
	}
	return partners
}

// concession returns how much less likeness the linked objects get than if each had its best.
func (p *pairer) concession(partners uint64) float64 {
	wished, greatest := 0.0, float32(0)
	for _, m := range p.linked {
		wished, greatest = wished+float64(m.likeness), max(greatest, m.likeness)
	}
	if partners&(partners-1) == 0 {
		return wished - float64(greatest)
	}
	for i, m := range p.linked {
		row, known := p.gains[i][:0], p.known[m.at:]
		for left := partners; left != 0; left &= left - 1 {
			if row = append(row, 0); m.alike&left&-left != 0 {
				row[len(row)-1], known = known[0], known[1:]
			}
		}
		p.gains[i] = row
	}
	return wished - p.solver.Most(p.gains[:len(p.linked)])
}
