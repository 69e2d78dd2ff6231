package order

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/prioritize/suite"
)

// methods numbers the steps so that those differing only in their values and states are one method.
func methods(s *suite.Suite) (of []int32, count int) {
	type method struct {
		id, name, input string
		refused         bool
	}
	var numbers numbering[method]
	of = make([]int32, len(s.Steps))
	for i, step := range s.Steps {
		of[i] = numbers.of(method{step.ID, step.Name, step.Input, step.Refused})
	}
	return of, numbers.size()
}

// An attribute is one value of an object. Equal values have the same code.
type attribute struct {
	name, code int32
	// number is the value scaled to [0, 1] over the suite, or NaN for a value that is no number.
	number float64
}

// An object is something that a test works on. Its attributes are sorted by name, and its methods too.
type object struct {
	name       int32
	attributes []attribute
	methods    []int32
}

// A profile is a test as the clustering orders see it.
type profile struct {
	// objects are indexes into the catalogue's, and set has each method of the sequence once.
	objects, sequence, set []int32
}

// A catalogue holds the profiles of a suite's tests, and each distinct object once.
type catalogue struct {
	tests   []profile
	objects []object
	methods int

	texts    numbering[string]
	distinct numbering[string]
}

// newCatalogue finds each test's objects: those it declares or, failing that, the owners of its steps.
func newCatalogue(ctx context.Context, s *suite.Suite) (*catalogue, error) {
	methodOf, count := methods(s)
	c := &catalogue{tests: make([]profile, len(s.Tests)), methods: count}
	owners, ownerOf := c.owners(s)
	var uses []uint64
	for i, t := range s.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p := &c.tests[i]
		p.sequence, uses = make([]int32, len(t.Steps)), uses[:0]
		for j, step := range t.Steps {
			p.sequence[j] = methodOf[step]
			uses = append(uses, pair(ownerOf[step], methodOf[step]))
		}
		p.set = slices.Clone(sortedSet(slices.Clone(p.sequence)))
		for _, d := range t.Objects {
			o := object{name: c.texts.of(d.Name), attributes: c.attributes(d.Attributes)}
			for _, name := range d.Methods {
				o.methods = append(o.methods, int32(count)+c.texts.of(name)) // beyond the numbers of the steps' methods
			}
			o.methods = sortedSet(o.methods)
			p.objects = append(p.objects, c.number(o))
		}
		for left := sortedSet(uses); len(left) > 0 && len(t.Objects) == 0; {
			owner := left[0] >> 32
			o := owners[owner]
			for ; len(left) > 0 && left[0]>>32 == owner; left = left[1:] {
				o.methods = append(o.methods, int32(left[0]))
			}
			p.objects = append(p.objects, c.number(o))
		}
	}
	c.scaleNumbers()
	return c, nil
}

func sortedSet[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}

// owners returns the object that each step works on, still without methods: a graph step's graph, a machine step's
// input with its arguments, and a plain word itself.
func (c *catalogue) owners(s *suite.Suite) (owners []object, of []int32) {
	var numbers numbering[string]
	of = make([]int32, len(s.Steps))
	for i, step := range s.Steps {
		name, key := cmp.Or(step.Input, step.Name), step.Call()
		if step.Input == "" && step.ID != "" {
			name = "/" + step.ID[:strings.LastIndexByte(step.ID, '/')+1]
			key = name
		}
		if of[i] = numbers.of(key); int(of[i]) == len(owners) {
			owners = append(owners, object{name: c.texts.of(name), attributes: c.attributes(step.Args)})
		}
	}
	return owners, of
}

func (c *catalogue) attributes(values map[string]json.RawMessage) (all []attribute) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		number, err := strconv.ParseFloat(string(values[name]), 64)
		if err != nil || math.IsInf(number, 0) {
			number = math.NaN()
		}
		all = append(all, attribute{c.texts.of(name), c.texts.of(string(values[name])), number})
	}
	slices.SortFunc(all, func(a, b attribute) int { return cmp.Compare(a.name, b.name) })
	return all
}

// number returns the object's place in the catalogue.
func (c *catalogue) number(o object) int32 {
	key := binary.AppendUvarint(make([]byte, 0, 64), pair(int32(len(o.attributes)), o.name))
	for _, a := range o.attributes {
		key = binary.AppendUvarint(key, pair(a.name, a.code))
	}
	for _, m := range o.methods {
		key = binary.AppendUvarint(key, uint64(m))
	}
	number := c.distinct.of(string(key))
	if int(number) == len(c.objects) {
		o.attributes = slices.Clone(o.attributes) // to be scaled once
		c.objects = append(c.objects, o)
	}
	return number
}

// scaleNumbers scales each attribute's numbers by their range. It works on halves, which cannot overflow.
func (c *catalogue) scaleNumbers() {
	low, high := slices.Repeat([]float64{math.Inf(1)}, c.texts.size()), slices.Repeat([]float64{math.Inf(-1)}, c.texts.size())
	for _, o := range c.objects {
		for _, a := range o.attributes {
			if !math.IsNaN(a.number) {
				low[a.name], high[a.name] = min(low[a.name], a.number/2), max(high[a.name], a.number/2)
			}
		}
	}
	for _, o := range c.objects {
		for i, a := range o.attributes {
			o.attributes[i].number = (a.number/2 - low[a.name]) / cmp.Or(high[a.name]-low[a.name], 1)
		}
	}
}

// distinctTests returns a catalogue with each different profile once, how many tests have each, and which each test has.
func (c *catalogue) distinctTests() (distinct *catalogue, counts []float64, of []int) {
	distinct = new(*c)
	distinct.tests = nil
	var profiles numbering[string]
	var key []byte
	for _, p := range c.tests {
		key = binary.AppendUvarint(key[:0], uint64(len(p.objects)))
		for _, number := range slices.Concat(slices.Sorted(slices.Values(p.objects)), p.sequence) {
			key = binary.AppendUvarint(key, uint64(number))
		}
		number := int(profiles.of(string(key)))
		if number == len(counts) {
			distinct.tests, counts = append(distinct.tests, p), append(counts, 0)
		}
		counts[number]++
		of = append(of, number)
	}
	return distinct, counts, of
}
