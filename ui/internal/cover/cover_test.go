package cover

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func open(t *testing.T, example string) (h *sessiontest.Harness, p *panel) {
	h = sessiontest.New(t, func(s *session.Session) { p = install(s) })
	h.OpenExample(example)
	h.Command("State cover and W")
	return h, p
}

func column(table *grid.Table, title string) string {
	var cells []string
	for row := range table.Rows() {
		cells = append(cells, table.Cell(row, title).Text)
	}
	return strings.Join(cells, "; ")
}

func TestEachStateIsReachedAndAnswersWInItsOwnWay(t *testing.T) {
	for _, example := range []string{"microwave", "bank"} {
		h, p := open(t, example)
		answers := map[string]bool{}
		for _, state := range h.Machine().States {
			h.Select(diagram.Selection{Nodes: []string{state.ID}})
			h.Settle()
			if reached := h.Overlay().Current.Nodes; !slices.Equal(reached, []string{state.ID}) || p.after.Text != state.Label() {
				t.Errorf("the way to %s leads to %s, and W is shown for %s", state.ID, reached, p.after.Text)
			}
			answers[column(p.w, "Expect")] = true
		}
		if len(answers) != len(h.Machine().States) {
			t.Errorf("the states of the %s answer %v", example, answers)
		}
	}
}

func TestADetourIsShownAndCanBeAnimated(t *testing.T) {
	h, p := open(t, "bank")
	var replayed []suite.Step
	h.Replay = func(_ string, steps []suite.Step, _ int) { replayed = steps }
	p.states.Choose(slices.Index(p.basis.States, "frozen"))
	h.Settle()
	if got := column(p.steps, "Expect"); got != "Opened; Declined; Declined; Frozen" || p.caption.Text != "4 steps, with a detour" {
		t.Errorf("%s: %s", p.caption.Text, got)
	}
	if p.steps.Choose(1); !slices.Equal(h.Overlay().Current.Edges, []int{3}) || !slices.Equal(h.Overlay().Lit.Edges, []int{0, 3, 3, 5}) {
		t.Errorf("the diagram has %+v", h.Overlay())
	}
	if test.Tap(p.animate); len(replayed) != 4 || replayed[3].Output != "Frozen" {
		t.Errorf("it replays %+v", replayed)
	}
}

func TestItFollowsTheOptionsAndTheMachine(t *testing.T) {
	h, p := open(t, "microwave")
	o := h.Options()
	o.Generate.W = []string{"OPEN", "CLOSE"}
	h.SetOptions("", o)
	if h.Settle(); column(p.w, "Sequence") != "OPEN; CLOSE" || column(p.w, "Expect") != "DOpen; Refused" {
		t.Errorf("W is %s, with %s", column(p.w, "Sequence"), column(p.w, "Expect"))
	}
	p.states.Choose(2)
	broken := h.Machine().Functions[0]
	broken.Guard = "1 +"
	h.Do(edit.ReplaceFunction{Model: "Microwave", Function: broken})
	if h.Settle(); !strings.Contains(p.frame.Says(), "errors are mended") || !h.Overlay().Lit.Empty() {
		t.Errorf("with a mistake it says %q", p.frame.Says())
	}
	h.Undo()
	if h.Settle(); column(p.states, "Reached by") != "Starting; OPEN; RUN" {
		t.Errorf("the cover is %s", column(p.states, "Reached by"))
	}
	h.OpenProject(edit.BlankMachine())
	h.Do(edit.AddNode{Model: h.Machine().Name, Name: "Alone"})
	if h.Settle(); column(p.states, "State") != "Alone" || p.w.Rows() != 0 {
		t.Errorf("for one state it says %q", p.frame.Says())
	}
}
