package learn

import (
	"slices"

	"eventour/prioritize/suite"
)

// A stray is a place where a path leaves the model. It holds observed steps, or outside for the start or the end.
type stray struct {
	after, step int32
	kind        Kind
}

// A follower takes paths through a reference. Since steps may share a name, it keeps every place that a path may be at.
type follower struct {
	*reference
	steps []suite.Step
	// stepWordings holds those of each observed step.
	stepWordings [][]int32
	// links holds, step after step, each edge that the path may have taken; those from latest on are the last step's.
	links  []link
	latest int
	// taken has the edge of each step of the path, and then of its end. Its goal is noGoal where the path strays.
	taken  []edge
	strays []stray
}

type link struct {
	edge
	position, before int
}

func newFollower(r *reference, steps []suite.Step) *follower {
	f := &follower{reference: r, steps: steps, stepWordings: make([][]int32, len(steps))}
	for i, s := range steps {
		f.stepWordings[i] = r.recognise(s)
	}
	return f
}

// follow sets taken and strays. After a step that the model forbids, it goes on from wherever that step leads; a step
// that the model lacks is passed over.
func (f *follower) follow(path []int32) {
	f.taken, f.strays = f.taken[:0], f.strays[:0]
	for range len(path) + 1 {
		f.taken = append(f.taken, edge{goal: noGoal, step: -1})
	}
	f.restart([]int32{start})
	after, refused := int32(outside), false
	for k, step := range path {
		wordings := f.stepWordings[step]
		if refused = f.steps[step].Refused; len(wordings) == 0 {
			f.strays = append(f.strays, stray{outside, step, UnknownStep})
			continue
		} else if refused {
			continue
		}
		if !f.advance(k, wordings) {
			f.strays = append(f.strays, stray{after, step, ForbiddenStep})
			f.settle(f.latest)
			f.restart(f.targets[wordings[len(wordings)-1]])
		}
		after = step
	}
	last := slices.IndexFunc(f.links[f.latest:], func(l link) bool {
		_, ends := f.exits[l.to]
		return ends
	})
	if f.settle(f.latest + max(last, 0)); refused || after == outside {
		return
	}
	if last < 0 {
		f.strays = append(f.strays, stray{after, outside, EarlyEnd})
	} else {
		f.taken[len(path)].goal = f.exits[f.links[f.latest+last].to]
	}
}

func (f *follower) restart(places []int32) {
	f.links, f.latest = f.links[:0], 0
	for _, place := range places {
		f.links = append(f.links, link{edge: edge{to: place}, before: -1})
	}
}

// advance takes a step from each place that allows it, by the most telling wording that any does.
func (f *follower) advance(position int, wordings []int32) bool {
	end := len(f.links)
	for _, wording := range wordings {
		for before := f.latest; before < end; before++ {
			for _, e := range f.edges[[2]int32{f.links[before].to, wording}] {
				if !slices.ContainsFunc(f.links[end:], func(l link) bool { return l.to == e.to }) {
					f.links = append(f.links, link{e, position, before})
				}
			}
		}
		if len(f.links) > end {
			f.latest = end
			return true
		}
	}
	return false
}

// settle records the edges that lead to a link.
func (f *follower) settle(last int) {
	for l := f.links[last]; l.before >= 0; l = f.links[l.before] {
		f.taken[l.position] = l.edge
	}
}
