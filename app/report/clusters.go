package report

import (
	"cmp"
	"fmt"
	"html/template"

	"eventour/app"
	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/app/internal/words"
	"eventour/app/output"
)

type clustersSection struct {
	Summary, Note string
	Clusters      []clusterRow
	Charts        []figure
	Centres       table
	Attributes    []app.Attribute
	Events        []eventRow
}

type clusterRow struct {
	Number, Size   int
	Text, Examples string
	Style          template.CSS
}

type eventRow struct {
	Graph, Name, Between string
	Cluster              int
	Bar                  []segment
}

// A segment is one cluster's part of an event's bar. Its Text is empty where it would not fit.
type segment struct {
	Text, Title string
	Style       template.CSS
}

func clusterTint(k int) string {
	c := diagram.Light.ClusterColor(k + 1)
	return fmt.Sprintf("background:rgba(%d,%d,%d,.5)", c.R, c.G, c.B)
}

func newClusters(a *app.Analysis) (*clustersSection, error) {
	if a.Clusters == nil {
		return nil, nil
	}
	section := &clustersSection{Attributes: a.Columns(), Summary: fmt.Sprintf("The %s fall into %s by their attributes.",
		words.Count(len(a.Events), "event"), words.Count(len(a.Clusters.Centres), "cluster"))}
	centres := output.ClusterTables(a)[1]
	centres.Name, centres.Header = "Centres", centres.Header[:len(centres.Header)-1] // the descriptions stand above
	section.Centres = newTable(centres)
	for k, d := range a.DescribeClusters() {
		section.Clusters = append(section.Clusters, clusterRow{k + 1, a.Clusters.Sizes[k], d.Text, a.ExampleNames(d), template.CSS(clusterTint(k))})
	}
	for row := range min(len(a.Events), mostRows) {
		section.Events = append(section.Events, newEventRow(a, row))
	}
	section.Note = rowsNote(len(a.Events))
	scattered, err := output.Scatter(a)
	if err != nil {
		return nil, err
	}
	plane, err := chartFigure("Like events lie close together; hollow ones sit between clusters", scattered.Chart())
	if section.Charts = []figure{plane}; err != nil || len(a.Clusters.Validity) == 0 {
		return section, err
	}
	validity, err := chartFigure("How the number of clusters was chosen", chart.Validity(a.Clusters))
	section.Charts = append(section.Charts, validity)
	return section, err
}

func newEventRow(a *app.Analysis, row int) eventRow {
	const leastShown, leastLabelled = 0.005, 0.08
	e := eventRow{Graph: a.Events[row].Graph, Name: cmp.Or(a.Events[row].Name, a.Events[row].ID), Cluster: a.Clusters.Cluster[row] + 1}
	if second, between := a.Clusters.Between(row); between {
		e.Between = fmt.Sprint("between ", e.Cluster, " and ", second+1)
	}
	for k, share := range a.Clusters.Memberships[row] {
		s := segment{Title: fmt.Sprintf("%.0f%% in cluster %d", 100*share, k+1), Style: template.CSS(fmt.Sprintf("width:%.1f%%;%s", 100*share, clusterTint(k)))}
		if share >= leastLabelled {
			s.Text = fmt.Sprint(k + 1)
		}
		if share >= leastShown {
			e.Bar = append(e.Bar, s)
		}
	}
	return e
}
