package edit

import (
	"reflect"

	"eventour/app/project"
)

// A History is a project with every state it has been in. The states share whatever an edit left alone.
type History struct {
	states []state
	at     int
	// spell names the typing that made the newest state, while more of it may join that state.
	spell    string
	meanings int
}

type state struct {
	project *project.Project
	// model is where the edit that led to this state was made.
	model   string
	meaning int
}

// NewHistory returns a history that starts at p.
func NewHistory(p *project.Project) *History { return &History{states: []state{{project: p}}} }

// Project returns the present state. It must not be written to.
func (h *History) Project() *project.Project { return h.states[h.at].project }

// Meaning returns a number that two states share only if they differ in nothing but positions, bends and the
// options for sampling, none of which changes the ranked suite.
func (h *History) Meaning() int { return h.states[h.at].meaning }

// Do makes an edit as one step, and forgets the steps that were undone. An edit that changes nothing is no step.
func (h *History) Do(e Edit) (Change, error) { return h.Type("", e) }

// Type is [History.Do], but consecutive edits with the same spell, such as the keys typed in one field, are one step.
func (h *History) Type(spell string, e Edit) (Change, error) {
	c, err := Apply(h.Project(), e)
	if err != nil {
		return c, err
	}
	if reflect.DeepEqual(c.Project, h.Project()) {
		c.Project = h.Project()
		return c, nil
	}
	next := state{c.Project, c.Model, h.Meaning()}
	if !cosmetic(e) && !onlySampling(e, h.Project().Options) {
		h.meanings++
		next.meaning = h.meanings
	}
	if spell == "" || spell != h.spell {
		h.at++
	}
	h.states, h.spell = append(h.states[:h.at], next), spell
	return c, nil
}

func onlySampling(e Edit, before project.Options) bool {
	set, ok := e.(SetOptions)
	before.Sample = set.Options.Sample
	return ok && reflect.DeepEqual(before, set.Options)
}

// EndSpell makes the next edit a step of its own.
func (h *History) EndSpell() { h.spell = "" }

// CanUndo reports whether there is a step to take back.
func (h *History) CanUndo() bool { return h.at > 0 }

// CanRedo reports whether there is an undone step to make again.
func (h *History) CanRedo() bool { return h.at < len(h.states)-1 }

// Undo takes back the last step, if any, and returns the name of the model it was made in.
func (h *History) Undo() (model string) {
	if h.CanUndo() {
		model = h.states[h.at].model
		h.at, h.spell = h.at-1, ""
	}
	return model
}

// Redo makes the last undone step again, if any, and returns the name of the model it is made in.
func (h *History) Redo() (model string) {
	if h.CanRedo() {
		h.at++
		model = h.states[h.at].model
	}
	return model
}
