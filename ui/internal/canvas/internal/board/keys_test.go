package board

import (
	"testing"

	"eventour/app/diagram"
)

func TestAGraphIsDrawnByKeysAlone(t *testing.T) {
	d := newDesk(t, &diagram.Scene{Nodes: sample().Nodes[3:]})
	d.press(ctrl, KeyRight)
	d.CloseField("x", true)
	d.press(ctrl, KeyDown)
	d.CloseField("y", true)
	d.Rune('l', bare)
	d.Rune('c', bare)
	d.press(bare, KeyRight, KeyEnter, KeyF2)
	d.CloseField("why", true)
	d.press(shift, KeyLeft)
	d.Rune('n', bare)
	d.CloseField("z", true)
	d.press(bare, KeyDelete)
	d.want("add x {248 200} from [", "add y {248 295} from x", "connect y y", "connect y ]", "rename y why",
		"move map[y:{238 295}]", "add z {640 400} from ", "delete {[z] []}")
	d.wantSelected("{[] []}")
}

func TestKeysSelect(t *testing.T) {
	d := newDesk(t, sample())
	d.press(bare, KeyDown)
	d.wantSelected("{[[] []}")
	d.press(bare, KeyRight, KeyDown, KeyUp)
	d.press(Modifiers{Alt: true, Shift: true}, KeyRight)
	d.wantSelected("{[a b] []}")
	d.press(alt, KeyDown, KeyUp)
	d.press(ctrl, KeyEnter)
	d.press(shift, KeyF10)
	d.want("open b", "leave", "open b", "menu {600 200} {[a b] []}")
	d.press(bare, KeyPageUp, KeyPageUp)
	d.wantSelected("{[]] []}")
	d.SelectAll()
	d.press(bare, KeyDelete)
	d.want("delete {[a b c] [0 1 2]}")
	d.press(bare, KeyEscape)
	d.wantSelected("{[] []}")
}

func TestKeysReachAndChangeEdges(t *testing.T) {
	d := newDesk(t, sample())
	d.Select(oneNode("a"))
	d.Rune('a', bare)
	d.Rune('a', bare)
	d.wantSelected("{[] [0]}")
	d.Rune('A', shift)
	d.press(shift, KeyUp, KeyUp, KeyDown)
	d.Rune('s', bare)
	d.Rune('t', bare)
	d.press(bare, KeyDown, KeyEnter)
	d.Rune('h', bare)
	d.press(bare, KeyRight, KeyEnter, KeyEnter)
	d.Rune('h', bare)
	d.drag(pt(300, 400))
	d.want("bend 1 10", "bend 1 20", "bend 1 10", "bend 1 0", "reattach 1 c b", "reattach 1 a ]", "edit 1", "reattach 1 a c")
}

func TestKeysKeepTheSelectionInView(t *testing.T) {
	d := newDesk(t, sample())
	d.SetZoom(mostZoom)
	for range 6 {
		if d.press(bare, KeyPageDown); !d.view.Visible().Contains(d.node(d.chosenNode()).At) {
			t.Errorf("%v is out of view", d.Selection())
		}
	}
}
