package compare

import (
	"cmp"
	"slices"
	"strings"

	"eventour/xmachine"
)

// compareMachines goes from names to what uses them, since each part is compared in the new names of those before it.
func (d *Diff) compareMachines(before, after *xmachine.Machine) {
	d.compareVariables(before.Memory, after.Memory)
	d.compareInputs(before, after)
	d.compareFunctions(before, after)
	d.compareDiagrams(before, after)
}

// addUnpaired records the elements that only one version has. describe gives a change without its kind.
func addUnpaired[T any](d *Diff, p pairing, before, after []T, describe func(T) Change) {
	for j, i := range p.oldOf {
		if i < 0 {
			c := describe(after[j])
			c.Kind = Added
			d.Changes = append(d.Changes, c)
		}
	}
	for i, j := range p.newOf {
		if j < 0 {
			c := describe(before[i])
			c.Kind, c.Nodes, c.Edges = Removed, nil, nil
			d.Changes = append(d.Changes, c)
		}
	}
}

func inputName(in xmachine.Input) string { return in.Name }

// handlers knows a renamed input by the names of its functions.
func handlers(m *xmachine.Machine) func(int) string {
	names := map[string][]string{}
	for _, f := range m.Functions {
		names[f.Input] = append(names[f.Input], f.Name)
	}
	return func(i int) string { return strings.Join(slices.Sorted(slices.Values(names[m.Inputs[i].Name])), "\x00") }
}

func (d *Diff) compareInputs(before, after *xmachine.Machine) {
	p := pair(before.Inputs, after.Inputs, inputName)
	p.by(handlers(before), handlers(after))
	d.Inputs, d.Params = renames(p, before.Inputs, after.Inputs, inputName), map[string]map[string]string{}
	describe := func(in xmachine.Input) Change { return Change{Element: "input", Model: d.New, Name: in.Name} }
	addUnpaired(d, p, before.Inputs, after.Inputs, describe)
	for j, i := range p.oldOf {
		if i < 0 {
			continue
		}
		var found details
		d.Params[before.Inputs[i].Name], found = d.compareParams(d.New, before.Inputs[i].Params, after.Inputs[j].Params)
		d.addPaired(describe(after.Inputs[j]), before.Inputs[i].Name, found)
	}
}

func functionName(f xmachine.Function) string { return f.Name }

func (d *Diff) compareFunctions(before, after *xmachine.Machine) {
	p := pair(before.Functions, after.Functions, functionName)
	renamed := func(f xmachine.Function) renaming { return renaming{d.Inputs, d.Variables, d.Params[f.Input]} }
	p.by(func(i int) string { return keyOf(fieldsOf(before.Functions[i], renamed(before.Functions[i]))) },
		func(j int) string { return keyOf(fieldsOf(after.Functions[j], renaming{})) })
	d.Functions = renames(p, before.Functions, after.Functions, functionName)
	edges := map[string][]int{}
	for k, t := range after.Transitions {
		edges[t.Function] = append(edges[t.Function], k)
	}
	describe := func(f xmachine.Function) Change {
		return Change{Element: "function", Model: d.New, Name: f.Name, Edges: edges[f.Name]}
	}
	addUnpaired(d, p, before.Functions, after.Functions, describe)
	for j, i := range p.oldOf {
		if i >= 0 {
			old, now := before.Functions[i], after.Functions[j]
			d.addPaired(describe(now), old.Name, changedFields(old, now, renamed(old)))
		}
	}
}

func stateID(s xmachine.State) string { return s.ID }

// An exit is a state and a function, which have one transition at most.
type exit struct{ state, function string }

func exits(m *xmachine.Machine) map[exit]string {
	to := make(map[exit]string, len(m.Transitions))
	for _, t := range m.Transitions {
		to[exit{t.From, t.Function}] = t.To
	}
	return to
}

// pairStates goes by ids and names, unless following the same functions from the start keeps more transitions:
// a machine that is learned again has its states numbered afresh.
func (d *Diff) pairStates(before, after *xmachine.Machine) pairing {
	leads := exits(after)
	oldAt := unique(newPairing(len(before.States), 0).newOf, func(i int) string { return before.States[i].ID })
	newAt := unique(newPairing(len(after.States), 0).newOf, func(j int) string { return after.States[j].ID })
	out := map[string][]xmachine.Transition{}
	for _, t := range before.Transitions {
		out[t.From] = append(out[t.From], t)
	}
	follow := func(p pairing) pairing {
		seen := map[int]bool{}
		for queue := [][2]string{{before.Initial, after.Initial}}; len(queue) > 0; queue = queue[1:] {
			i, inOld := oldAt[queue[0][0]]
			j, inNew := newAt[queue[0][1]]
			if !inOld || !inNew || i < 0 || j < 0 {
				continue
			}
			if p.join(i, j); seen[i] || p.newOf[i] < 0 {
				continue
			}
			seen[i] = true
			for _, t := range out[queue[0][0]] {
				queue = append(queue, [2]string{t.To, leads[exit{after.States[p.newOf[i]].ID, d.Functions[t.Function]}]})
			}
		}
		return p
	}
	kept := func(p pairing) (n int) {
		ids := renames(p, before.States, after.States, stateID)
		for _, t := range before.Transitions {
			if leads[exit{ids[t.From], d.Functions[t.Function]}] == translate(ids, t.To) {
				n++
			}
		}
		return n
	}
	named := follow(pair(before.States, after.States, stateID, xmachine.State.Label))
	walked := pairBy(follow(pair(before.States, after.States)), before.States, after.States, stateID)
	if kept(walked) > kept(named) {
		return walked
	}
	return named
}

func stateLabels(m *xmachine.Machine) func(id string) string {
	labels := map[string]string{}
	for _, s := range m.States {
		labels[s.ID] = s.Label()
	}
	return func(id string) string { return cmp.Or(labels[id], id) }
}

func (d *Diff) compareDiagrams(before, after *xmachine.Machine) {
	p := d.pairStates(before, after)
	d.States = renames(p, before.States, after.States, stateID)
	describe := func(s xmachine.State) Change {
		return Change{Element: "state", Model: d.New, Name: s.Label(), Nodes: []string{s.ID}}
	}
	addUnpaired(d, p, before.States, after.States, describe)
	oldLabel, label := stateLabels(before), stateLabels(after)
	for j, i := range p.oldOf {
		if s := after.States[j]; i >= 0 {
			var found details
			if s.ID == after.Initial && d.States[before.Initial] != s.ID {
				found = append(found, "is the initial state, in place of "+quoted(oldLabel(before.Initial)))
			}
			d.addPaired(describe(s), before.States[i].Label(), found)
		}
	}
	led, leads := map[exit]string{}, exits(after)
	for _, t := range before.Transitions {
		key := exit{translate(d.States, t.From), translate(d.Functions, t.Function)}
		led[key] = t.To
		if _, ok := leads[key]; !ok {
			d.Changes = append(d.Changes, Change{Kind: Removed, Element: "transition", Model: d.New, Name: t.Function + " in " + oldLabel(t.From),
				Detail: "led to " + oldLabel(t.To), Nodes: remaining(d.States, t.From)})
		}
	}
	for k, t := range after.Transitions {
		c := Change{Kind: Added, Element: "transition", Model: d.New, Name: t.Function + " in " + label(t.From), Detail: "leads to " + label(t.To), Edges: []int{k}}
		if to, ok := led[exit{t.From, t.Function}]; ok && d.States[to] == t.To {
			continue
		} else if ok {
			c.Kind, c.Detail = Changed, "led to "+oldLabel(to)+", "+c.Detail
		}
		d.Changes = append(d.Changes, c)
	}
}
