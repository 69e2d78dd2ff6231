package expr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// compareKeys orders the keys of an object. Ids and whole numbers come first, and count upwards.
func compareKeys(a, b string) int {
	switch x, y := counts(a), counts(b); {
	case x && y:
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	case x:
		return -1
	case y:
		return 1
	}
	return strings.Compare(a, b)
}

func counts(key string) bool {
	if key == "" || key[0] == '<' {
		return strings.HasSuffix(key, ">")
	}
	return !strings.ContainsFunc(key, func(r rune) bool { return r < '0' || r > '9' })
}

// keyOf returns the key that a string or an int stands for.
func keyOf(v Value) string {
	if v.kind == Int {
		return v.String()
	}
	return v.text()
}

func (t Type) key() bool { return t.is(String) || t.is(Int) }

func (v Value) find(key string) (int, bool) {
	const few = 8
	if len(v.keys()) <= few {
		if i := slices.Index(v.keys(), key); i >= 0 {
			return i, true
		}
	}
	return slices.BinarySearchFunc(v.keys(), key, compareKeys)
}

func (v Value) put(key string, item Value) Value {
	i, found := v.find(key)
	if found {
		return v.withItem(i, item)
	}
	return ofObject(slices.Insert(slices.Clone(v.keys()), i, key), slices.Insert(slices.Clone(v.items()), i, item))
}

func (v Value) without(i int) Value {
	return ofObject(slices.Concat(v.keys()[:i], v.keys()[i+1:]), slices.Concat(v.items()[:i], v.items()[i+1:]))
}

// Within reports whether a value equals another, but for further entries in the other's objects.
func Within(part, whole Value) bool {
	switch {
	case part.kind == List && whole.kind == List:
		return slices.EqualFunc(part.items(), whole.items(), Within)
	case part.kind != Object || whole.kind != Object:
		return Equal(part, whole)
	}
	for i, key := range part.keys() {
		if at, found := whole.find(key); !found || !Within(part.items()[i], whole.items()[at]) {
			return false
		}
	}
	return true
}

// record builds {name: value, …}.
func (c *compiler) record(t *ast.MapNode) *node {
	values := map[string]*node{}
	var keys []string
	for _, tree := range t.Pairs {
		pair := tree.(*ast.PairNode)
		key, ok := pair.Key.(*ast.StringNode)
		if !ok {
			return c.fail(pair.Key, "a field needs a fixed name; add an entry to a map with put(map, key, value)")
		}
		name := strings.ToValidUTF8(key.Value, "\uFFFD")
		if values[name] != nil {
			return c.fail(pair.Value, "the field %s is there twice", name)
		}
		values[name], keys = c.compile(pair.Value), append(keys, name)
	}
	slices.SortFunc(keys, compareKeys)
	fields, kids := make([]Name, len(keys)), make([]*node, len(keys))
	for i, key := range keys {
		fields[i], kids[i] = Name{key, values[key].typ}, values[key]
	}
	return &node{typ: recordOf(fields), op: "{}", kids: kids, eval: func(e *Env) Value {
		items := make([]Value, len(kids))
		for i, kid := range kids {
			items[i] = kid.eval(e)
		}
		return e.bounded(t.Location(), ofObject(keys, items))
	}}
}

// fieldOf returns the position of the record's field that a constant key names, or -1 if there is no such pair.
func (c *compiler) fieldOf(t ast.Node, object, key *node) int {
	if c.err != nil || !object.typ.record || !key.constant() {
		return -1
	}
	name := keyOf(key.eval(new(Env)))
	i := slices.IndexFunc(object.typ.Fields(), func(f Name) bool { return f.Name == name })
	if i < 0 {
		c.fail(t, "%s has no field %s", object.typ, name)
	}
	return i
}

// member builds record.field or map[key].
func (c *compiler) member(t ast.Node, object, key *node) *node {
	if i := c.fieldOf(t, object, key); i >= 0 {
		return &node{typ: object.typ.Fields()[i].Type, op: "field", slot: i, kids: []*node{object}, eval: func(e *Env) Value {
			if items := object.eval(e).items(); i < len(items) {
				return items[i]
			}
			return Value{}
		}}
	}
	typ, ok := object.typ.asMap()
	if !ok || !key.typ.key() {
		return c.fail(t, "%s cannot be looked up by %s", object.typ, key.typ)
	}
	object = widen(t, object, typ)
	return &node{typ: typ.item(), op: "[k]", kids: []*node{object, key}, eval: func(e *Env) Value {
		v, name := object.eval(e), key.eval(e)
		i, found := v.find(keyOf(name))
		if !found {
			return e.fail(t.Location(), "the map has no key %.40s", name)
		}
		return v.items()[i]
	}}
}

// has builds key in map.
func has(key, object *node) *node {
	return &node{typ: boolType, op: "has", kids: []*node{key, object}, eval: func(e *Env) Value {
		name := keyOf(key.eval(e))
		_, found := object.eval(e).find(name)
		return OfBool(found)
	}}
}

// ofObject builds a function whose first argument is a record or a map, or returns nil when the types do not fit.
func (c *compiler) ofObject(t ast.Node, name string, args []*node) *node {
	object := args[0]
	typ, ok := object.typ.asMap()
	if len(args) != map[string]int{"keys": 1, "values": 1, "remove": 2, "put": 3, "get": 3}[name] || len(args) > 1 && !args[1].typ.key() {
		return nil
	} else if name == "put" {
		return c.put(t, object, args[1], args[2])
	} else if !ok && (name != "keys" || !object.typ.record) {
		return nil
	}
	object = widen(t, object, typ)
	none := literal(OfInt(0))
	switch name {
	case "keys":
		return apply(t, listOf(Type{Kind: String, id: typ.id}), name, args[0], none, func(_ *Env, v, _ Value) Value {
			keys := make([]Value, len(v.keys()))
			for i, key := range v.keys() {
				keys[i] = OfString(key)
			}
			return ofList(keys)
		})
	case "values":
		return apply(t, listOf(typ.item()), name, object, none, func(_ *Env, v, _ Value) Value { return ofList(v.items()) })
	case "remove":
		return apply(t, typ, name, object, args[1], func(_ *Env, v, key Value) Value {
			if i, found := v.find(keyOf(key)); found {
				return v.without(i)
			}
			return v
		})
	}
	item, ok := join(typ.item(), args[2].typ)
	if !ok {
		return nil
	}
	object, otherwise := widen(t, object, typ.holding(item)), widen(t, args[2], item)
	return &node{typ: item, op: name, eval: func(e *Env) Value {
		v := object.eval(e)
		if i, found := v.find(keyOf(args[1].eval(e))); found {
			return v.items()[i]
		}
		return otherwise.eval(e)
	}}
}

// put builds the object with another value in one field, or under one key.
func (c *compiler) put(t ast.Node, object, key, value *node) *node {
	var typ, item Type
	var ok bool
	if i := c.fieldOf(t, object, key); i >= 0 {
		fields := object.typ.Fields()
		item, ok = join(fields[i].Type, value.typ)
		fields[i].Type = item
		typ = recordOf(fields)
	} else if object.typ.Kind == Unknown && key.constant() {
		// It may yet turn out to be a record.
		ok = true
	} else if typ, ok = object.typ.asMap(); ok {
		item, ok = join(typ.item(), value.typ)
		typ = typ.holding(item)
		typ.id = typ.id || key.typ.id
	}
	if !ok {
		return nil
	}
	object, value = widen(t, object, typ), widen(t, value, item)
	return &node{typ: typ, op: "put", eval: func(e *Env) Value {
		v, name, item := object.eval(e), key.eval(e), value.eval(e)
		if !e.spend(t.Location(), v.Size()) {
			return Value{}
		}
		return e.bounded(t.Location(), v.put(keyOf(name), item))
	}}
}
