package expr

import "math"

// slippedEntries is how many of a map's entries [Slips] alters.
const slippedEntries = 4

// Slips returns values of the same type that are slightly wrong. To tell a value from all of them, a test must read a
// list's length and both its ends, each field of a record, and the first entries of a map. A position holds no value
// where it has none to offer, so that it means the same for any value of the type.
func Slips(v Value, t Type) []Value {
	switch v.kind {
	case Int:
		if v.bits == math.MaxInt64 || v.bits == math.MinInt64 {
			return []Value{OfInt(v.bits ^ 1)}
		}
		return []Value{OfInt(v.bits + 1), OfInt(v.bits - 1)}
	case Float:
		return []Value{OfFloat(v.Float() + 1), OfFloat(v.Float() - 1)}
	case Bool:
		return []Value{OfBool(!v.Bool())}
	case String:
		return []Value{OfString(v.text() + "?")}
	}
	var slips []Value
	alter := func(i int, t Type) {
		inner := Slips(v.items()[i], t)
		if !t.sized() {
			inner = inner[:1]
		}
		for _, slip := range inner {
			if slip.kind != Unknown {
				slip = v.withItem(i, slip)
			}
			slips = append(slips, slip)
		}
	}
	switch last := len(v.items()) - 1; {
	case v.kind == List:
		if slips = []Value{{}}; t.item().Kind != Unknown {
			slips[0] = ofList(append(v.items()[:last+1:last+1], example(t.item())))
		}
		if last >= 0 {
			alter(0, t.item())
			alter(last, t.item())
		}
	case t.record:
		for i, f := range t.Fields() {
			alter(i, f.Type)
		}
	default:
		for i := range min(last+1, slippedEntries) {
			slips = append(slips, v.without(i))
			alter(i, t.item())
		}
	}
	return slips
}

// example returns some value of a type.
func example(t Type) Value {
	switch t.Kind {
	case String:
		return OfString("?")
	case List:
		return ofList(nil)
	case Object:
		var keys []string
		var items []Value
		for _, f := range t.Fields() {
			keys, items = append(keys, f.Name), append(items, example(f.Type))
		}
		return ofObject(keys, items)
	}
	return Value{kind: max(t.Kind, Int)}
}
