package app

import (
	"fmt"
	"slices"

	"eventour/app/format/export"
)

func (e Event) cells() []export.Cell {
	return []export.Cell{export.Text(e.Graph), export.Text(e.ID), export.Text(e.Name)}
}

func appendNumbers(row []export.Cell, values ...float64) []export.Cell {
	for _, x := range values {
		row = append(row, export.Number(x))
	}
	return row
}

// AttributeTable has each event's attributes, unscaled. It needs [Analysis.Measure].
func (a *Analysis) AttributeTable() export.Table {
	t := export.Table{Name: "Attributes", Header: slices.Concat([]string{"graph", "id", "name"}, a.Attributes.Names)}
	for i, e := range a.Events {
		t.Rows = append(t.Rows, appendNumbers(e.cells(), a.Attributes.Values[i]...))
	}
	return t
}

// ClusterTables returns the events' memberships, the clusters with their centres and, where the number of clusters was
// chosen, the validity index for each number tried. Clusters are numbered from 1. It needs [Analysis.Cluster].
func (a *Analysis) ClusterTables() []export.Table {
	c := a.Clusters
	members := export.Table{Name: "Memberships", Header: []string{"graph", "id", "name", "cluster", "importance"}}
	centres := export.Table{Name: "Clusters", Header: slices.Concat([]string{"cluster", "importance", "events"}, a.Attributes.Names)}
	for k, centre := range c.Centres {
		members.Header = append(members.Header, fmt.Sprint("in ", k+1))
		centres.Rows = append(centres.Rows, appendNumbers([]export.Cell{export.Int(k + 1), export.Int(c.Importance[k]), export.Int(c.Sizes[k])}, centre...))
	}
	for i, e := range a.Events {
		k := c.Cluster[i]
		members.Rows = append(members.Rows, appendNumbers(append(e.cells(), export.Int(k+1), export.Int(c.Importance[k])), c.Memberships[i]...))
	}
	if len(c.Validity) == 0 {
		return []export.Table{members, centres}
	}
	validity := export.Table{Name: "Validity", Header: []string{"clusters", "under-partition", "over-partition", "index"}}
	for _, v := range c.Validity {
		validity.Rows = append(validity.Rows, appendNumbers([]export.Cell{export.Int(v.Clusters)}, v.Under, v.Over, v.Index))
	}
	return []export.Table{members, centres, validity}
}

// Sheets returns the tables that go into a workbook beside the tests, as far as they have been worked out.
func (a *Analysis) Sheets() []export.Table {
	var tables []export.Table
	if a.Attributes != nil {
		tables = append(tables, a.AttributeTable())
	}
	if a.Clusters != nil {
		tables = append(tables, a.ClusterTables()...)
	}
	return tables
}
