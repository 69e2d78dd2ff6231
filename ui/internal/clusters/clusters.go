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

// The pages beside the events.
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

	// described is of the clusters of a.
	described []app.ClusterDescription

	frame, listFrame, mapFrame, validityFrame *grid.Frame
	pages                                     *grid.Pages
	members, clusters, centres                *grid.Table
	list                                      *fyne.Container
	belonging                                 *widget.Label
	plane                                     *plane
	validity                                  *grid.Plot
	job                                       *session.Job
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	t.view = s.AddTab(session.Panel{
		Title: "Clusters", List: t.buildList, Build: t.build, Topics: session.Analysed | session.Selected | session.Themed, Refresh: t.refresh,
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

func (t *tab) buildList() fyne.CanvasObject {
	t.members, t.belonging = grid.NewTable(), parts.Paragraph("")
	t.members.OnSelected = func(row int) {
		grid.RevealEvent(t.s, t.a, row)
		t.follow()
	}
	t.list = container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), t.belonging), nil, nil, t.members)
	t.listFrame = grid.NewFrame(t.list)
	return t.listFrame
}

func (t *tab) build() fyne.CanvasObject {
	t.clusters, t.centres, t.validity = grid.NewTable(), grid.NewTable(), grid.NewPlot()
	t.plane = newPlane(func(row int) { t.members.Choose(row) })
	t.clusters.OnSelected = func(k int) {
		if k != grid.None && t.a != nil && len(t.described[k].Examples) > 0 {
			t.members.Choose(t.described[k].Examples[0])
		}
	}
	t.mapFrame, t.validityFrame, t.pages, t.caption = grid.NewFrame(t.plane), grid.NewFrame(t.validity), grid.NewPages(), grid.Caption("")
	t.pages.Add("Overview", parts.NewSplit(t.clusters, t.mapFrame, parts.Right, func(whole float32) float32 { return 0.44 * whole }))
	t.pages.Add("Centres", t.centres)
	t.pages.Add("How many", t.validityFrame)
	t.pages.OnShown = t.describe
	t.frame = grid.NewFrame(t.pages.Content)
	top := grid.Toolbar(t.pages.Buttons, t.caption, widget.NewButtonWithIcon("Export…", theme.UploadIcon(), t.export))
	return container.NewBorder(top, parts.Pad(3, t.buildOptions()), nil, nil, t.frame)
}

func (t *tab) refresh() {
	a := t.s.Analysis()
	t.listFrame.Follow(t.s, clustered(a))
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
		t.described = a.DescribeClusters()
		t.fillMembers(a)
		t.fillClusters(a)
		t.fillCentres(a)
		t.fillValidity(a)
		t.project(a)
	}
	t.members.FollowSelection(t.s, a)
	t.follow()
}

// follow makes the map, the clusters and the sentence show the selected event.
func (t *tab) follow() {
	row, k := t.members.Selected(), grid.None
	text := "Select a row, a dot or a part of the diagram to see where it belongs."
	if row != grid.None && t.a != nil {
		k, text = t.a.Clusters.Cluster[row], parts.Shorten(t.a.Belonging(row, t.described), 400)
	}
	t.plane.choose(row)
	if t.clusters.Select(k); text != t.belonging.Text {
		t.belonging.SetText(text)
		parts.Relayout(t.list)
		t.members.Select(row)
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
		mapPage:      "Like events lie close together; hollow dots sit between clusters.",
		centresPage:  "Each cluster's typical values, tinted where above the mean.",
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
	t.plane.set(nil, nil)
	_, name := grid.EventColumns(a)
	t.job = session.Go(t.s, "Mapping the clusters", func(context.Context, task.Progress) (chart.Scattered, error) {
		return output.Scatter(a)
	}, func(scattered chart.Scattered, err error) {
		if err != nil {
			t.mapFrame.Set(session.Sentence(err), "")
			return
		}
		t.mapFrame.Set("", "")
		t.plane.set(&scattered, func(row int) string { return name(row, 0).Text })
	})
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
