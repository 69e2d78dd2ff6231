package expr

import (
	"math"
	"slices"
	"strings"
)

const (
	// mostTexts is how many strings a shape lists before it stands for any.
	mostTexts = 64
	// someID stands among a shape's texts for every string that looks like a [Placeholder].
	someID = "<>"
)

// A Shape stands for a set of values of one type. Unlike an [Interval] it looks inside strings, lists and objects.
// The nil Shape stands for no value. A shape never changes.
type Shape struct {
	// open marks the shape that claims nothing.
	open bool
	// span bounds a number, or a bool as 0 or 1.
	span Interval
	// texts lists, in order, the strings that it may be.
	texts []string
	// fields has the entries that an object always has. Any others have a key of keys and a value of items, which is
	// also the shape of a list's items.
	fields      []field
	keys, items *Shape
}

type field struct {
	name  string
	shape *Shape
}

var anything = &Shape{open: true, span: unbounded}

func spanning(span Interval) *Shape {
	if span.Low > span.High {
		return nil
	}
	return &Shape{span: span}
}

// truth is the shape of a bool that may have either value, one, or none.
func truth(mayHold, mayFail bool) *Shape { return spanning(Interval{step(mayFail), 1 - step(mayHold)}) }

func (s *Shape) may(want bool) bool { return s != nil && s.span.holds(1-step(want)) }

func ofTexts(texts ...string) *Shape {
	switch {
	case len(texts) == 0:
		return nil
	case len(texts) > mostTexts:
		return anything
	}
	return &Shape{texts: texts}
}

func abstractText(text string) string {
	if strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") {
		return someID
	}
	return text
}

// ShapeOf returns a shape that holds the values. That of two numbers holds all between them.
func ShapeOf(values ...Value) (all *Shape) {
	for _, v := range values {
		s := &Shape{}
		switch v.kind {
		case String:
			s = ofTexts(abstractText(v.text()))
		case List:
			s.items = ShapeOf(v.items()...)
		case Object:
			for i, key := range v.keys() {
				s = s.put(ofTexts(abstractText(key)), ShapeOf(v.items()[i]))
			}
		default:
			s.span = Around(v)
		}
		all = all.union(s)
	}
	return all
}

func (s *Shape) field(name string) *Shape {
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return s.fields[i].shape
	}
	return nil
}

func (s *Shape) union(t *Shape) *Shape {
	switch {
	case s == nil || t != nil && t.open:
		return t
	case t == nil || s.open:
		return s
	case s.texts != nil || t.texts != nil:
		return ofTexts(slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.texts, t.texts))))...)
	}
	u := &Shape{span: s.span.Union(t.span), keys: s.keys.union(t.keys), items: s.items.union(t.items)}
	for i, f := range slices.Concat(s.fields, t.fields) {
		if ours, theirs := s.field(f.name), t.field(f.name); ours == nil || theirs == nil {
			u.keys, u.items = u.keys.union(ofTexts(f.name)), u.items.union(f.shape)
		} else if i < len(s.fields) {
			u.fields = append(u.fields, field{f.name, ours.union(theirs)})
		}
	}
	return u
}

// mayBe reports whether a shape of strings holds one.
func (s *Shape) mayBe(text string) bool {
	return s != nil && (s.open || slices.Contains(s.texts, text))
}

// allKeys returns the shape of an object's keys.
func (s *Shape) allKeys() *Shape {
	if s.open {
		return s
	}
	keys := s.keys
	for _, f := range s.fields {
		keys = keys.union(ofTexts(f.name))
	}
	return keys
}

// at returns the shape of what an object has under some keys. With [anything], it also serves a list.
func (s *Shape) at(keys *Shape) (found *Shape) {
	if s.open {
		return s
	}
	for _, f := range s.fields {
		if keys.mayBe(f.name) {
			found = found.union(f.shape)
		}
	}
	if !s.always(keys) {
		found = found.union(s.items)
	}
	return found
}

// always reports whether an object has each of the keys.
func (s *Shape) always(keys *Shape) bool {
	return !keys.open && !slices.ContainsFunc(keys.texts, func(key string) bool { return s.field(key) == nil })
}

// put returns the shape of an object with a value under one of the keys.
func (s *Shape) put(keys, value *Shape) *Shape {
	if s.open {
		return s
	}
	next := *s
	next.fields = slices.Clone(s.fields)
	certain := len(keys.texts) == 1 && keys.texts[0] != someID
	for i, f := range s.fields {
		if certain && f.name == keys.texts[0] {
			next.fields[i].shape = value
		} else if keys.mayBe(f.name) {
			next.fields[i].shape = f.shape.union(value)
		}
	}
	if certain && !s.always(keys) {
		next.fields = append(next.fields, field{keys.texts[0], value})
	} else if !s.always(keys) {
		next.keys, next.items = s.keys.union(keys), s.items.union(value)
	}
	return &next
}

// remove returns the shape of an object without one of the keys.
func (s *Shape) remove(keys *Shape) *Shape {
	next := *s
	next.fields = slices.DeleteFunc(slices.Clone(s.fields), func(f field) bool { return keys.mayBe(f.name) })
	return s.union(&next)
}

// Widen returns a shape that holds s and next, and whether that is more than s. With far set, an end that moves goes on
// to 0 or without limit, so that repeated widening comes to rest.
func (s *Shape) Widen(next *Shape, far bool) (wider *Shape, grew bool) {
	if wider = s.union(next); s == nil || wider.open {
		return wider, wider != s
	}
	w := *wider
	grew = w.span != s.span || len(w.texts) != len(s.texts) || len(w.fields) != len(s.fields)
	if far && w.span.Low < s.span.Low {
		if w.span.Low = min(w.span.Low, 0); w.span.Low < 0 {
			w.span.Low = math.Inf(-1)
		}
	}
	if far && w.span.High > s.span.High {
		w.span.High = math.Inf(1)
	}
	inner := func(old, now *Shape) *Shape {
		wider, more := old.Widen(now, far)
		grew = grew || more
		return wider
	}
	w.keys, w.items, w.fields = inner(s.keys, w.keys), inner(s.items, w.items), slices.Clone(w.fields)
	for i, f := range w.fields {
		w.fields[i].shape = inner(s.field(f.name), f.shape)
	}
	return &w, grew
}

// related returns the part of s whose values stand in a relation to some value of t. Only numbers and strings have one.
func (s *Shape) related(r relation, t *Shape, kind Kind) *Shape {
	switch {
	case s == nil || t == nil:
		return nil
	case kind == String && t.open, kind >= List, kind == Unknown:
		return s
	case kind == String && s.open && r == equal:
		return t
	case kind == String && s.open:
		return s
	case kind == String:
		return ofTexts(slices.DeleteFunc(slices.Clone(s.texts), func(ours string) bool {
			return !slices.ContainsFunc(t.texts, func(theirs string) bool {
				if ours == someID || theirs == someID {
					return ours == theirs || r != equal
				}
				return r.holds(OfString(ours), OfString(theirs))
			})
		})...)
	}
	span := s.span.related(r, t.span)
	if kind != Float {
		span = Interval{math.Ceil(span.Low), math.Floor(span.High)}
	}
	return spanning(span)
}
