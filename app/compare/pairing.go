package compare

import "slices"

// A pairing says which old element is which new one. Either list holds -1 for an element without a partner.
type pairing struct{ newOf, oldOf []int }

func newPairing(before, after int) pairing {
	return pairing{slices.Repeat([]int{-1}, before), slices.Repeat([]int{-1}, after)}
}

// join pairs two elements if both are free, and reports whether it did.
func (p pairing) join(i, j int) bool {
	if p.newOf[i] >= 0 || p.oldOf[j] >= 0 {
		return false
	}
	p.newOf[i], p.oldOf[j] = j, i
	return true
}

// by pairs the free elements whose key is not empty, and is theirs alone on each side.
func (p pairing) by(oldKey, newKey func(int) string) {
	before, after := unique(p.newOf, oldKey), unique(p.oldOf, newKey)
	for key, i := range before {
		if j, ok := after[key]; ok && key != "" && i >= 0 && j >= 0 {
			p.join(i, j)
		}
	}
}

func unique(partners []int, key func(int) string) map[string]int {
	found := map[string]int{}
	for i, partner := range partners {
		if partner >= 0 {
			continue
		}
		k := key(i)
		if _, twice := found[k]; twice {
			found[k] = -1
		} else {
			found[k] = i
		}
	}
	return found
}

// pairBy is [pairing.by] for keys that mean the same in both versions, tried in turn.
func pairBy[T any](p pairing, before, after []T, keys ...func(T) string) pairing {
	for _, key := range keys {
		p.by(func(i int) string { return key(before[i]) }, func(j int) string { return key(after[j]) })
	}
	return p
}

// pair is pairBy from nothing.
func pair[T any](before, after []T, keys ...func(T) string) pairing {
	return pairBy(newPairing(len(before), len(after)), before, after, keys...)
}

// renames returns the new name of each old element that has a partner.
func renames[T any](p pairing, before, after []T, name func(T) string) map[string]string {
	names := map[string]string{}
	for i, j := range p.newOf {
		if j >= 0 {
			names[name(before[i])] = name(after[j])
		}
	}
	return names
}
