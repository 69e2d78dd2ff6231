// Package compare finds what differs between two versions of a graph or a machine.
// Positions, bends, notes and the order of elements in the file are no difference at all.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/await"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/esg"
)

// A Kind says what became of an element.
type Kind string

// Renamed is the only kind that leaves the behaviour as it was.
const (
	Added   Kind = "added"
	Changed Kind = "changed"
	Removed Kind = "removed"
	Renamed Kind = "renamed"
)

var kinds = []Kind{Added, Changed, Removed, Renamed}

// A Change is one difference.
type Change struct {
	Kind Kind `json:"change"`
	// Element is event, arc, state, transition, function, input, parameter or variable.
	Element string `json:"element"`
	// Model names the graph or machine in the new version.
	Model  string `json:"model"`
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
	// Was is the earlier name of what has been renamed, and else empty.
	Was string `json:"-"`
	// Nodes and Edges are where it shows in the new diagram. What is gone shows at the nodes that it was attached to.
	Nodes []string `json:"-"`
	Edges []int    `json:"-"`
}

// A Diff is all that differs, and which old elements are which new ones.
type Diff struct {
	// Old and New name the model in each version.
	Old, New string
	// Changes come added first, then changed, removed and renamed.
	Changes []Change
	// States, Functions, Inputs and Variables give the new id or name of each element of an old machine that is still
	// there. Params does so for the parameters of each old input.
	States, Functions, Inputs, Variables map[string]string
	Params                               map[string]map[string]string

	graphs map[[2]string]*graphPair
}

// Models compares the graph or machine called name in the new project with its forerunner in the old one: the model of
// that name or else the only one of its kind that the new project lacks. Either may be unfinished.
func Models(ctx context.Context, before, after *project.Project, name string) (*Diff, error) {
	return await.Result(ctx, func() (*Diff, error) { return models(before, after, name) })
}

func models(before, after *project.Project, name string) (*Diff, error) {
	d := &Diff{New: name}
	var err error
	switch {
	case after.Graph(name) != nil:
		if d.Old, err = forerunner("graph", name, graphNames(before, name), graphNames(after, name)); err != nil {
			return nil, err
		}
		d.compareGraphs(before, after)
	case after.Machine(name) != nil:
		if d.Old, err = forerunner("machine", name, machineNames(before), machineNames(after)); err != nil {
			return nil, err
		}
		d.compareMachines(before.Machine(d.Old), after.Machine(name))
	default:
		return nil, fmt.Errorf("there is no graph or machine named %q", name)
	}
	slices.SortStableFunc(d.Changes, func(a, b Change) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
	return d, nil
}

// graphNames lists the roots, and the named graph if it is a refinement.
func graphNames(p *project.Project, name string) []string {
	names := esg.Roots(p.Graphs)
	if p.Graph(name) != nil && !slices.Contains(names, name) {
		names = append(names, name)
	}
	return names
}

func machineNames(p *project.Project) (names []string) {
	for _, m := range p.Machines {
		names = append(names, m.Name)
	}
	return names
}

func forerunner(kind, name string, before, after []string) (string, error) {
	if slices.Contains(before, name) {
		return name, nil
	}
	if len(before) == 0 {
		return "", fmt.Errorf("%q is a %s, and the old version has none; compare it with an earlier version of the same model", name, kind)
	}
	gone := slices.DeleteFunc(slices.Clone(before), func(old string) bool { return slices.Contains(after, old) })
	if len(gone) != 1 {
		return "", fmt.Errorf("the old version has no %s named %q, only %q; give the two versions the same name", kind, name, before[:min(len(before), 20)])
	}
	return gone[0], nil
}

// Matters reports whether anything but names has changed.
func (d *Diff) Matters() bool { return len(d.Changes) > 0 && d.Changes[0].Kind != Renamed }

// Summary counts the changes in a sentence, such as "2 arcs added, 1 event removed."
func (d *Diff) Summary() string {
	var order [][2]string
	counts := map[[2]string]int{}
	for _, c := range d.Changes {
		key := [2]string{c.Element, string(c.Kind)}
		if counts[key]++; counts[key] == 1 {
			order = append(order, key)
		}
	}
	var parts []string
	for _, key := range order {
		parts = append(parts, words.Count(counts[key], key[0])+" "+key[1])
	}
	switch {
	case len(parts) == 0:
		return "No change of behaviour."
	case !d.Matters():
		return "No change of behaviour: " + strings.Join(parts, ", ") + "."
	}
	return strings.Join(parts, ", ") + "."
}

// details collects the differences within one element.
type details []string

func (d *details) note(what, before, after string) {
	if before != after {
		*d = append(*d, fmt.Sprintf("%s was %s, is %s", what, cmp.Or(before, "none"), cmp.Or(after, "none")))
	}
}

// noteText is note for a tester's own words. Where they are long, it leaves out a long beginning that both have.
func (d *details) noteText(what, before, after string) {
	const shown = 4
	a, b := strings.Fields(before), strings.Fields(after)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > 2*shown {
		before, after = "… "+strings.Join(a[same-shown:], " "), "… "+strings.Join(b[same-shown:], " ")
	}
	d.note(what, quoted(before), quoted(after))
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return "“" + text + "”"
}

// addPaired records an element of both versions, if it has changed or only its name has.
func (d *Diff) addPaired(c Change, oldName string, found details) {
	if c.Kind = Changed; len(found) == 0 {
		c.Kind = Renamed
	}
	if oldName != c.Name {
		c.Was, found = oldName, append(found, "was called "+quoted(oldName))
	}
	if c.Detail = strings.Join(found, "; "); c.Detail != "" {
		d.Changes = append(d.Changes, c)
	}
}
