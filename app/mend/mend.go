// Package mend offers the edits that put common problems right in one step.
package mend

import (
	"context"
	"slices"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
)

// A Mend is one way to put a problem right. Its label is a button's.
type Mend struct {
	Label string
	Edit  edit.Edit
}

// For returns the mends of one of the project's problems, the likeliest first. Most problems have none.
func For(p *project.Project, problem model.Problem) []Mend {
	name, node := problem.Model, problem.Node
	deleteNode := Mend{"Delete it", edit.Delete{Model: name, Selection: edit.Selection{Nodes: []string{node}}}}
	deleteEdge := Mend{"Delete the arc", edit.Delete{Model: name, Selection: edit.Selection{Arcs: []int{problem.Edge}}}}
	m := p.Machine(name)
	if m != nil {
		deleteEdge.Label = "Delete the transition"
	}
	switch code := problem.Code; {
	case code == catalog.Unclear:
		mends := []Mend{{"It is right", edit.Confirm{Model: name, Message: problem.Message}}}
		if problem.Edge >= 0 {
			mends = append(mends, deleteEdge)
		}
		return mends
	case problem.Edge >= 0 && slices.Contains([]string{"into-entry", "out-of-exit", "entry-to-exit", "repeated-arc", "unknown-event", "repeated-transition"}, code):
		return []Mend{deleteEdge}
	case m != nil && code == "no-initial" && len(m.States) > 0:
		return []Mend{{"Start in " + m.States[0].Label(), edit.SetInitial{Model: name, State: m.States[0].ID}}}
	case p.Graph(name) == nil || node == "":
	case code == "unreachable" && problem.Severity == esg.Error:
		return []Mend{{"Let tests start here", edit.Connect{Model: name, From: esg.Entry, To: node}}, deleteNode}
	case code == "dead-end" && problem.Severity == esg.Error:
		return []Mend{{"Let tests end here", edit.Connect{Model: name, From: node, To: esg.Exit}}, deleteNode}
	}
	return nil
}

// All applies the likeliest mend to each problem that has one, and says what it did. One mend may settle several
// problems, so the project is checked again after each.
func All(ctx context.Context, p *project.Project) (_ *project.Project, done []string, err error) {
	tried := map[[2]string]int{}
	for mended := true; mended && ctx.Err() == nil; {
		mended = false
		problems := catalog.Check(p)
		for _, problem := range problems {
			// A problem that its mend leaves standing has as many others beside it as before.
			mends, key := For(p, problem), [2]string{problem.Model, problem.Message}
			if len(mends) == 0 || tried[key] == len(problems) {
				continue
			}
			tried[key] = len(problems)
			if change, err := edit.Apply(p, mends[0].Edit); err == nil {
				p, mended, done = change.Project, true, append(done, problem.Model+": "+problem.Message+" "+mends[0].Label+".")
				break
			}
		}
	}
	return p, done, ctx.Err()
}
