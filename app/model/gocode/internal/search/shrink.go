package search

import (
	"cmp"
	"slices"
)

// shrink makes a run's input as plain as it can while keeps holds.
func (x *explorer) shrink(r *run, keeps func(*run) bool) *run {
	const effort, passes = 1500, 3
	end := x.work + effort
	change := func(edit func(genes []int64)) bool {
		if x.work >= end || x.spent() {
			return false
		}
		genes := slices.Clone(r.genes)
		edit(genes)
		next := x.try(genes)
		if !keeps(next) {
			return false
		}
		r = next
		return true
	}
	set := func(i int, value int64) bool { return change(func(genes []int64) { genes[i] = value }) }
	for pass, before := 0, (*run)(nil); pass < passes && r != before; pass++ {
		before = r
		for _, l := range x.lists {
			for slot := l.size(r.genes) - 1; slot >= 0 && r.used[l.length]; slot-- {
				change(func(genes []int64) { l.remove(genes, slot) })
			}
		}
		for i, g := range x.genes {
			if !r.used[i] || r.genes[i] == g.plain || set(i, g.plain) || g.narrow.Unordered {
				continue
			}
			if next := g.plain + int64(cmp.Compare(r.genes[i], g.plain)); next != r.genes[i] {
				set(i, next)
			}
			if r.genes[i] < 0 && -r.genes[i] <= g.wide.High {
				set(i, -r.genes[i])
			}
			for near := g.plain; max(r.genes[i]-near, near-r.genes[i]) > 1; {
				if middle := near + (r.genes[i]-near)/2; !set(i, middle) {
					near = middle
				}
			}
		}
	}
	return r
}
