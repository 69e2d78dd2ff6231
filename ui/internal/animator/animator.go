// Package animator is the inspector that runs the machine shown, one input at a time.
package animator

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"eventour/app/animate"
	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/app/typed"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const title = "Animate"

type animator struct {
	s    *session.Session
	view *session.View
	face
	state
}

type state struct {
	// script outlives edits, even those that leave the machine with errors. name says where it came from, if from elsewhere.
	script animate.Script
	name   string
	// run is nil while there is none, and err then says why. It stands after done steps, or at the line that stopped it.
	run  *animate.Run
	err  error
	done int
	// offers are what can be sent from there.
	offers []xmachine.Step

	// The script was last played for this model of this project, which had this meaning.
	project           *project.Project
	model             string
	meaning           int
	playing, offering *session.Job
	// focusDue gives the keyboard to the inputs once the run is there, since what is hidden cannot take it.
	focusDue bool
}

// Install adds the inspector, and lets other panels replay their runs in it.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *animator {
	a := &animator{s: s}
	s.On(session.Opened, func() { a.state = state{} })
	a.view = s.AddInspector(session.Panel{
		Title: title, Build: a.build, Refresh: a.refresh, Shown: func(bool) { a.light() },
		Topics: session.Edited | session.Selected | session.Analysed,
	})
	s.On(session.Edited, a.followNames)
	s.Replay = a.replay
	s.AddCommand(session.Command{
		Menu: session.ModelMenu, Label: "Animate the machine", Key: fyne.KeyM, Shift: true, Enabled: func() bool { return s.Machine() != nil },
		Do: func() {
			s.ShowTab(title)
			a.pages.Show(inputsPage)
			if a.focusDue = !a.ready(); !a.focusDue {
				s.Window.Canvas().Focus(a.inputs)
			}
		},
	})
	return a
}

// followNames sees every edit, even out of view, since only one at a time can be told to be a renaming.
func (a *animator) followNames() {
	if a.project == nil {
		return
	}
	p := a.s.Project()
	a.project, a.model = p, edit.Successor(a.project, p, a.model)
	if m := p.Machine(a.model); m != nil {
		a.script = a.script.Following(m)
	}
}

func (a *animator) refresh() {
	m := a.s.Machine()
	if m == nil {
		return
	}
	if a.project == nil || a.meaning != a.s.Document().Meaning() || a.model != m.Name {
		if a.project != nil && edit.Successor(a.project, a.s.Project(), a.model) != m.Name {
			a.script, a.name, a.run, a.done = animate.Script{}, "", nil, 0
		}
		a.play(false)
	}
	a.light()
}

// play carries the script out on the machine as it is now.
func (a *animator) play(scroll bool) {
	m, script := a.s.Machine(), a.script
	a.playing.Drop()
	a.offering.Drop()
	a.project, a.model, a.meaning, a.err = a.s.Project(), m.Name, a.s.Document().Meaning(), nil
	a.playing = session.Go(a.s, "Running the machine", func(ctx context.Context, _ task.Progress) (*animate.Run, error) {
		return animate.Play(ctx, m, script)
	}, func(run *animate.Run, err error) {
		if a.playing, a.run, a.err = nil, run, err; errors.Is(err, context.Canceled) {
			a.meaning = -1
		}
		focus := a.focusDue && a.view.Visible()
		if a.focusDue = false; run == nil {
			a.fill()
			a.light()
			return
		}
		done := a.done
		a.script = run.Script
		if a.goTo(done, scroll); focus {
			a.s.Window.Canvas().Focus(a.inputs)
		}
		// Mending the machine brings back the steps that it could not take.
		if run.Stopped != nil {
			a.done = done
		}
	})
	a.fill()
}

func (a *animator) replay(name string, steps []suite.Step, done int) {
	if m := a.s.Machine(); m != nil {
		a.s.ShowTab(title)
		a.script, a.name, a.run, a.done = animate.ScriptOf(m, steps), name, nil, done
		a.pages.Show(stepsPage)
		a.play(true)
	}
}

// last is the furthest place in the run: after its steps, or at the line that could not be carried out.
func (a *animator) last() int {
	if a.run.Stopped != nil {
		return len(a.run.Steps) + 1
	}
	return len(a.run.Steps)
}

// at is the place in the run, and taken the number of steps that were carried out to get there.
func (a *animator) at() int    { return min(a.done, a.last()) }
func (a *animator) taken() int { return min(a.done, len(a.run.Steps)) }

func (a *animator) ready() bool { return a.run != nil && a.playing == nil }

func (a *animator) goTo(done int, scroll bool) {
	if !a.ready() {
		return
	}
	a.done = min(max(done, 0), a.last())
	run, taken := a.run, a.taken()
	a.offering.Drop()
	a.offering = session.Go(a.s, "Finding the inputs", func(ctx context.Context, _ task.Progress) ([]xmachine.Step, error) {
		return run.Offers(ctx, taken)
	}, func(offers []xmachine.Step, err error) {
		a.s.Fail("Could not find the inputs", err)
		a.offers = offers
		a.fillOffers()
	})
	a.fill()
	if a.light(); scroll && a.s.Scroll != nil {
		a.s.Scroll(diagram.Selection{Nodes: []string{run.After(taken).State()}})
	}
}

// send makes a call the next step, in place of any that were stepped back over, unless it is the next of those.
func (a *animator) send(call xmachine.Call) error {
	if !a.ready() {
		return nil
	}
	taken := a.taken()
	if taken >= len(a.run.Steps) || a.run.Steps[taken].Call.String() != call.String() {
		run, err := a.run.Send(taken, call)
		if err != nil {
			return err
		}
		a.run, a.script, a.name = run, run.Script, ""
	}
	a.goTo(taken+1, true)
	return nil
}

func (a *animator) sendTyped() {
	if !a.ready() {
		return
	}
	call, err := typed.Call(a.run.Machine, a.entry.Text)
	if err == nil {
		err = a.send(call)
	}
	if err != nil {
		a.complain(err)
	}
	a.entry.SelectAll()
}

func (a *animator) reset() {
	a.script, a.name, a.done = animate.Script{}, "", 0
	a.pages.Show(inputsPage)
	a.play(true)
}

// light shows the state and the transition that led to it. While a new run is on its way, the old one's stay.
func (a *animator) light() {
	var current diagram.Selection
	if a.view.Visible() && a.run != nil {
		if a.playing != nil {
			return
		}
		current.Nodes = []string{a.run.After(a.taken()).State()}
		if at := a.at(); at > 0 && at <= len(a.run.Steps) && !a.run.Steps[at-1].Refused() {
			current.Edges = []int{a.run.Steps[at-1].Transition}
		}
	}
	a.s.Light("animator", diagram.Selection{}, current)
}
