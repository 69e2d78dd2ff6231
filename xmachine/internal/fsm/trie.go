package fsm

import "slices"

// trie is a set of sequences that shares their prefixes.
type trie struct {
	input    int32 // on the edge from the parent
	member   bool  // a sequence of the set ends here
	children []*trie
}

// newTrie holds the sequences or, if there are none, the empty sequence: a state that needs no identifying must still
// be reached.
func newTrie(sequences [][]int32) *trie {
	root := &trie{member: len(sequences) == 0}
	for _, seq := range sequences {
		node := root
		for _, x := range seq {
			i, found := slices.BinarySearchFunc(node.children, x, func(c *trie, x int32) int { return int(c.input - x) })
			if !found {
				node.children = slices.Insert(node.children, i, &trie{input: x})
			}
			node = node.children[i]
		}
		node.member = true
	}
	return root
}

func tries(identifiers family) []*trie {
	all := make([]*trie, len(identifiers))
	for s, id := range identifiers {
		all[s] = newTrie(id)
	}
	return all
}
