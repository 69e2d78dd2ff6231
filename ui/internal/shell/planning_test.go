package shell

import (
	"testing"

	"fyne.io/fyne/v2/widget"
)

func TestAnEventGetsItsPriorityAndMinutes(t *testing.T) {
	r := chain(t)
	r.pick("b")
	r.field("It takes").SetText("2,5")
	for _, o := range r.objects() {
		if priority, ok := o.(*widget.Select); ok && priority.Selected == "normal" {
			priority.SetSelected("critical")
		}
	}
	if e := r.s.Project().Graphs[0].Events[1]; e.Priority != "critical" || e.Minutes.String() != "2.5" {
		t.Errorf("got %+v", e)
	}
}
