package search

import (
	"fmt"
	"go/constant"
	"go/types"
	"math"
	"slices"
)

type kind int

const (
	boolean kind = iota
	integer
	float
	text
	slice
	array
	mapping
	record
	pointer
	// A choice is one of its parts, and a background is context.Background().
	choice
	background
)

// A shape says how values of a type are made from a run of genes.
type shape struct {
	kind kind
	// low and high bound an integer. Where its type has constants, those lie from first to last.
	low, high, first, last int64
	unsigned, enumerated   bool
	// slots is how many characters or elements have genes of their own. A longer value repeats them.
	slots int
	// parts are a record's fields, a choice's alternatives, or the one shape of the elements or of a pointer's target.
	// The elements of a map are records of a key and a value.
	parts []*shape
	names []string
	// partial is true for a record with fields that stay zero.
	partial bool
	width   int
}

const (
	// widest bounds every gene, so that the difference of two fits an int64.
	widest = 1 << 61
	// maxGenes bounds one parameter.
	maxGenes = 600
	// maxNesting is how deep a type may be within itself.
	maxNesting = 2
)

func newShape(s shape) *shape {
	for _, part := range s.parts {
		s.width += part.width
	}
	switch s.kind {
	case boolean, integer, pointer, choice:
		s.width++
	case float:
		s.width = 2
	case text:
		s.width = textHeader + s.slots
	case slice, mapping:
		s.width = 1 + s.slots*s.width
	case array:
		s.width *= s.slots
	}
	return &s
}

// A shaper makes the shapes for a test inside one package.
type shaper struct {
	pkg   *types.Package
	hints *hints
	// within lists the types that the present one is part of, and depth counts the lists among them.
	within []types.Type
	depth  int
}

func (p shaper) shapeOf(t types.Type) (*shape, error) {
	refusal := fmt.Errorf("%s cannot be built", types.TypeString(t, qualifier(p.pkg)))
	if types.TypeString(t, nil) == "context.Context" {
		return newShape(shape{kind: background}), nil
	}
	nesting := 0
	for _, outer := range p.within {
		if types.Identical(outer, t) {
			nesting++
		}
	}
	if p.within = append(slices.Clip(p.within), t); nesting >= maxNesting || !Nameable(t, p.pkg) {
		return nil, refusal
	}
	var s *shape
	switch u := t.Underlying().(type) {
	case *types.Basic:
		s = p.basic(t, u)
	case *types.Slice:
		if types.Identical(u.Elem(), types.Typ[types.Byte]) {
			s = p.text()
		} else {
			s = p.list(slice, 0, u.Elem())
		}
	case *types.Array:
		s = p.list(array, int(min(u.Len(), 16)), u.Elem())
	case *types.Map:
		if _, basic := u.Key().Underlying().(*types.Basic); basic {
			s = p.list(mapping, 0, u.Key(), u.Elem())
		}
	case *types.Struct:
		// A value with nothing to set, such as a time, would only ever be zero.
		if s = p.record(u); s.partial && len(s.parts) == 0 {
			s = nil
		}
	case *types.Pointer:
		if _, toStruct := u.Elem().Underlying().(*types.Struct); toStruct {
			if target, err := p.shapeOf(u.Elem()); err == nil {
				s = newShape(shape{kind: pointer, parts: []*shape{target}})
			}
		}
	}
	if s == nil || s.width > maxGenes {
		return nil, refusal
	}
	return s, nil
}

func (p shaper) basic(t types.Type, basic *types.Basic) *shape {
	switch info := basic.Info(); {
	case info&types.IsBoolean != 0:
		return newShape(shape{kind: boolean})
	case info&types.IsString != 0:
		return p.text()
	case info&types.IsFloat != 0:
		return newShape(shape{kind: float})
	case info&types.IsInteger == 0 || basic.Kind() == types.Uintptr:
		return nil
	}
	s := shape{kind: integer, low: -widest, high: widest, first: math.MaxInt64, last: math.MinInt64, unsigned: basic.Info()&types.IsUnsigned != 0}
	if bits := 8 * types.SizesFor("gc", "amd64").Sizeof(basic); bits < 64 && s.unsigned {
		s.high = 1<<bits - 1
	} else if bits < 64 {
		s.low, s.high = -1<<(bits-1), 1<<(bits-1)-1
	}
	if s.unsigned {
		s.low = 0
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		for _, c := range Constants(named.Obj().Pkg()) {
			if value, exact := constant.Int64Val(c.Val()); exact && types.Identical(c.Type(), t) {
				s.first, s.last = min(s.first, value), max(s.last, value)
			}
		}
		s.enumerated = s.first < s.last && s.first >= max(s.low, -maxEnum) && s.last <= maxEnum
	}
	return newShape(s)
}

// maxEnum tells an enumeration from units, such as those of time.Duration.
const maxEnum = 256

func (p shaper) text() *shape {
	slots := min(max(8, p.hints.longestWord+2), 24)
	if p.depth > 0 {
		slots = 4
	}
	return newShape(shape{kind: text, slots: slots})
}

// list takes the types of an element, or of a map's key and value. With slots at 0 it chooses them.
func (p shaper) list(k kind, slots int, of ...types.Type) *shape {
	p.depth++
	var parts []*shape
	for _, t := range of {
		part, err := p.shapeOf(t)
		if err != nil {
			return nil
		}
		parts = append(parts, part)
	}
	element := parts[0]
	if k == mapping {
		element = newShape(shape{kind: record, parts: parts})
	}
	switch {
	case k == array:
	case p.depth > 1:
		slots = 3
	default:
		slots = max(2, min(8, 120/max(1, element.width)))
	}
	return newShape(shape{kind: k, slots: slots, parts: []*shape{element}})
}

// record leaves at zero the fields that cannot be built or set.
func (p shaper) record(fields *types.Struct) *shape {
	s, width := shape{kind: record}, 0
	for field := range fields.Fields() {
		if field.Name() == "_" || !field.Exported() && field.Pkg() != p.pkg {
			s.partial = true
			continue
		}
		part, err := p.shapeOf(field.Type())
		if err != nil || width+part.width >= maxGenes {
			s.partial = true
			continue
		}
		s.parts, s.names, width = append(s.parts, part), append(s.names, field.Name()), width+part.width
	}
	return newShape(s)
}

// fits reports whether the values of s mean the same as values of an older shape. s may have further fields.
func (s *shape) fits(old *shape) bool {
	if s.kind != old.kind || s.low != old.low || s.high != old.high || s.names == nil && len(s.parts) != len(old.parts) {
		return false
	}
	for i, part := range old.parts {
		if s.names != nil {
			i = slices.Index(s.names, old.names[i])
		}
		if i < 0 || !s.parts[i].fits(part) {
			return false
		}
	}
	return true
}
