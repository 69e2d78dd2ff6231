package expr

import (
	"encoding/binary"
	"math"
	"slices"
)

// The limits on one expression and on what it builds.
const (
	MaxLength = 4096   // characters of source
	maxSize   = 65_536 // bytes of a string; items of a list or an object plus the bytes of their strings
	maxNodes  = 8192   // chained comparisons share operands, so a tree can be larger than its source
	maxWork   = 1 << 20
	// A type has at most maxDepth levels of lists and objects, and maxTypeSize parts in all.
	maxDepth, maxTypeSize = 16, 1024
)

// A Value is immutable. The zero Value is no value.
type Value struct {
	kind Kind
	bits int64
	ref  *contents
}

type contents struct {
	text  string
	items []Value
	// keys go with the items of an object, in the order of [compareKeys].
	keys []string
}

// OfInt returns an int.
func OfInt(n int64) Value { return Value{kind: Int, bits: n} }

// OfFloat returns a float. There is one zero, so that equal floats have equal bits.
func OfFloat(x float64) Value {
	if x == 0 {
		x = 0
	}
	return Value{kind: Float, bits: int64(math.Float64bits(x))}
}

// OfBool returns a bool.
func OfBool(b bool) Value {
	if b {
		return Value{kind: Bool, bits: 1}
	}
	return Value{kind: Bool}
}

// OfString returns a string.
func OfString(s string) Value { return Value{String, int64(len(s)), &contents{text: s}} }

func ofList(items []Value) Value {
	size := len(items)
	for _, item := range items {
		size += item.Size()
	}
	return Value{List, int64(size), &contents{items: items}}
}

func ofObject(keys []string, items []Value) Value {
	v := ofList(items)
	for _, key := range keys {
		v.bits += int64(len(key))
	}
	v.kind, v.ref.keys = Object, keys
	return v
}

// withItem returns a list or an object with another item at a position.
func (v Value) withItem(i int, item Value) Value {
	items := slices.Clone(v.items())
	items[i] = item
	return Value{v.kind, v.bits + int64(item.Size()-v.items()[i].Size()), &contents{items: items, keys: v.keys()}}
}

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.kind }

// Type returns the narrowest type of the value, in which an object with entries is a record.
func (v Value) Type() Type {
	switch v.kind {
	case List:
		var item Type
		for _, x := range v.items() {
			item, _ = join(item, x.Type())
		}
		return listOf(item)
	case Object:
		fields := make([]Name, len(v.keys()))
		for i, key := range v.keys() {
			fields[i] = Name{key, v.items()[i].Type()}
		}
		return recordOf(fields)
	}
	return Type{Kind: v.kind}
}

// Len returns the number of a list's items or of an object's entries.
func (v Value) Len() int { return len(v.items()) }

// Int returns the value of an int.
func (v Value) Int() int64 { return v.bits }

// Float returns the value of an int or a float.
func (v Value) Float() float64 {
	if v.kind == Float {
		return math.Float64frombits(uint64(v.bits))
	}
	return float64(v.bits)
}

// Bool returns the value of a bool.
func (v Value) Bool() bool { return v.bits != 0 }

// Size is what maxSize bounds; it is 0 for a number or a bool.
func (v Value) Size() int {
	if v.ref == nil {
		return 0
	}
	return int(v.bits)
}

func (v Value) text() string {
	if v.ref == nil {
		return ""
	}
	return v.ref.text
}

func (v Value) items() []Value {
	if v.ref == nil {
		return nil
	}
	return v.ref.items
}

func (v Value) keys() []string {
	if v.ref == nil {
		return nil
	}
	return v.ref.keys
}

// As converts ints to floats where the type asks for floats, and leaves all else as it is.
func (v Value) As(t Type) Value {
	if v.kind == Int && t.Kind == Float {
		return OfFloat(v.Float())
	} else if v.kind != t.Kind || len(v.items()) == 0 {
		return v
	}
	items, item := slices.Clone(v.items()), t.item()
	for i := range items {
		if t.record {
			item = t.at(v.keys()[i])
		}
		items[i] = items[i].As(item)
	}
	return Value{v.kind, v.bits, &contents{items: items, keys: v.keys()}}
}

// Equal reports whether two values are the same; 2 equals 2.0.
func Equal(a, b Value) bool {
	switch {
	case a.kind != b.kind:
		return (a.kind == Int && b.kind == Float || a.kind == Float && b.kind == Int) && a.Float() == b.Float()
	case a.bits != b.bits:
		return false
	}
	return a.ref == b.ref || a.text() == b.text() && slices.EqualFunc(a.items(), b.items(), Equal) && slices.Equal(a.keys(), b.keys())
}

// AppendKey appends bytes that tell these values from any others of the same types.
func AppendKey(key []byte, values ...Value) []byte {
	for _, v := range values {
		key = binary.AppendVarint(key, v.bits)
		if v.ref != nil {
			for _, name := range v.ref.keys {
				key = append(binary.AppendUvarint(key, uint64(len(name)+1)), name...)
			}
			if v.kind == Object {
				key = append(key, 0)
			}
			key = AppendKey(append(key, v.ref.text...), v.ref.items...)
		}
	}
	return key
}
