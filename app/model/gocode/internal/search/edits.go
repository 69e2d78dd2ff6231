package search

import (
	"math/rand/v2"
	"slices"
)

// A list is where a slice, a map or a text lies among the genes: its length, and then so many slots of a width.
type list struct{ length, slots, width int }

func (s *shape) appendLists(lists []list, at int) []list {
	repeats := 1
	switch s.kind {
	case text:
		return append(lists, list{at + textHeader - 1, s.slots, 1})
	case slice, mapping:
		lists, at, repeats = append(lists, list{at, s.slots, s.parts[0].width}), at+1, s.slots
	case array:
		repeats = s.slots
	case pointer, choice:
		at++
	}
	for range repeats {
		for _, part := range s.parts {
			lists, at = part.appendLists(lists, at), at+part.width
		}
	}
	return lists
}

// size is how many slots are in use.
func (l list) size(genes []int64) int { return min(int(genes[l.length]), l.slots) }

// from returns the genes of the slots from one on.
func (l list) from(genes []int64, slot int) []int64 {
	return genes[l.length+1+slot*l.width : l.length+1+l.slots*l.width]
}

func (l list) remove(genes []int64, slot int) {
	copy(l.from(genes, slot), l.from(genes, slot+1))
	genes[l.length]--
}

// insert pushes the last element out of a list that is full.
func (l list) insert(genes []int64, slot int, element []int64) {
	element = slices.Clone(element[:l.width])
	copy(l.from(genes, slot+1), l.from(genes, slot))
	copy(l.from(genes, slot), element)
	if genes[l.length] < int64(l.slots) {
		genes[l.length]++
	}
}

// randomGenes draws an input from the narrow ranges.
func (s *space) randomGenes(random *rand.Rand) []int64 {
	genes := make([]int64, len(s.genes))
	for i, g := range s.genes {
		genes[i] = g.narrow.Draw(random)
	}
	s.root.favour(genes, s.hints, random)
	return genes
}

// edit returns a run's genes with a change that the memetic search does not make, since it knows no structure: an element
// put into a list or taken out, a gene copied to another, or a few genes taken from a donor.
func (s *space) edit(r *run, donor []int64, random *rand.Rand) []int64 {
	genes := slices.Clone(r.genes)
	var used []int
	for i := range genes {
		if r.used[i] {
			used = append(used, i)
		}
	}
	lists := slices.DeleteFunc(slices.Clone(s.lists), func(l list) bool { return !r.used[l.length] })
	switch way := random.IntN(8); {
	case len(used) == 0:
	case way < 4 && len(lists) > 0:
		l := lists[random.IntN(len(lists))]
		if size := l.size(genes); way == 0 && size > 0 {
			l.remove(genes, random.IntN(size))
		} else {
			if way == 1 {
				donor = r.genes
			}
			l.insert(genes, random.IntN(min(size+1, l.slots)), l.from(donor, random.IntN(max(1, l.size(donor)))))
		}
	case way == 4:
		if from, to := used[random.IntN(len(used))], used[random.IntN(len(used))]; s.genes[from] == s.genes[to] {
			genes[to] = genes[from]
		}
	default:
		for range 1 + random.IntN(1+len(used)*(way/7)) {
			i := used[random.IntN(len(used))]
			genes[i] = donor[i]
		}
	}
	return genes
}
