package xmachine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/esg"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/fsm"
	"eventour/xmachine/internal/search"
)

// An automaton is what the test methods work on. Its letters are a Mealy machine's inputs, or else the functions.
type automaton struct {
	*fsm.Analysis
	model *Model
	// noun says what the letters are.
	noun    string
	letters []string
	// args has the arguments that each input of a Mealy machine is sent with.
	args [][]expr.Value
}

func (m *Model) automaton(ctx context.Context, solver *search.Solver) (*automaton, error) {
	a, kind := &automaton{model: m, noun: "function"}, fsm.Acceptor
	if m.Mealy() {
		a.noun, kind = "input", fsm.Mealy
		for i, in := range m.source.Inputs {
			a.letters, a.args = append(a.letters, in.Name), append(a.args, solver.NewGoal(int32(i)).Args)
		}
	} else {
		for _, f := range m.source.Functions {
			a.letters = append(a.letters, f.Name)
		}
	}
	table := fsm.Machine{States: len(m.core.Out), Inputs: len(a.letters), Initial: m.core.Start.State}
	size := table.States * table.Inputs
	if size > esg.MaxTuples {
		return nil, &LimitError{int64(size), esg.MaxTuples, "the machine has %s pairs of a state and one of its " + a.noun + "s",
			"choose the method tour, or split the machine"}
	}
	table.Next, table.Out = slices.Repeat([]int32{-1}, size), make([]int32, size)
	outputs := map[[2]string]int32{}
	for _, arc := range m.core.Arcs {
		cell := int(arc.From)*table.Inputs + int(arc.Function)
		if kind == fsm.Mealy {
			cell = int(arc.From)*table.Inputs + int(arc.Input)
			// A fault is reported by whoever explores the machine.
			returns, _, _ := arc.Does.Apply(&expr.Env{Args: a.args[arc.Input]})
			shown := [2]string{arc.Does.Output, strings.TrimSuffix(returns.String(), ".0")}
			if _, ok := outputs[shown]; !ok {
				outputs[shown] = int32(len(outputs))
			}
			table.Out[cell] = outputs[shown]
		}
		table.Next[cell] = arc.To
	}
	var err error
	a.Analysis, err = fsm.Analyze(ctx, table, kind)
	return a, err
}

// call returns what a letter of a Mealy machine stands for.
func (a *automaton) call(input int32) core.Call { return core.Call{Input: input, Args: a.args[input]} }

func (a *automaton) spell(sequences ...[]int32) [][]string {
	spelt := make([][]string, len(sequences))
	for i, sequence := range sequences {
		for _, letter := range sequence {
			spelt[i] = append(spelt[i], a.letters[letter])
		}
	}
	return spelt
}

// basis returns the state cover with w, or with a characterisation set of its own if w is empty.
func (a *automaton) basis(ctx context.Context, w [][]int32) (b Basis, err error) {
	if len(w) == 0 {
		w, err = a.W(ctx)
	}
	for _, class := range a.Classes() {
		b.States = append(b.States, a.model.source.States[class[0]].ID)
	}
	b.Cover, b.W = a.spell(a.Cover()...), a.spell(w...)
	return b, err
}

// parseAll reads the sequences of a given W, and leaves out the empty ones.
func (a *automaton) parseAll(texts []string) (w [][]int32, err error) {
	for _, text := range texts {
		sequence, err := a.parse(text)
		if err != nil {
			return nil, err
		} else if len(sequence) > 0 {
			w = append(w, sequence)
		}
	}
	return w, nil
}

// parse reads a sequence of letters, parted by spaces or full stops unless the whole text is one letter.
func (a *automaton) parse(text string) ([]int32, error) {
	if letter := a.letter(strings.TrimSpace(text)); letter >= 0 {
		return []int32{letter}, nil
	}
	var sequence []int32
	for _, word := range strings.Fields(text) {
		names := []string{word}
		if a.letter(word) < 0 {
			names = strings.Split(word, ".")
		}
		for _, name := range names {
			letter := a.letter(name)
			if letter < 0 {
				return nil, fmt.Errorf("W names %s, but the machine has no such %s; it has %s", quote(name), a.noun,
					strings.Join(a.letters[:min(len(a.letters), 20)], ", "))
			}
			sequence = append(sequence, letter)
		}
	}
	return sequence, nil
}

// letter finds a name, in another letter case if need be, or returns -1. A Mealy machine's function stands for its input.
func (a *automaton) letter(name string) int32 {
	if i := slices.Index(a.letters, name); i >= 0 {
		return int32(i)
	}
	if f, ok := a.model.functions[name]; ok {
		return a.model.core.Functions[f].Input
	}
	return int32(slices.IndexFunc(a.letters, func(letter string) bool { return strings.EqualFold(letter, name) }))
}
