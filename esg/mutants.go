package esg

import (
	"math/rand/v2"
	"slices"
)

// A MutantKind is a way in which a system can differ from its graph.
type MutantKind string

// The system lacks an arc or an event, accepts a faulty pair, or demands one more event in the middle of an arc.
const (
	MissingArc   MutantKind = "missing arc"
	MissingEvent MutantKind = "missing event"
	ExtraArc     MutantKind = "extra arc"
	ExtraEvent   MutantKind = "extra event"
)

// A Mutant is the resolved graph with one fault. Without rules every event has its own id and lies on a complete
// sequence, so no mutant is equivalent to the graph.
type Mutant struct {
	Kind MutantKind
	// From and To are plain events, or -1 for the entry and the exit. A missing event is both.
	From, To int32
	// change is set for a fault in the rules, which lies at the event From.
	change *change
}

// Mutants returns every missing arc and event, an extra event on every arc between two events, and as many extra arcs
// as there are arcs, drawn by the seed from the faulty pairs. Those of the rules follow.
func (m *Model) Mutants(seed uint64) []Mutant {
	var mutants []Mutant
	outside := func(v int32) int32 {
		if v >= m.entry() {
			return -1
		}
		return v
	}
	faulty := (m.Events() + 1) * m.Events()
	for v, heads := range m.next {
		from := outside(int32(v))
		if from >= 0 {
			mutants = append(mutants, Mutant{Kind: MissingEvent, From: from, To: from})
		}
		for _, w := range heads {
			mutants = append(mutants, Mutant{Kind: MissingArc, From: from, To: outside(w)})
			if w != m.exit() {
				faulty--
			}
			if from >= 0 && w != m.exit() {
				mutants = append(mutants, Mutant{Kind: ExtraEvent, From: from, To: w})
			}
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	drawn := map[Mutant]bool{}
	for want := min(faulty, m.Arcs()); len(drawn) < want; {
		extra := Mutant{Kind: ExtraArc, From: random.Int32N(m.exit()) - 1, To: random.Int32N(m.entry())}
		if !drawn[extra] && !m.Follows(extra.From, extra.To) {
			drawn[extra] = true
			mutants = append(mutants, extra)
		}
	}
	return append(mutants, m.ruleMutants()...)
}

// Describe says in words what is wrong with a mutant.
func (m *Model) Describe(mutant Mutant) string {
	if mutant.change != nil {
		return mutant.change.text
	}
	from, to := m.describe(m.entry()), m.describe(m.exit())
	if mutant.From >= 0 {
		from = m.describe(mutant.From)
	}
	if mutant.To >= 0 {
		to = m.describe(mutant.To)
	}
	if mutant.Kind == MissingEvent {
		return "missing event " + from
	}
	return string(mutant.Kind) + " on the way from " + from + " to " + to
}

// Kills returns for each test the positions of the mutants that it fails on, in rising order.
// A complete sequence is taken to check that the system may stop where it does.
func (m *Model) Kills(mutants []Mutant, tests []Test) [][]int32 {
	position := make(map[Mutant]int32, len(mutants))
	for i, mutant := range mutants {
		position[mutant] = int32(i)
	}
	kills, changes := make([][]int32, len(tests)), changesBySource(mutants)
	for i, t := range tests {
		var killed []int32
		kill := func(mutant Mutant) {
			if p, ok := position[mutant]; ok {
				killed = append(killed, p)
			}
		}
		from := int32(-1)
		for k, to := range t.Events {
			if t.Faulty && k == len(t.Events)-1 {
				kill(Mutant{Kind: ExtraArc, From: from, To: to})
				break
			}
			kill(Mutant{Kind: MissingArc, From: from, To: to})
			kill(Mutant{Kind: ExtraEvent, From: from, To: to})
			kill(Mutant{Kind: MissingEvent, From: to, To: to})
			from = to
		}
		if !t.Faulty {
			kill(Mutant{Kind: MissingArc, From: from, To: -1})
		}
		if len(changes) > 0 {
			killed = append(killed, m.killedChanges(t, mutants, changes)...)
		}
		slices.Sort(killed)
		kills[i] = slices.Clone(slices.Compact(killed))
	}
	return kills
}
