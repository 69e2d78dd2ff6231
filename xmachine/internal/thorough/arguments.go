package thorough

import (
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// arguments draws those of a walk. Uniform draws from a wide range would never repeat a value, be small, or meet a
// limit that the system has and the model does not.
type arguments struct {
	machine *core.Machine
	random  *rand.Rand
	// edges holds the [edgesOf] each parameter of each input.
	edges [][][]expr.Value
	// sent holds the arguments of the current walk, by the name of the parameter.
	sent map[string][]expr.Value
}

func newArguments(m *core.Machine, random *rand.Rand) *arguments {
	a := &arguments{machine: m, random: random, edges: make([][][]expr.Value, len(m.Inputs)), sent: map[string][]expr.Value{}}
	named := []expr.Value{expr.OfInt(0)}
	for _, f := range m.Functions {
		for _, x := range f.Expressions() {
			named = append(named, x.Constants...)
		}
	}
	for i, in := range m.Inputs {
		for _, p := range in.Params {
			a.edges[i] = append(a.edges[i], edgesOf(p, named))
		}
	}
	return a
}

// edgesOf returns the numbers of a range that lie at or beside its ends, the model's numbers, the powers of ten, and
// the limits of machine integers.
func edgesOf(p core.Param, named []expr.Value) []expr.Value {
	if p.Values != nil {
		return p.Values
	}
	marks := append([]expr.Value{p.Min, p.Max}, named...)
	for _, n := range []int64{10, 100, 1000, 1e4, 1e6, 1e9, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 8, 1 << 10, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 53} {
		marks = append(marks, expr.OfInt(n), expr.OfInt(-n))
	}
	var edges []expr.Value
	for _, mark := range marks {
		for _, by := range []int64{0, -1, 1} {
			v := expr.OfInt(mark.Int() + by)
			if p.Type.Kind == expr.Float || mark.Kind() == expr.Float {
				v = expr.OfFloat(mark.Float() + float64(by)/2)
			}
			if p.Holds(v) && !slices.Contains(edges, v) {
				edges = append(edges, v)
			}
		}
	}
	return edges
}

func (a *arguments) forget() { clear(a.sent) }

func (a *arguments) remember(call core.Call) {
	for i, p := range a.machine.Inputs[call.Input].Params {
		a.sent[p.Name.Name] = append(a.sent[p.Name.Name], call.Args[i])
	}
}

func (a *arguments) draw(input int32, memory []expr.Value) core.Call {
	args := make([]expr.Value, len(a.machine.Inputs[input].Params))
	for param := range args {
		args[param] = a.value(input, param, memory)
	}
	return core.Call{Input: input, Args: args}
}

// vary returns the call with about half of its numbers, and a quarter of its listed values, drawn again.
func (a *arguments) vary(call core.Call, memory []expr.Value) core.Call {
	call.Args = slices.Clone(call.Args)
	for param, p := range a.machine.Inputs[call.Input].Params {
		if n := a.random.IntN(4); n == 0 || n == 1 && p.Values == nil {
			call.Args[param] = a.value(call.Input, param, memory)
		}
	}
	return call
}

// value draws an argument: one sent before, one in the memory, an edge, one of any magnitude, or any.
func (a *arguments) value(input int32, param int, memory []expr.Value) expr.Value {
	p := &a.machine.Inputs[input].Params[param]
	var v expr.Value
	if p.Of != "" {
		made := memory[a.machine.Declared()+slices.Index(a.machine.IDs, p.Of)].Int()
		if made > 0 && a.random.IntN(2) == 0 {
			return expr.Placeholder(p.Of, 1+a.random.Int64N(made))
		}
	}
	switch choice, sent := a.random.IntN(20), a.sent[p.Name.Name]; {
	case choice < 3 && len(sent) > 0:
		v = sent[len(sent)-1]
	case choice < 5 && len(sent) > 0:
		v = sent[a.random.IntN(len(sent))]
	case choice < 6 && len(memory) > 0:
		v = memory[a.random.IntN(len(memory))].As(p.Type)
	case choice < 12:
		edges := a.edges[input][param]
		v = edges[a.random.IntN(len(edges))]
	case choice < 16 && p.Values == nil:
		size := a.random.Int64N(1 << (1 + a.random.IntN(min(62, 1+bits.Len64(uint64(min(p.Max.Float()-p.Min.Float(), 1<<61)))))))
		if p.Min.Float() < 0 && a.random.IntN(2) == 0 {
			size = -size
		}
		v = expr.OfInt(size).As(p.Type)
	}
	if p.Holds(v) {
		return v
	}
	return p.Draw(a.random)
}

// magnitude sorts values into classes: numbers by sign and number of bits, lists and objects by length, and others by value.
func magnitude(v expr.Value) uint64 {
	switch v.Kind() {
	case expr.Int, expr.Float:
		_, exponent := math.Frexp(v.Float())
		if v.Float() < 0 {
			return ^uint64(exponent)
		}
		return uint64(exponent)
	case expr.List, expr.Object:
		return uint64(v.Len())
	}
	hash := fnv.New64()
	_, _ = hash.Write(expr.AppendKey(nil, v)) // A hash takes all that it is given.
	return hash.Sum64()
}
