package order

import "slices"

// A numbering gives keys dense numbers, and collects them into sets.
type numbering[K comparable] struct {
	numbers map[K]int32
	noted   []bool
	current []int32
}

// of returns the key's number.
func (n *numbering[K]) of(key K) int32 {
	number, ok := n.numbers[key]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[K]int32{}
		}
		number = int32(len(n.noted))
		n.numbers[key] = number
		n.noted = append(n.noted, false)
	}
	return number
}

// reserve sets the first numbers aside, for things that have dense numbers already.
func (n *numbering[K]) reserve(count int) { n.noted = make([]bool, count) }

// note adds the key to the current set and returns its number.
func (n *numbering[K]) note(key K) int32 {
	number := n.of(key)
	n.include(number)
	return number
}

// include adds a key to the current set by its number.
func (n *numbering[K]) include(number int32) {
	if !n.noted[number] {
		n.noted[number] = true
		n.current = append(n.current, number)
	}
}

func (n *numbering[K]) includeAll(numbers []int32) {
	for _, number := range numbers {
		n.include(number)
	}
}

// set returns the numbers noted since the last call, sorted and each once.
func (n *numbering[K]) set() []int32 {
	set := slices.Clone(n.current)
	for _, number := range set {
		n.noted[number] = false
	}
	n.current = n.current[:0]
	slices.Sort(set)
	return set
}

func (n *numbering[K]) size() int { return len(n.noted) }

// edge stands for the entry before a sequence and the exit after it.
const edge = -1

func pair(a, b int32) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }
