package output

import (
	"fmt"
	"slices"

	"eventour/app"
	"eventour/app/format/export"
)

// AttributeTable has each event's attributes, unscaled. It needs [app.Analysis.Measure].
func AttributeTable(a *app.Analysis) export.Table {
	t := export.Table{Name: "Attributes", Header: slices.Concat([]string{"graph", "id", "name"}, a.Attributes.Names)}
	for i, e := range a.Events {
		t.Rows = append(t.Rows, append(export.Texts(e.Graph, e.ID, e.Name), export.Numbers(a.Attributes.Values[i]...)...))
	}
	return t
}

// ClusterTables returns the events' memberships, the clusters with their centres and, where the number of clusters was
// chosen, the validity index for each number tried. Clusters are numbered from 1. It needs [app.Analysis.Cluster].
func ClusterTables(a *app.Analysis) []export.Table {
	c := a.Clusters
	members := export.Table{Name: "Memberships", Header: []string{"graph", "id", "name", "cluster", "importance"}}
	centres := export.Table{Name: "Clusters", Header: slices.Concat([]string{"cluster", "importance", "events"}, a.Attributes.Names)}
	for k, centre := range c.Centres {
		members.Header = append(members.Header, fmt.Sprint("in ", k+1))
		centres.Rows = append(centres.Rows, append([]export.Cell{export.Int(k + 1), export.Int(c.Importance[k]), export.Int(c.Sizes[k])}, export.Numbers(centre...)...))
	}
	for i, e := range a.Events {
		k := c.Cluster[i]
		row := append(export.Texts(e.Graph, e.ID, e.Name), export.Int(k+1), export.Int(c.Importance[k]))
		members.Rows = append(members.Rows, append(row, export.Numbers(c.Memberships[i]...)...))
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
