package graph

import (
	"slices"

	"eventour/app/model"
)

// Operations implements [model.Operable].
func (g *Model) Operations() []model.Operation {
	operations := make([]model.Operation, len(g.compiled.Rows()))
	for i, row := range g.compiled.Rows() {
		e := row.Event
		operations[i] = model.Operation{Name: e.Label(), Graph: row.Graph, ID: e.ID, Params: e.Params, Action: e.Action, Expect: e.Expect}
	}
	for v := range int32(g.compiled.Events()) {
		o := &operations[g.compiled.Row(v)]
		o.Questions, o.Events = g.compiled.Questions(v), append(o.Events, g.compiled.ID(v))
	}
	return slices.DeleteFunc(operations, func(o model.Operation) bool { return o.Events == nil })
}
