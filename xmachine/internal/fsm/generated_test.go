package fsm

import "math/rand/v2"

// random makes a machine with uniform targets and outputs, and the given share of undefined inputs.
func random(seed uint64, states, inputs, outputs int, undefined float64) Machine {
	r := rand.New(rand.NewPCG(seed, 0))
	m := Machine{States: states, Inputs: inputs, Initial: r.Int32N(int32(states))}
	for range states * inputs {
		next := r.Int32N(int32(states))
		if r.Float64() < undefined {
			next = -1
		}
		m.Next, m.Out = append(m.Next, next), append(m.Out, r.Int32N(int32(outputs)))
	}
	return m
}

// protocol makes a machine like those learnt from real software: deep, with most inputs ignored in silence and some
// falling back to an early state.
func protocol(states, inputs int) Machine {
	r := rand.New(rand.NewPCG(1, 0))
	m := Machine{States: states, Inputs: inputs, Next: make([]int32, states*inputs), Out: make([]int32, states*inputs)}
	for i := range m.Next {
		m.Next[i] = int32(i / inputs)
		if r.IntN(8) == 0 {
			m.Next[i], m.Out[i] = r.Int32N(m.Next[i]/4+1), r.Int32N(3)
		}
	}
	for s := 1; s < states; {
		parent := s/2 + r.IntN(s-s/2)
		if i := parent*inputs + r.IntN(inputs); int(m.Next[i]) <= parent {
			m.Next[i], m.Out[i] = int32(s), r.Int32N(3)
			s++
		}
	}
	return m
}

// counter counts input 0 round in a ring and speaks only as it wraps; input 1 clears it. Its states take the longest
// possible sequences to reach and to separate.
func counter(states int) Machine {
	m := Machine{States: states, Inputs: 2, Next: make([]int32, 2*states), Out: make([]int32, 2*states)}
	for s := range states - 1 {
		m.Next[2*s] = int32(s + 1)
	}
	m.Out[2*(states-1)] = 1
	return m
}
