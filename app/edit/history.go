package edit

import (
	"reflect"

	"eventour/app/project"
)

// A History is a project with every state it has been in.
type History struct {
	project *project.Project
	version
	// The last step of each list is a patch on the project, and each other one on the step after it.
	done, undone []step
	// spell names the typing that made the present state, while more of it may join that state.
	spell     string
	revisions int
}

type version struct {
	// model is where the edit that led to a state was made.
	model             string
	revision, meaning int
}

type step struct {
	patch
	version
}

// NewHistory returns a history that starts at p.
func NewHistory(p *project.Project) *History { return &History{project: p} }

// Project returns the present state. It must not be written to.
func (h *History) Project() *project.Project { return h.project }

// Revision returns a number that belongs to the present state, and comes back with it. The first state's is 0.
func (h *History) Revision() int { return h.revision }

// Meaning returns a number that two states share only if they differ in nothing but positions, bends and the
// options for sampling, none of which changes the ranked suite.
func (h *History) Meaning() int { return h.meaning }

// Do makes an edit as one step, and forgets the steps that were undone. An edit that changes nothing is no step.
func (h *History) Do(e Edit) (Change, error) { return h.Type("", e) }

// Type is [History.Do], but consecutive edits with the same spell, such as the keys typed in one field, are one step.
func (h *History) Type(spell string, e Edit) (Change, error) {
	c, err := Apply(h.project, e)
	if err != nil {
		return c, err
	}
	if reflect.DeepEqual(c.Project, h.project) {
		c.Project = h.project
		return c, nil
	}
	h.revisions++
	next := version{c.Model, h.revisions, h.revisions}
	if cosmetic(e) || onlySampling(e, h.project.Options) {
		next.meaning = h.meaning
	}
	if spell != "" && spell == h.spell {
		h.project, h.version = h.pop(&h.done)
	}
	h.advance(&h.done, c.Project, next)
	h.undone, h.spell = nil, spell
	return c, nil
}

func onlySampling(e Edit, before project.Options) bool {
	set, ok := e.(SetOptions)
	before.Sample = set.Options.Sample
	return ok && reflect.DeepEqual(before, set.Options)
}

func (h *History) pop(steps *[]step) (*project.Project, version) {
	last := (*steps)[len(*steps)-1]
	*steps = (*steps)[:len(*steps)-1]
	return last.on(h.project), last.version
}

// advance makes p the present state, and puts the one that was on a list.
func (h *History) advance(steps *[]step, p *project.Project, v version) {
	*steps = append(*steps, step{diff(h.project, p), h.version})
	h.project, h.version, h.spell = p, v, ""
}

// EndSpell makes the next edit a step of its own.
func (h *History) EndSpell() { h.spell = "" }

// CanUndo reports whether there is a step to take back.
func (h *History) CanUndo() bool { return len(h.done) > 0 }

// CanRedo reports whether there is an undone step to make again.
func (h *History) CanRedo() bool { return len(h.undone) > 0 }

// Undo takes back the last step, if any, and returns the name of the model it was made in.
func (h *History) Undo() (model string) {
	if h.CanUndo() {
		model = h.model
		p, v := h.pop(&h.done)
		h.advance(&h.undone, p, v)
	}
	return model
}

// Redo makes the last undone step again, if any, and returns the name of the model it is made in.
func (h *History) Redo() (model string) {
	if h.CanRedo() {
		p, v := h.pop(&h.undone)
		h.advance(&h.done, p, v)
		model = h.model
	}
	return model
}
