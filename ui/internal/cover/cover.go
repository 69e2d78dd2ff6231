// Package cover is the inspector that shows what a machine's suite is built from: the state cover, the characterisation
// set W, and the conditions of the guarantee.
package cover

import (
	"context"
	"errors"
	"slices"

	"eventour/app/diagram"
	"eventour/app/model/machine"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const title = "Cover"

type panel struct {
	s    *session.Session
	view *session.View
	face
	state
}

type state struct {
	// basis is nil while there is none, and err then says why. It is of the model and the meaning named.
	basis   *basis
	err     error
	model   string
	meaning int
	// from is the row of the cover that W is tried after, and probes are W's trials there once they are known.
	from             int
	probes           []xmachine.Trial
	finding, probing *session.Job
}

type basis struct {
	xmachine.Basis
	model  *xmachine.Model
	seed   uint64
	ways   []xmachine.Trial
	labels map[string]string
}

// Install adds the inspector.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *panel {
	p := &panel{s: s}
	s.On(session.Opened, func() { p.state = state{} })
	p.view = s.AddInspector(session.Panel{
		Title: title, Build: p.build, Refresh: p.refresh, Shown: func(bool) { p.light() }, Topics: session.Analysed | session.Edited,
	})
	s.On(session.Selected, func() {
		if p.view.Visible() {
			p.followSelection()
		}
	})
	s.AddCommand(session.Command{
		Menu: session.TestsMenu, Label: "State cover and W", Enabled: func() bool { return s.Machine() != nil }, Do: func() { s.ShowTab(title) },
	})
	return p
}

func (p *panel) refresh() {
	m := p.s.Machine()
	if m == nil {
		return
	}
	if meaning := p.s.Document().Meaning(); p.model != m.Name || p.meaning != meaning || errors.Is(p.err, context.Canceled) {
		p.finding.Drop()
		p.probing.Drop()
		p.state = state{model: m.Name, meaning: meaning}
		o := p.s.Options()
		p.finding = session.Go(p.s, "Finding the state cover and W", func(ctx context.Context, _ task.Progress) (*basis, error) {
			return find(ctx, m, o.Generate.W, o.SeedOrDefault())
		}, func(b *basis, err error) {
			if p.basis, p.err = b, err; b != nil {
				p.probe(0)
			}
			p.fill()
		})
		p.fill()
	}
	p.fillGuarantee()
	p.light()
}

func find(ctx context.Context, m *xmachine.Machine, w []string, seed uint64) (b *basis, err error) {
	b = &basis{seed: seed, labels: map[string]string{}}
	compiled, err := machine.Compile(m)
	if err != nil {
		return nil, err
	}
	b.model = compiled.Compiled()
	if b.Basis, err = b.model.Basis(ctx, w); err != nil {
		return nil, err
	}
	if b.ways, err = b.model.Try(ctx, seed, b.Cover); err != nil {
		return nil, err
	}
	for _, s := range m.States {
		b.labels[s.ID] = s.Label()
	}
	return b, nil
}

// probe tries W after a row of the cover.
func (p *panel) probe(from int) {
	b := p.basis
	sequences := make([][]string, len(b.W))
	for i, w := range b.W {
		sequences[i] = slices.Concat(b.Cover[from], w)
	}
	p.probing.Drop()
	p.from, p.probes = from, nil
	p.probing = session.Go(p.s, "Finding inputs for W", func(ctx context.Context, _ task.Progress) ([]xmachine.Trial, error) {
		return b.model.Try(ctx, b.seed, sequences)
	}, func(trials []xmachine.Trial, err error) {
		p.s.Fail("Could not find inputs for W", err)
		p.probes = trials
		p.fillW()
	})
	p.fillW()
}

// followSelection turns to a state that is selected in the diagram.
func (p *panel) followSelection() {
	if nodes := p.s.Place().Nodes; p.basis != nil && len(nodes) == 1 {
		if row := slices.Index(p.basis.States, nodes[0]); row >= 0 && row != p.states.Selected() {
			p.states.Choose(row)
		}
	}
}

// chosen returns the trial in the row that is chosen on the page in view, and how many of its last steps the row is about.
func (p *panel) chosen() (trial *xmachine.Trial, own int) {
	switch state, w := p.states.Selected(), p.w.Selected(); {
	case p.basis == nil:
	case p.pages.Shown() == coverPage && state != grid.None:
		return &p.basis.ways[state], len(p.basis.ways[state].Steps)
	case p.pages.Shown() == wPage && w != grid.None && p.probes != nil:
		return &p.probes[w], len(p.ownSteps(p.probes[w]))
	}
	return nil, 0
}

// ownSteps returns the steps of a trial of W that come after the way to the state, and after any detour.
func (p *panel) ownSteps(t xmachine.Trial) []xmachine.Step {
	return t.Steps[len(t.Steps)-max(min(t.Direct, t.Tried-len(p.basis.Cover[p.from])), 0):]
}

// light shows the chosen sequence's path. Its selected step stands out, or else its last.
func (p *panel) light() {
	var lit, current diagram.Selection
	if trial, _ := p.chosen(); p.view.Visible() && trial != nil {
		lit.Nodes = []string{p.basis.model.Start().State()}
		current.Nodes = lit.Nodes[:1]
		for i, step := range trial.Steps {
			here := diagram.Selection{Nodes: []string{step.To}}
			if !step.Refused() {
				here.Edges = []int{step.Transition}
			}
			lit.Nodes, lit.Edges = append(lit.Nodes, step.To), append(lit.Edges, here.Edges...)
			if selected := p.steps.Selected(); selected == i || selected == grid.None {
				current = here
			}
		}
	}
	p.current = current
	p.s.Light("cover", lit, current)
}
