package expr

import (
	"slices"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
)

func (e *Env) tooLarge(at file.Location, size float64) Value {
	return e.fail(at, "the value would have %.0f items or bytes, and the limit is %d; bound it with a guard or a slice", size, maxSize)
}

// bounded returns a value that has just been built, unless it is too large.
func (e *Env) bounded(at file.Location, v Value) Value {
	if v.Size() > maxSize {
		return e.tooLarge(at, float64(v.Size()))
	}
	return v
}

func (c *compiler) list(t ast.Node, items []*node) *node {
	var common Type
	for _, item := range items {
		joined, ok := join(common, item.typ)
		if !ok {
			return c.fail(item.tree, "a list cannot mix %s and %s", common, item.typ)
		}
		common = joined
	}
	wide := make([]*node, len(items))
	for i, item := range items {
		wide[i] = widen(t, item, common)
	}
	return &node{typ: listOf(common), op: "[]", kids: items, eval: func(e *Env) Value {
		values := make([]Value, len(items))
		for i, item := range wide {
			values[i] = item.eval(e)
		}
		return e.bounded(t.Location(), ofList(values))
	}}
}

func concatenate(t ast.Node, typ Type, a, b *node) *node {
	return apply(t, typ, "concat", widen(t, a, typ), widen(t, b, typ), func(e *Env, x, y Value) Value {
		if size := x.Size() + y.Size(); size > maxSize {
			return e.tooLarge(t.Location(), float64(size))
		}
		if typ.Kind == String {
			return OfString(x.text() + y.text())
		}
		return ofList(slices.Concat(x.items(), y.items()))
	})
}

// span builds the list a..b.
func span(t ast.Node, a, b *node) *node {
	return apply(t, listOf(intType), "..", a, b, func(e *Env, x, y Value) Value {
		if y.bits < x.bits {
			return ofList(nil)
		}
		last := uint64(y.bits - x.bits)
		if last >= maxSize {
			return e.tooLarge(t.Location(), float64(last)+1)
		}
		e.spend(t.Location(), int(last))
		items := make([]Value, last+1)
		for i := range items {
			items[i] = OfInt(x.bits + int64(i))
		}
		return ofList(items)
	})
}

func (c *compiler) membership(t *ast.BinaryNode) *node {
	if r, ok := t.Right.(*ast.BinaryNode); ok && r.Operator == ".." {
		// Two comparisons need no list, and have a branch distance.
		bound := func(op string, limit ast.Node) *node {
			comparison := &ast.BinaryNode{Operator: op, Left: t.Left, Right: limit}
			comparison.SetLocation(t.Location())
			n := c.compile(comparison)
			if c.err == nil && (!n.kids[0].typ.is(Int) || !n.kids[1].typ.is(Int)) {
				return c.fail(r, "a range holds ints only; compare with <= instead")
			}
			return n
		}
		return logical(true, bound(">=", r.Left), bound("<=", r.Right))
	}
	a, b := c.compile(t.Left), c.compile(t.Right)
	if b.typ.Kind == Object && a.typ.key() {
		return has(a, b)
	}
	if _, ok := join(a.typ, b.typ.item()); !ok || !b.typ.is(List) {
		return c.fail(t, "in cannot look for %s in %s", a.typ, b.typ)
	}
	return apply(t, boolType, "in", a, b, func(_ *Env, x, y Value) Value {
		return OfBool(slices.ContainsFunc(y.items(), func(item Value) bool { return Equal(x, item) }))
	})
}

// length counts the items of a list or an object, or a string's characters.
func length(v Value) int64 { return int64(len(v.items()) + utf8.RuneCountInString(v.text())) }

func (c *compiler) index(t *ast.MemberNode) *node {
	a, i := c.compile(t.Node), c.compile(t.Property)
	if !t.Optional && (a.typ.Kind == Object || a.typ.Kind == Unknown && i.typ.Kind == String) {
		return c.member(t, a, i)
	}
	if !a.typ.is(List) && !a.typ.text() || !i.typ.is(Int) || t.Optional {
		return c.fail(t, "only a list or a string can be indexed, by an int, as in items[0], and only a record has fields")
	}
	return element(t, a, i)
}

// element builds a[i], where a negative index counts from the end.
func element(t ast.Node, a, i *node) *node {
	typ := a.typ.item()
	if a.typ.Kind == String {
		typ = a.typ
	}
	return apply(t, typ, "[i]", a, i, func(e *Env, v, index Value) Value {
		n, at := length(v), index.bits
		if at < 0 {
			at += n
		}
		switch {
		case at < 0 || at >= n:
			return e.fail(t.Location(), "index %d is out of range, since the length is %d", index.bits, n)
		case v.kind == String:
			return OfString(string([]rune(v.text())[at]))
		}
		return v.items()[at]
	})
}

func (c *compiler) slice(t *ast.SliceNode) *node {
	bound := func(tree ast.Node, absent int64) *node {
		if tree == nil {
			return literal(OfInt(absent))
		}
		return c.compile(tree)
	}
	a, from, to := c.compile(t.Node), bound(t.From, 0), bound(t.To, maxSize)
	if !a.typ.is(List) && !a.typ.text() || !from.typ.is(Int) || !to.typ.is(Int) {
		return c.fail(t, "only a list or a string can be sliced, by ints, as in items[1:]")
	}
	return &node{typ: a.typ, op: "[:]", kids: []*node{a, from, to}, eval: func(e *Env) Value {
		v, i, j := a.eval(e), from.eval(e).bits, to.eval(e).bits
		if !e.spend(t.Location(), v.Size()) {
			return Value{}
		}
		n := length(v)
		clamp := func(at int64) int64 {
			if at < 0 {
				at += n
			}
			return max(0, min(at, n))
		}
		i, j = min(clamp(i), clamp(j)), clamp(j)
		if v.kind == String {
			return OfString(string([]rune(v.text())[i:j]))
		}
		return ofList(v.items()[i:j])
	}}
}
