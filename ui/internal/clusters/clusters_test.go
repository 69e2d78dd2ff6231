package clusters

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func open(t *testing.T, example string) (h *sessiontest.Harness, view *tab) {
	h = sessiontest.New(t, func(s *session.Session) { view = install(s) })
	h.OpenExample(example)
	h.ShowTab("Clusters")
	h.Settle()
	return h, view
}

func TestEventsHaveTheirClustersInTheTableAndTheDiagram(t *testing.T) {
	for _, example := range []string{"hotel", "microwave"} {
		h, view := open(t, example)
		for row, e := range h.Analysis().Events {
			view.members.Choose(row)
			number, sum := int(view.members.Cell(row, "Cluster").Value), 0.0
			bar := view.members.Cell(row, "Memberships").Segments
			for k, segment := range bar {
				if sum += segment.Share; segment.Share > bar[number-1].Share {
					t.Errorf("%s is shown in %d but belongs more to %d", e.Name, number, k+1)
				}
			}
			o := h.Overlay()
			if drawn := o.Clusters[e.ID] + o.EdgeClusters[e.Transition]; drawn != number || math.Abs(sum-1) > 1e-9 || view.plane.selected != row || view.clusters.Selected() != number-1 {
				t.Errorf("%s is in %d, is drawn in %d, and has memberships of %v in all", e.Name, number, drawn, sum)
			}
		}
	}
}

func TestADotSelectsItsRowAndItsNode(t *testing.T) {
	h, view := open(t, "hotel")
	view.plane.Resize(fyne.NewSize(400, 300))
	dots := view.plane.currentDots()
	for row, e := range h.Analysis().Events {
		// Events with the same attributes share a dot, and take turns.
		for range dots {
			if test.TapAt(view.plane, fyne.NewPos(dots[row].X, dots[row].Y)); view.members.Selected() == row {
				break
			}
		}
		if place := h.Place(); view.members.Selected() != row || place.Model != e.Graph || place.Nodes[0] != e.ID || !strings.Contains(view.belonging.Text, e.Name) {
			t.Fatalf("the dot of %s leads to %+v: %s", e.ID, place, view.belonging.Text)
		}
	}
	view.clusters.Choose(1)
	if view.members.Cell(view.members.Selected(), "Cluster").Value != 2 {
		t.Errorf("cluster 2 leads to %q", view.belonging.Text)
	}
}

func TestColoursLeaveWithTheTabUnlessKept(t *testing.T) {
	h, view := open(t, "shop")
	if view.view.SetVisible(false); len(h.Overlay().Clusters) > 0 {
		t.Error("the colours outlast the tab")
	}
	if h.Command("Cluster colours in every tab"); len(h.Overlay().Clusters) != 5 {
		t.Errorf("the colours are %v", h.Overlay().Clusters)
	}
}

func TestTheOptionsTakeEffect(t *testing.T) {
	h, view := open(t, "hotel")
	if view.validityFrame.Says() != "" {
		t.Errorf("with a choice made for it, the validity page says %q", view.validityFrame.Says())
	}
	o := h.Options()
	o.Rank.By = "fcm"
	h.SetOptions("", o)
	view.number.SetSelected("3 clusters")
	view.method.SetSelected("Competitive learning")
	view.scale.SetSelected("Not scaled")
	test.Tap(view.weights)
	test.Type(h.Window.Canvas().Focused().(*parts.Entry), "0")
	h.Settle()
	a := h.Analysis()
	if view.clusters.Rows() != 3 || a.Ranked.Order != "acl" || a.Scaled[0][0] != 0 || a.Scaled[0][1] != a.Attributes.Values[0][1] {
		t.Errorf("%d clusters and the order %s, of rows like %v", view.clusters.Rows(), a.Ranked.Order, a.Scaled[0])
	}
	if !strings.Contains(view.validityFrame.Says(), "Automatic") || view.weights.Text != "Weights (1 set)…" {
		t.Errorf("the tab says %q and %q", view.validityFrame.Says(), view.weights.Text)
	}
}

func TestAWeightForNothingIsExplainedAndCanBeCleared(t *testing.T) {
	h, view := open(t, "shop")
	o := h.Options()
	o.Cluster.Weights = map[string]float64{"gone": 2}
	h.SetOptions("", o)
	h.Settle()
	if names := view.weighable(); !strings.Contains(view.frame.Says(), `"gone"`) || names[len(names)-1].Key != "gone" {
		t.Errorf("the tab says %q and offers %v", view.frame.Says(), names)
	}
}

func TestExport(t *testing.T) {
	h, _ := open(t, "shop")
	path := filepath.Join(t.TempDir(), "clusters.md")
	h.Answer(path, 2)
	h.Command("Export clusters…")
	if data, err := os.ReadFile(path); !strings.Contains(string(data), "in 2") || !strings.Contains(string(data), "under-partition") {
		t.Errorf("exported %q (%v)", data, err)
	}
}
