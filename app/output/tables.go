package output

import (
	"fmt"
	"slices"

	"eventour/app"
	"eventour/app/format/export"
)

// AttributeTable has each event's attributes, unscaled. It needs [app.Analysis.Measure].
func AttributeTable(a *app.Analysis) export.Table {
	t := withAttributes(a, "Attributes", "graph", "id", "name")
	for i, e := range a.Events {
		t.Rows = append(t.Rows, append(export.Texts(e.Graph, e.ID, e.Name), export.Numbers(a.Attributes.Values[i]...)...))
	}
	return t
}

// withAttributes returns an empty table whose last columns are the attributes.
func withAttributes(a *app.Analysis, name string, first ...string) export.Table {
	t := export.Table{Name: name, Header: slices.Clone(first), Keys: slices.Clone(first)}
	for _, attribute := range a.Columns() {
		t.Header, t.Keys = append(t.Header, attribute.Name), append(t.Keys, attribute.Key)
	}
	return t
}

// ClusterTables returns the events' memberships, the clusters with their centres and, where the number of clusters was
// chosen, the validity index for each number tried. Clusters are numbered from 1. It needs [app.Analysis.Cluster].
func ClusterTables(a *app.Analysis) []export.Table {
	c := a.Clusters
	members := export.Table{Name: "Memberships", Header: []string{"graph", "id", "name", "cluster", "importance"}}
	centres := withAttributes(a, "Clusters", "cluster", "importance", "events")
	centres.Header, centres.Keys = append(centres.Header, "description"), append(centres.Keys, "description")
	for k, d := range a.DescribeClusters() {
		members.Header = append(members.Header, fmt.Sprint("in ", k+1))
		centres.Rows = append(centres.Rows, slices.Concat([]export.Cell{export.Int(k + 1), export.Int(c.Importance[k]), export.Int(c.Sizes[k])},
			export.Numbers(c.Centres[k]...), export.Texts(d.Text)))
	}
	members.Header = append(members.Header, "between")
	for i, e := range a.Events {
		k, mark := c.Cluster[i], ""
		if other, between := c.Between(i); between {
			mark = fmt.Sprint(k+1, " and ", other+1)
		}
		members.Rows = append(members.Rows, slices.Concat(export.Texts(e.Graph, e.ID, e.Name), []export.Cell{export.Int(k + 1), export.Int(c.Importance[k])},
			export.Numbers(c.Memberships[i]...), export.Texts(mark)))
	}
	if len(c.Validity) == 0 {
		return []export.Table{members, centres}
	}
	validity := export.Table{Name: "Validity", Header: []string{"clusters", "under-partition", "over-partition", "index"}}
	for _, v := range c.Validity {
		validity.Rows = append(validity.Rows, append([]export.Cell{export.Int(v.Clusters)}, export.Numbers(v.Under, v.Over, v.Index)...))
	}
	return []export.Table{members, centres, validity}
}

// sheets returns the tables that go into a workbook beside the tests, as far as they have been worked out.
func sheets(a *app.Analysis) []export.Table {
	var tables []export.Table
	if a.Attributes != nil {
		tables = append(tables, AttributeTable(a))
	}
	if a.Clusters != nil {
		tables = append(tables, ClusterTables(a)...)
	}
	return tables
}
