package expr

import (
	"slices"
	"strings"
	"unique"
)

// A Kind is the shape of a value. Unknown is the kind of an empty list's items, and fits every other.
type Kind uint8

// The kinds of value. An Object is a record or a map; only its type says which.
const (
	Unknown Kind = iota
	Int
	Float
	Bool
	String
	List
	Object
)

// A Type is a kind, with the types of its parts. Types can be compared with ==. Type{Kind: List} is that of an empty
// list, and Type{Kind: Object} that of an empty map.
type Type struct {
	Kind Kind
	// record marks an object with fixed fields. id marks a string that may be an id, or a map whose keys may be.
	record, id bool
	// parts has a record's fields in order, or one without a name for the items of a list or a map.
	parts unique.Handle[part]
}

type part struct {
	Name
	next unique.Handle[part]
}

var (
	boolType, intType, floatType, stringType = Type{Kind: Bool}, Type{Kind: Int}, Type{Kind: Float}, Type{Kind: String}

	// ID is the type of the ids that a system makes. They can be stored and compared, and nothing else.
	ID = Type{Kind: String, id: true}
)

func (t Type) holding(item Type) Type {
	if t.parts, t.record = (unique.Handle[part]{}), false; item.Kind != Unknown {
		t.parts = unique.Make(part{Name: Name{Type: item}})
	}
	return t
}

func listOf(item Type) Type { return Type{Kind: List}.holding(item) }

// recordOf takes fields in the order of [compareKeys].
func recordOf(fields []Name) Type {
	t := Type{Kind: Object, record: len(fields) > 0}
	for _, f := range slices.Backward(fields) {
		t.parts = unique.Make(part{f, t.parts})
	}
	return t
}

// Fields returns those of a record, and none for any other type.
func (t Type) Fields() (fields []Name) {
	for at := t.parts; t.record && at != (unique.Handle[part]{}); at = at.Value().next {
		fields = append(fields, at.Value().Name)
	}
	return fields
}

// item returns the type of the items of a list or a map.
func (t Type) item() Type {
	if t.record || t.parts == (unique.Handle[part]{}) {
		return Type{}
	}
	return t.parts.Value().Type
}

// asMap returns the type as that of a map. A record is one if its fields have a type in common.
func (t Type) asMap() (Type, bool) {
	if !t.record {
		return Type{Kind: Object, id: t.id}.holding(t.item()), t.is(Object)
	}
	var item Type
	for _, f := range t.Fields() {
		var ok bool
		if item, ok = join(item, f.Type); !ok {
			return t, false
		}
	}
	return t.holding(item), true
}

func (t Type) depth() int {
	deepest := 0
	for at := t.parts; at != (unique.Handle[part]{}); at = at.Value().next {
		deepest = max(deepest, 1+at.Value().Type.depth())
	}
	return deepest
}

// size counts the types that make up t, but stops soon after most.
func (t Type) size(most int) int {
	size := 1
	for at := t.parts; at != (unique.Handle[part]{}) && size <= most; at = at.Value().next {
		size += at.Value().Type.size(most - size)
	}
	return size
}

func (t Type) tooComplex() bool { return t.size(maxTypeSize) > maxTypeSize || t.depth() > maxDepth }

var kindNames = [...]string{"value", "int", "float", "bool", "string", "list", "map"}

func (t Type) String() string {
	switch {
	case t == ID:
		return "id"
	case t.record:
		var fields []string
		for _, f := range t.Fields() {
			fields = append(fields, f.Name+": "+f.Type.String())
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case t.item().Kind != Unknown:
		return kindNames[t.Kind] + " of " + t.item().String()
	}
	return kindNames[t.Kind]
}

func (t Type) numeric() bool { return t.Kind == Int || t.Kind == Float || t.Kind == Unknown }

func (t Type) is(k Kind) bool { return t.Kind == k || t.Kind == Unknown }

// text reports whether the characters of such a value may be looked at.
func (t Type) text() bool { return t.Kind == String && !t.id }

// sized reports whether such a value has a length, which is all that intervals know of it.
func (t Type) sized() bool { return t.Kind >= String }

// Holds reports whether every value of another type is one of t.
func (t Type) Holds(other Type) bool {
	joined, ok := join(t, other)
	return ok && joined == t
}

// join returns the type that holds the values of both, if there is one.
func join(a, b Type) (Type, bool) {
	switch {
	case a.Kind == Unknown:
		return b, true
	case b.Kind == Unknown || a == b:
		return a, true
	case a.numeric() && b.numeric():
		return floatType, true
	case a.Kind != b.Kind:
		return Type{}, false
	case a.record && b.record:
		return joinRecords(a.Fields(), b.Fields())
	case a.Kind == Object:
		var okA, okB bool
		a, okA = a.asMap()
		if b, okB = b.asMap(); !okA || !okB {
			return Type{}, false
		}
	}
	item, ok := join(a.item(), b.item())
	return Type{Kind: a.Kind, id: a.id || b.id}.holding(item), ok
}

func joinRecords(ours, theirs []Name) (Type, bool) {
	ok := len(ours) == len(theirs)
	for i := 0; i < len(ours) && ok; i++ {
		ours[i].Type, ok = join(ours[i].Type, theirs[i].Type)
		ok = ok && ours[i].Name == theirs[i].Name
	}
	return recordOf(ours), ok
}

// widens reports whether a value of type t has ints where the type to, which holds it, has floats.
func (t Type) widens(to Type) bool {
	switch {
	case t == to || t.Kind == Unknown:
		return false
	case !t.sized():
		return t.Kind == Int && to.Kind == Float
	case t.record:
		return slices.ContainsFunc(t.Fields(), func(f Name) bool { return f.Type.widens(to.at(f.Name)) })
	}
	return t.item().widens(to.item())
}

// at returns the type of a record's field or of a map's items.
func (t Type) at(key string) Type {
	for _, f := range t.Fields() {
		if f.Name == key {
			return f.Type
		}
	}
	return t.item()
}

// An Assignment is the source of a value that a variable is given, where some parameters are known.
type Assignment struct {
	Variable int
	Source   string
	Params   []Name
}

// Infer completes the types that variables' initial values leave open, from what they are assigned: the items of an
// empty list or map, whether an object is a map, and whether a string may be an id. It changes memory in place.
func Infer(memory []Name, assignments []Assignment) {
	open := make([]bool, len(memory))
	for v, name := range memory {
		item := name.Type.item().Kind
		open[v] = name.Type.sized() && item != Int && item != Float && item != Bool
	}
	for changed := true; changed; {
		changed = false
		for _, a := range assignments {
			if !open[a.Variable] {
				continue
			}
			x, err := Compile(a.Source, Scope{Memory: memory, Params: a.Params}, Type{})
			if err != nil {
				continue
			}
			t := &memory[a.Variable].Type
			if joined, ok := join(*t, x.Type()); ok && joined != *t && !joined.tooComplex() {
				*t, changed = joined, true
			}
		}
	}
}
