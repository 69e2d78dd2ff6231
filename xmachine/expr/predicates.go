package expr

import "github.com/expr-lang/expr/ast"

// itemWork is what one item costs a predicate, in the units of maxWork.
const itemWork = 8

// current builds #, the item that a predicate is about.
func (c *compiler) current(t *ast.PointerNode) *node {
	if len(c.items) == 0 || t.Name != "" {
		return c.fail(t, "this cannot be used in a model's expressions")
	}
	return &node{typ: c.items[len(c.items)-1], op: "#", item: true, eval: func(e *Env) Value { return e.item }}
}

// overItems builds all, any, count, filter or map, over a list or the values of a map.
func (c *compiler) overItems(t ast.Node, name string, trees []ast.Node) *node {
	var predicate *ast.PredicateNode
	if len(trees) == 2 {
		predicate, _ = trees[1].(*ast.PredicateNode)
	}
	if predicate == nil {
		return c.fail(t, "%s needs a list and what to work out for each item, as in %[1]s(items, # > 0)", name)
	}
	items := c.compile(trees[0])
	typ, ok := items.typ, items.typ.is(List)
	if !ok {
		typ, ok = items.typ.asMap()
		items = widen(t, items, typ)
	}
	if !ok {
		return c.fail(t, "%s cannot be applied to %s", name, items.typ)
	}
	c.items = append(c.items, typ.item())
	body := c.compile(predicate.Node)
	if c.items = c.items[:len(c.items)-1]; name != "map" && !body.typ.is(Bool) {
		return c.fail(predicate.Node, "the condition is of type %s, where bool is needed", body.typ)
	}
	// Only this node can be evaluated without an item, so searches and proofs stop at it.
	each := &node{op: "predicate", kids: []*node{body}, memory: body.memory, params: body.params, eval: func(*Env) Value { return Value{} }}
	n := &node{op: name, kids: []*node{items, each}}
	n.typ = map[string]Type{"all": boolType, "any": boolType, "count": intType, "filter": listOf(typ.item()), "map": listOf(body.typ)}[name]
	n.eval = func(e *Env) Value {
		list, outer := items.eval(e).items(), e.item
		var found []Value
		for i := 0; i < len(list) && e.spend(t.Location(), itemWork); i++ {
			e.item = list[i]
			if v := body.eval(e); name == "map" {
				found = append(found, v)
			} else if v.Bool() != (name == "all") {
				if found = append(found, list[i]); n.typ.Kind == Bool {
					break
				}
			}
		}
		switch e.item = outer; name {
		case "all", "any":
			return OfBool((len(found) == 0) == (name == "all"))
		case "count":
			return OfInt(int64(len(found)))
		}
		return e.bounded(t.Location(), ofList(found))
	}
	return n
}
