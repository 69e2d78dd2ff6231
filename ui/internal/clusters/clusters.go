// Package clusters is the Clusters tab: how the events are grouped, and why.
package clusters

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/app/output"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/options"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// The pages beside the memberships.
const (
	mapPage = iota
	centresPage
	validityPage
)

type tab struct {
	s    *session.Session
	view *session.View
	// a is the analysis on show, and nil while there is none with clusters.
	a *app.Analysis
	// always keeps the diagram coloured while the tab is out of view.
	always bool

	method, number, fuzziness, scale *options.Select
	weights                          *widget.Button
	form                             *options.Form
	caption                          *widget.Label

	frame, mapFrame, validityFrame *grid.Frame
	split                          *fyne.Container
	pages                          *grid.Pages
	members, centres               *grid.Table
	plane, validity                *grid.Plot
	// scattered is nil while job works it out, and ringed is the event that the map singles out.
	scattered *chart.Scattered
	ringed    int
	job       *session.Job
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	t.view = s.AddTab(session.Panel{
		Title: "Clusters", Build: t.build, Topics: session.Analysed | session.Selected | session.Themed, Refresh: t.refresh,
		Shown: func(bool) { t.colour() },
	})
	s.On(session.Analysed, func() {
		t.form.Refresh()
		t.colour()
	})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export clusters…", Do: t.export})
	s.AddCommand(session.Command{Menu: session.ViewMenu, Label: "Cluster colours in every tab", Checked: func() bool { return t.always }, Do: func() {
		t.always = !t.always
		t.colour()
	}})
	return t
}

func clustered(a *app.Analysis) bool { return a != nil && a.Clusters != nil }

func (t *tab) export() { grid.Export(t.s, "clusters", clustered, output.ClusterTables) }

func (t *tab) build() fyne.CanvasObject {
	t.members, t.centres, t.plane, t.validity = grid.NewTable(), grid.NewTable(), grid.NewPlot(), grid.NewPlot()
	t.members.OnSelected = func(row int) {
		grid.RevealEvent(t.s, t.a, row)
		t.ring()
	}
	t.mapFrame, t.validityFrame, t.pages, t.caption = grid.NewFrame(t.plane), grid.NewFrame(t.validity), grid.NewPages(), grid.Caption("")
	t.pages.Add("Map", t.mapFrame)
	t.pages.Add("Centres", t.centres)
	t.pages.Add("Validity", t.validityFrame)
	t.pages.OnShown = t.describe
	t.caption.Alignment = fyne.TextAlignTrailing
	t.split = parts.NewSplit(t.members, t.pages.Content, parts.Right, t.roomBeside)
	t.frame = grid.NewFrame(t.split)
	right := container.NewHBox(t.pages.Buttons, widget.NewSeparator(), widget.NewButtonWithIcon("Export…", theme.UploadIcon(), t.export))
	return container.NewBorder(grid.Toolbar(t.buildOptions(), t.caption, right), nil, nil, nil, t.frame)
}

// roomBeside widens the heat map with the number of clusters, as far as the charts can spare the room.
func (t *tab) roomBeside(whole float32) float32 {
	const names, column = 270, 42
	return whole - min(max(names+column*float32(t.centres.Rows()), 0.43*whole), 0.62*whole)
}

func (t *tab) refresh() {
	a := t.s.Analysis()
	if t.frame.Follow(t.s, clustered(a)); !clustered(a) {
		a = nil
	}
	same := a != nil && t.a != nil && a.Clusters == t.a.Clusters
	t.a = a
	t.fillOptions()
	if t.describe(); a == nil {
		return
	}
	if !same {
		t.fillMembers(a)
		t.fillCentres(a)
		t.fillValidity(a)
		t.project(a)
		t.split.Layout.Layout(t.split.Objects, t.split.Size())
	}
	t.members.FollowSelection(t.s, a)
	if t.ringed != t.members.Selected() {
		t.ring()
	}
}

func (t *tab) describe() {
	if t.a == nil {
		t.caption.SetText("")
		return
	}
	if t.a.Clusters.Merged {
		t.caption.SetText("Some centres have run together. Choose a lower fuzziness or fewer clusters.")
		return
	}
	t.caption.SetText([]string{
		mapPage:      "Events that lie close together have like attributes.",
		centresPage:  "The typical event of each cluster, scaled and weighted.",
		validityPage: "The number with the lowest index fits best.",
	}[t.pages.Shown()])
}

func (t *tab) fillValidity(a *app.Analysis) {
	switch t.validity.Set(chart.Validity(a.Clusters)); {
	case len(a.Clusters.Validity) > 0:
		t.validityFrame.Set("", "")
	case a.Options.Cluster.Clusters > 0:
		t.validityFrame.Set(fmt.Sprintf("You asked for %s. Choose Automatic to compare the numbers.", grid.Count(a.Options.Cluster.Clusters, "cluster")), "")
	default:
		t.validityFrame.Set("Too few events differ for there to be a choice. Draw some more.", "")
	}
}

func (t *tab) project(a *app.Analysis) {
	t.job.Drop()
	t.scattered = nil
	t.job = session.Go(t.s, "Mapping the clusters", func(context.Context, task.Progress) (chart.Scattered, error) {
		return chart.Scatter(a.Scaled, a.Clusters)
	}, func(scattered chart.Scattered, err error) {
		if err != nil {
			t.mapFrame.Set(session.Sentence(err), "")
			return
		}
		t.scattered = &scattered
		t.mapFrame.Set("", "")
		t.ring()
	})
}

func (t *tab) ring() {
	switch t.ringed = t.members.Selected(); {
	case t.scattered == nil:
	case t.ringed == grid.None:
		t.plane.Set(t.scattered.Chart())
	default:
		t.plane.Set(t.scattered.Chart(t.ringed))
	}
}

// colour gives the events in the diagram their clusters' colours. They stay while new ones are on their way, so that
// the diagram does not flash with each edit.
func (t *tab) colour() {
	const layer = "clusters"
	a := t.s.Analysis()
	if !clustered(a) || t.s.Stale() && t.s.Err() != nil || !t.always && !t.view.Visible() {
		t.s.SetLayer(layer, nil)
		return
	}
	if t.s.Stale() && len(a.Events) > 0 && a.Events[0].Transition >= 0 {
		return // setting the layer again would vouch for the numbers of its transitions
	}
	overlays := map[string]diagram.Overlay{}
	for i, e := range a.Events {
		o, ok := overlays[e.Graph]
		if !ok {
			o = diagram.Overlay{Clusters: map[string]int{}, EdgeClusters: map[int]int{}}
			overlays[e.Graph] = o
		}
		if e.Transition >= 0 {
			o.EdgeClusters[e.Transition] = a.Clusters.Cluster[i] + 1
		} else {
			o.Clusters[e.ID] = a.Clusters.Cluster[i] + 1
		}
	}
	t.s.SetLayer(layer, func(model string, _ []string) diagram.Overlay { return overlays[model] })
}
