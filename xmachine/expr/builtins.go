package expr

import (
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

const builtins = "len abs min max sum int float string floor ceil round first last append concat keys values get put remove all any count filter map newId"

func (c *compiler) call(t ast.Node, name string, trees []ast.Node) *node {
	if name == "untranslated" {
		return c.fail(t, "an import left this untranslated; write it as an expression")
	}
	if !slices.Contains(strings.Fields(builtins), name) {
		return c.fail(t, "there is no function %s; there are %s", name, strings.ReplaceAll(builtins, " ", ", "))
	}
	switch name {
	case newID:
		return c.newID(t, trees)
	case "all", "any", "count", "filter", "map":
		return c.overItems(t, name, trees)
	}
	args := c.all(trees)
	if c.err != nil || len(args) == 0 {
		return c.fail(t, "%s needs an argument", name)
	}
	var n *node
	switch {
	case name == "append" || name == "concat":
		n = c.extend(t, name, args)
	case slices.Contains([]string{"keys", "values", "get", "put", "remove"}, name):
		n = c.ofObject(t, name, args)
	case (name == "min" || name == "max") && len(args) > 1:
		n = ofOne(t, name, c.list(t, args))
	case len(args) == 1:
		n = ofOne(t, name, args[0])
	}
	if n == nil {
		types := make([]string, len(args))
		for i, arg := range args {
			types[i] = arg.typ.String()
		}
		return c.fail(t, "%s cannot be applied to %s", name, strings.Join(types, " and "))
	}
	n.kids = args
	return n
}

// extend builds append(list, items…) or concat(lists…), or returns nil when the types do not fit.
func (c *compiler) extend(t ast.Node, name string, args []*node) *node {
	n, rest := args[0], args[1:]
	if len(rest) == 0 {
		return nil
	}
	if name == "append" {
		rest = []*node{c.list(t, rest)}
	}
	for _, next := range rest {
		common, ok := join(n.typ, next.typ)
		if !ok || common.Kind != List {
			return nil
		}
		n = concatenate(t, common, n, next)
	}
	n.op = name
	return n
}

// ofOne builds a function of one argument, or returns nil when the type does not fit.
func ofOne(t ast.Node, name string, a *node) *node {
	at, item := t.Location(), a.typ.item()
	build := func(fits bool, typ Type, do func(e *Env, v Value) Value) *node {
		if !fits {
			return nil
		}
		return apply(t, typ, name, a, literal(OfInt(0)), func(e *Env, v, _ Value) Value { return do(e, v) })
	}
	switch name {
	case "len":
		return build(a.typ.is(List) || a.typ.text() || a.typ.Kind == Object, intType, func(_ *Env, v Value) Value { return OfInt(length(v)) })
	case "abs":
		return build(a.typ.numeric(), a.typ, func(e *Env, v Value) Value {
			if v.kind == Float {
				return OfFloat(math.Abs(v.Float()))
			} else if v.bits < 0 {
				return e.ints(at, '-', 0, v.bits)
			}
			return v
		})
	case "float":
		return build(a.typ.numeric(), floatType, func(_ *Env, v Value) Value { return OfFloat(v.Float()) })
	case "int", "floor", "ceil", "round":
		whole := map[string]func(float64) float64{"int": math.Trunc, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round}[name]
		return build(a.typ.numeric(), intType, func(e *Env, v Value) Value {
			if v.kind != Float {
				return v
			} else if x := whole(v.Float()); x >= -(1<<63) && x < 1<<63 {
				return OfInt(int64(x))
			}
			return e.fail(at, "overflow: %g does not fit in an int", v.Float())
		})
	case "string":
		return build(a.typ.Kind < List && !a.typ.id, stringType, func(_ *Env, v Value) Value {
			if v.kind == String {
				return v
			}
			return OfString(v.String())
		})
	case "sum":
		if item.Kind == Unknown {
			item = intType
		}
		return build(a.typ.is(List) && item.numeric(), item, func(e *Env, v Value) Value {
			total := OfInt(0).As(item)
			for _, x := range v.items() {
				if item.Kind == Float {
					total = e.floats(at, "+", total.Float(), x.Float())
				} else {
					total = e.ints(at, '+', total.bits, x.bits)
				}
			}
			return total
		})
	case "min", "max":
		return build(a.typ.is(List) && item.numeric(), item, func(e *Env, v Value) Value {
			if len(v.items()) == 0 {
				return e.fail(at, "%s of an empty list", name)
			} else if name == "min" {
				return slices.MinFunc(v.items(), Compare)
			}
			return slices.MaxFunc(v.items(), Compare)
		})
	}
	if !a.typ.is(List) {
		return nil
	} else if name == "first" {
		return element(t, a, literal(OfInt(0)))
	}
	return element(t, a, literal(OfInt(-1)))
}
