package expr

import (
	"encoding/binary"
	"math"
	"slices"
)

// The limits on one expression and on what it builds.
const (
	MaxLength = 4096   // characters of source
	maxSize   = 65_536 // bytes of a string; items of a list plus the bytes of its strings
	maxNodes  = 8192   // chained comparisons share operands, so a tree can be larger than its source
	maxWork   = 1 << 20
)

// A Kind is the shape of a value. Unknown is the kind of an empty list's items, and fits every other.
type Kind uint8

// The kinds of value.
const (
	Unknown Kind = iota
	Int
	Float
	Bool
	String
	List
)

// A Type is a kind and, for a list, the kind of its items.
type Type struct{ Kind, Item Kind }

var kindNames = [...]string{"value", "int", "float", "bool", "string", "list"}

func (t Type) String() string {
	if t.Kind == List && t.Item != Unknown {
		return "list of " + kindNames[t.Item]
	}
	return kindNames[t.Kind]
}

func (t Type) numeric() bool { return t.Kind == Int || t.Kind == Float || t.Kind == Unknown }

func (t Type) is(k Kind) bool { return t.Kind == k || t.Kind == Unknown }

// join returns the type that holds the values of both, if there is one.
func join(a, b Type) (Type, bool) {
	switch {
	case a.Kind == Unknown:
		return b, true
	case b.Kind == Unknown || a == b:
		return a, true
	case a.numeric() && b.numeric():
		return Type{Kind: Float}, true
	case a.Kind == List && b.Kind == List:
		item, ok := join(Type{Kind: a.Item}, Type{Kind: b.Item})
		return Type{List, item.Kind}, ok
	}
	return Type{}, false
}

// A Value is immutable. The zero Value is no value.
type Value struct {
	kind Kind
	bits int64
	ref  *contents
}

type contents struct {
	text  string
	items []Value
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

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.kind }

// Type returns the value's type.
func (v Value) Type() Type {
	if items := v.items(); len(items) > 0 {
		return Type{List, items[0].kind}
	}
	return Type{Kind: v.kind}
}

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

// As converts ints to floats where the type asks for floats, and leaves all else as it is.
func (v Value) As(t Type) Value {
	switch {
	case v.kind == Int && t.Kind == Float:
		return OfFloat(v.Float())
	case t.Item == Float && v.Type().Item == Int:
		items := slices.Clone(v.items())
		for i, item := range items {
			items[i] = OfFloat(item.Float())
		}
		return ofList(items)
	}
	return v
}

// Equal reports whether two values are the same; 2 equals 2.0.
func Equal(a, b Value) bool {
	switch {
	case a.kind != b.kind:
		return (a.kind == Int && b.kind == Float || a.kind == Float && b.kind == Int) && a.Float() == b.Float()
	case a.bits != b.bits:
		return false
	}
	return a.ref == b.ref || a.text() == b.text() && slices.EqualFunc(a.items(), b.items(), Equal)
}

// AppendKey appends bytes that tell these values from any others of the same types.
func AppendKey(key []byte, values ...Value) []byte {
	for _, v := range values {
		key = binary.AppendVarint(key, v.bits)
		if v.ref != nil {
			key = AppendKey(append(key, v.ref.text...), v.ref.items...)
		}
	}
	return key
}
