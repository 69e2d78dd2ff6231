package fsm

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSeparateIsAShortestWitness(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := automata(20, 2).Draw(t, "machine")
		a := analyze(t, m)
		for p := range int32(m.States) {
			for q := range int32(m.States) {
				seq, want := a.Separate(p, q), gap(m, p, m, q, false)
				if len(seq) != want || want > 0 && !m.tellsApart(p, q, seq) {
					t.Fatalf("states %d and %d differ after %d inputs, got %v", p, q, want, seq)
				}
			}
		}
	})
}

func TestClassesAndCover(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := automata(12, 2).Draw(t, "machine")
		a := analyze(t, m)
		depth := map[int32]int{m.Initial: 0}
		for queue := []int32{m.Initial}; len(queue) > 0; queue = queue[1:] {
			for x := range int32(m.Inputs) {
				next, _ := m.react(queue[0], x)
				if _, seen := depth[next]; !seen && next != ended {
					depth[next], queue = depth[queue[0]]+1, append(queue, next)
				}
			}
		}
		classOf := func(s int32) int {
			return slices.IndexFunc(a.Classes(), func(class []int32) bool { return slices.Contains(class, s) })
		}
		for s := range int32(m.States) {
			want, reachable := depth[s]
			seq, ok := a.Access(s)
			end, _ := m.run(m.Initial, seq)
			if ok != reachable || ok != (classOf(s) >= 0) || ok && (end != s || len(seq) != want) {
				t.Fatalf("state %d (reachable: %t, at depth %d) has access %v, %t and class %d", s, reachable, want, seq, ok, classOf(s))
			}
			for other := range depth {
				if ok && (classOf(s) == classOf(other)) != (gap(m, s, m, other, false) == 0) {
					t.Fatalf("the classes %v misplace %d and %d", a.Classes(), s, other)
				}
			}
		}
		for class, seq := range a.Cover() {
			if end, _ := m.run(m.Initial, seq); classOf(end) != class || len(seq) != depth[a.Classes()[class][0]] {
				t.Fatalf("%v is no shortest way to the class %v", seq, a.Classes()[class])
			}
		}
	})
}

// confusedPairs lists the pairs of classes, by their first states, that no sequence of w tells apart.
func confusedPairs(m automaton, classes, w [][]int32) (pairs [][2]int32) {
	for i, p := range classes {
		for _, q := range classes[:i] {
			if !slices.ContainsFunc(w, func(seq []int32) bool { return m.tellsApart(p[0], q[0], seq) }) {
				pairs = append(pairs, [2]int32{p[0], q[0]})
			}
		}
	}
	return pairs
}

func TestWSeparatesAllStatesWithNothingToSpare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := automata(14, 3).Draw(t, "machine")
		a := analyze(t, m)
		w, err := a.W(t.Context())
		if pairs := confusedPairs(m, a.Classes(), w); err != nil || len(pairs) > 0 {
			t.Fatalf("%v confuses %v, error %v", w, pairs, err)
		}
		for i, seq := range w {
			less := slices.Clone(w)
			if less[i] = seq[:len(seq)-1]; len(confusedPairs(m, a.Classes(), less)) == 0 {
				t.Fatalf("%v does as well as %v", less, w)
			}
		}
	})
}

func TestUnseparatedNamesTheConfusedStates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := automata(10, 3).Draw(t, "machine")
		a, w := analyze(t, m), sequences(m).Draw(t, "W")
		groups, want, count := a.Unseparated(w), confusedPairs(m, a.Classes(), w), 0
		for _, group := range groups {
			count += len(group) * (len(group) - 1) / 2
		}
		missing := slices.ContainsFunc(want, func(pair [2]int32) bool {
			return !slices.ContainsFunc(groups, func(g []int32) bool { return slices.Contains(g, pair[0]) && slices.Contains(g, pair[1]) })
		})
		if missing || count != len(want) {
			t.Fatalf("got the groups %v for the pairs %v", groups, want)
		}
	})
}

func TestMalformedMachinesAreRefused(t *testing.T) {
	for name, m := range map[string]Machine{
		"no states":       {},
		"initial too big": {States: 1, Initial: 1},
		"short table":     {States: 1, Inputs: 2, Next: []int32{0}, Out: []int32{0, 0}},
		"no outputs":      {States: 1, Inputs: 1, Next: []int32{0}},
		"target too big":  {States: 1, Inputs: 1, Next: []int32{1}, Out: []int32{0}},
		"negative output": {States: 1, Inputs: 1, Next: []int32{0}, Out: []int32{-1}},
	} {
		if _, err := Analyze(t.Context(), m, Mealy); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
