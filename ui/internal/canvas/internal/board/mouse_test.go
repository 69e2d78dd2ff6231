package board

import (
	"testing"
	"time"

	"eventour/app/diagram"
)

func TestClicksAndMarqueeSelect(t *testing.T) {
	d := newDesk(t, sample())
	reports := 0
	d.on.Selected = func(diagram.Selection) { reports++ }
	d.drag(pt(300, 200))
	d.keys = shift
	d.drag(pt(600, 200))
	d.drag(pt(450, 203))
	d.wantSelected("{[a b] [1]}")
	d.drag(pt(300, 200))
	d.drag(pt(200, 350), pt(250, 380), pt(400, 450))
	d.wantSelected("{[b c] [1]}")
	d.keys = bare
	d.drag(pt(600, 200))
	d.wantSelected("{[b] []}")
	if reports != 6 {
		t.Errorf("six gestures made %d reports", reports)
	}
	d.drag(pt(700, 300), pt(250, 100))
	d.wantSelected("{[a b] [1]}")
	d.drag(pt(900, 600))
	d.wantSelected("{[] []}")
	d.want()
}

func TestDoubleClicksAddRenameAndOpen(t *testing.T) {
	d := newDesk(t, sample())
	d.doubleClick(pt(603, 500))
	d.CloseField(" new ", true)
	d.wantSelected("{[new] []}")
	d.doubleClick(pt(300, 200))
	d.CloseField("Z", true)
	d.doubleClick(pt(300, 200))
	d.CloseField("cancelled", false)
	d.doubleClick(pt(100, 200))
	d.CloseField("an entry has no name", true)
	d.doubleClick(pt(600, 200))
	d.doubleClick(pt(450, 200))
	d.want("add new {600 500} from ", "rename a Z", "open b", "edit 1")
}

func TestHandlesConnect(t *testing.T) {
	d, handle := newDesk(t, sample()), pt(300, 433)
	if d.Move(pt(300, 400), bare); len(d.aids().Handles) != 4 {
		t.Errorf("a hovered node has the handles %v", d.aids().Handles)
	}
	d.drag(handle, pt(500, 300), pt(600, 200))
	d.drag(handle, pt(500, 300), pt(300, 400))
	d.drag(handle, pt(100, 200))
	d.want("connect c b", "connect c c")
	d.drag(handle, pt(597, 610))
	d.CloseField("far", true)
	d.drag(handle)
	d.CloseField("near", true)
	d.want("add far {600 610} from c", "add near {300 495} from c")

	d.Move(pt(300, 200), bare) // from the node, its handle wins over the edge beneath
	d.drag(pt(344, 200), pt(800, 200))
	d.want("connect a ]")
}

func TestDraggingMovesTheSelectionOnceAndSnaps(t *testing.T) {
	d := newDesk(t, sample())
	d.down(Primary, pt(310, 405))
	if d.Move(pt(614, 505), bare); len(d.aids().Guides) != 1 {
		t.Errorf("got the guides %v", d.aids().Guides)
	}
	d.Release(Primary)
	d.keys = ctrl
	d.drag(pt(310, 405), pt(614, 505))
	d.want("move map[c:{600 500}]", "move map[c:{604 500}]")
	d.Select(diagram.Selection{Nodes: []string{"a", "c"}})
	d.drag(pt(300, 200), pt(310, 220), pt(350, 250))
	d.drag(pt(300, 200), pt(301, 202))
	d.want("move map[a:{350 250} c:{350 450}]")
}

func TestEscapeAbandonsEveryDrag(t *testing.T) {
	for _, from := range []point{pt(300, 400), pt(300, 433), pt(450, 200), pt(900, 600)} {
		d := newDesk(t, sample())
		d.down(Primary, from)
		selected := d.Selection()
		d.Move(pt(500, 100), bare)
		d.press(bare, KeyEscape)
		d.Move(pt(600, 200), bare)
		d.Release(Primary)
		if d.want(); d.Field() != nil || len(d.Selection().Nodes) != len(selected.Nodes) {
			t.Errorf("the drag from %v left its mark", from)
		}
	}
}

func TestDraggingBendsAndReattaches(t *testing.T) {
	d := newDesk(t, sample())
	d.drag(pt(450, 200), pt(450, 140))
	d.drag(pt(450, 140), pt(450, 196))
	d.want("bend 1 60", "bend 1 0")
	d.drag(pt(569, 200), pt(300, 400))
	d.drag(pt(330, 200), pt(300, 400))
	d.drag(pt(330, 200), pt(800, 200))
	d.drag(pt(569, 200), pt(700, 600))
	d.want("reattach 1 a c", "reattach 1 c b")

	d.on.Connect("c", "c")
	d.drag(pt(300, 353), pt(300, 459))
	d.want("connect c c", "bend 3 -40")
}

func TestDraggingAddsMovesAndRemovesWaypoints(t *testing.T) {
	d := newDesk(t, sample())
	d.Select(oneEdge(1))
	d.drag(pt(390, 200), pt(304, 80)) // the grip a quarter along; it snaps above a
	d.drag(pt(450, 140), pt(596, 83)) // anywhere on the line
	d.want("reroute [1] [{300 80}]", "reroute [1] [{300 80} {600 80}]")
	d.drag(pt(600, 80), pt(640, 84))
	d.press(shift, KeyUp)
	d.want("reroute [1] [{300 80} {640 80}]", "reroute [1] [{300 70} {640 70}]")
	d.drag(pt(640, 70), pt(450, 136)) // into line with its neighbours
	d.Rune('s', bare)
	d.want("reroute [1] [{300 70}]", "bend 1 0")
}

func TestClicksGoThroughABundle(t *testing.T) {
	s := sample()
	s.Edges = []diagram.Edge{{From: "a", To: "b", Label: "x"}, {From: "a", To: "b", Label: "y"}, {From: "a", To: "b", Label: "z"}}
	d := newDesk(t, s)
	for _, want := range []string{"{[] [0]}", "{[] [1]}", "{[] [2]}", "{[] [0]}"} {
		d.drag(pt(390, 200))
		d.wantSelected(want)
	}
}

func TestRightClickSelectsAndAsksForAMenu(t *testing.T) {
	d := newDesk(t, sample())
	d.Select(diagram.Selection{Nodes: []string{"a", "b"}})
	for _, at := range []point{pt(300, 200), pt(300, 400), pt(900, 500)} {
		d.down(Secondary, at)
		d.Release(Secondary)
	}
	d.want("menu {300 200} {[a b] []}", "menu {300 400} {[c] []}", "menu {900 500} {[] []}")
}

func TestPanningAndZooming(t *testing.T) {
	d := newDesk(t, sample())
	d.down(Middle, pt(300, 200))
	d.Move(pt(310, 200), bare)
	d.Release(Middle)
	d.HoldSpace(true)
	d.drag(pt(300, 200), pt(300, 220))
	d.press(bare, KeyLeft)
	d.HoldSpace(false)
	d.Wheel(pt(0, 0), pt(0, 5), 60, bare)
	d.Wheel(pt(0, 0), pt(0, 7), 60, shift)
	if d.want(); d.view.Offset != pt(97, 25) {
		t.Errorf("panned to %v", d.view.Offset)
	}
	under := d.view.ToDiagram(pt(700, 333))
	for range 30 {
		d.Wheel(pt(700, 333), pt(0, 60), 60, ctrl)
	}
	if d.view.Zoom != mostZoom || d.view.ToScreen(under).Sub(pt(700, 333)).Len() > 0.01 {
		t.Errorf("zoomed to %+v", d.view)
	}

	frame := d.aids().Map
	d.drag(frame.Centre())
	if miss := d.view.Visible().Centre().Sub(d.figure.Bounds().Centre()).Len(); miss > 1 {
		t.Errorf("a click on the middle of the map %v missed by %v", frame, miss)
	}
	if d.Fit(); d.aids().Map != (diagram.Rect{}) {
		t.Error("the map shows though everything is in view")
	}
}

func TestADragHeldAtTheBorderPans(t *testing.T) {
	d := newDesk(t, sample())
	d.down(Primary, pt(300, 400))
	if d.Move(pt(900, 400), bare); d.Tick(time.Second) {
		t.Error("panned away from the border")
	}
	d.Move(pt(1316, 400), bare)
	d.Tick(100 * time.Millisecond)
	d.Drop()
	d.want("move map[c:{1386 400}]")
}
