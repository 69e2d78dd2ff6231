// Package animate runs a machine one input at a time, forwards and back, and again after it has been edited.
package animate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"eventour/app/model/machine"
	"eventour/app/typed"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Script is the inputs of a run, and the machine whose names they use.
type Script struct {
	Machine *xmachine.Machine
	Lines   []Line
}

// A Line is an input, and the answer that it first had, if any.
type Line struct {
	Call xmachine.Call
	Was  string
}

// ScriptOf returns the script of a test or a witness.
func ScriptOf(m *xmachine.Machine, steps []suite.Step) Script {
	lines := make([]Line, len(steps))
	for i, step := range steps {
		lines[i] = Line{machine.Call(step), step.Expected()}
	}
	return Script{m, lines}
}

// A Run is a script as a machine carries it out. It never changes.
type Run struct {
	Script
	// Steps has a step for each line, up to one that could not be carried out; Stopped then says why.
	Steps   []xmachine.Step
	Stopped error
	configs []xmachine.Config
}

// Following returns the script for the next version of its machine, in which an input or a parameter may have been renamed.
func (s Script) Following(m *xmachine.Machine) Script {
	if s.Machine == nil || reflect.DeepEqual(s.Machine.Inputs, m.Inputs) {
		return Script{m, s.Lines}
	}
	lines, rename := slices.Clone(s.Lines), renamer(s.Machine, m)
	for i := range lines {
		lines[i].Call = rename(lines[i].Call)
	}
	return Script{m, lines}
}

// Play carries out a script on its machine, or on the next version of that. One with errors gives a [*model.InvalidError].
func Play(ctx context.Context, m *xmachine.Machine, script Script) (*Run, error) {
	compiled, err := machine.Compile(m)
	if err != nil {
		return nil, err
	}
	r := &Run{Script: script.Following(m), configs: []xmachine.Config{compiled.Compiled().Start()}}
	for _, line := range r.Lines {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r.Stopped = r.fire(line.Call); r.Stopped != nil {
			break
		}
	}
	return r, nil //nolint:nilerr // A script that stops early is a result, in r.Stopped.
}

func (r *Run) fire(call xmachine.Call) error {
	step, next, err := r.configs[len(r.Steps)].Fire(call)
	if err == nil {
		r.Steps, r.configs = append(r.Steps, step), append(r.configs, next)
	}
	return err
}

// Send returns the run with another input after its first done steps, in place of the rest. An error of the machine's
// stops that run; one in the call is returned.
func (r *Run) Send(done int, call xmachine.Call) (*Run, error) {
	next := &Run{Script: Script{r.Machine, slices.Clip(r.Lines[:done])}, Steps: slices.Clip(r.Steps[:done]), configs: slices.Clip(r.configs[:done+1])}
	line := Line{Call: call}
	if next.Stopped = next.fire(call); next.Stopped == nil {
		line.Was = Answer(next.Steps[done])
	} else if _, ok := errors.AsType[*xmachine.InvalidError](next.Stopped); !ok {
		return nil, next.Stopped
	}
	next.Lines = append(next.Lines, line)
	return next, nil
}

// After returns the state and the memory after some of the Steps.
func (r *Run) After(done int) xmachine.Config { return r.configs[done] }

// Offers returns what can be sent after some of the Steps: a step with example arguments for each transition that can
// fire, and then one for each input that has none of those.
func (r *Run) Offers(ctx context.Context, done int) ([]xmachine.Step, error) {
	steps, err := r.configs[done].Enabled(ctx)
	offered := map[string]bool{}
	for _, step := range steps {
		offered[step.Call.Input] = true
	}
	for _, in := range r.Machine.Inputs {
		if !offered[in.Name] {
			// A fault shows once the input is sent.
			step, _, _ := r.configs[done].Fire(typed.Example(in))
			steps = append(steps, step)
		}
	}
	return steps, err
}

// Differs reports whether a step's answer is no longer what it first was.
func (r *Run) Differs(step int) bool {
	return r.Lines[step].Was != "" && r.Lines[step].Was != Answer(r.Steps[step])
}

// Answer writes what a step shows, as a test expects it.
func Answer(step xmachine.Step) string {
	return suite.Step{Refused: step.Refused(), Output: step.Output, Returns: []byte(step.Returns)}.Expected()
}

// WhyRefused says in a sentence why no function fired in a step.
func WhyRefused(m *xmachine.Machine, step xmachine.Step) string {
	here := map[string]bool{}
	for _, t := range m.Transitions {
		if t.From == step.From {
			here[t.Function] = true
		}
	}
	var guards []string
	for _, f := range m.Functions {
		if f.Input == step.Call.Input && here[f.Name] {
			guards = append(guards, fmt.Sprintf("%s needs %s", f.Name, f.Guard))
		}
	}
	if len(guards) == 0 {
		return "No transition from this state takes that input."
	}
	return strings.Join(guards, "; ") + "."
}

// renamer returns what turns a call of one machine into that of its next version.
func renamer(old, m *xmachine.Machine) func(xmachine.Call) xmachine.Call {
	inputs := renamed(old.Inputs, m.Inputs, func(in xmachine.Input) string { return in.Name })
	params := map[string]map[string]string{}
	for i, in := range old.Inputs {
		if i < len(m.Inputs) && (m.Inputs[i].Name == in.Name || inputs[in.Name] != "") {
			params[in.Name] = renamed(in.Params, m.Inputs[i].Params, func(p xmachine.Param) string { return p.Name })
		}
	}
	return func(call xmachine.Call) xmachine.Call {
		for from, to := range params[call.Input] {
			if value, ok := call.Args[from]; ok {
				call.Args = maps.Clone(call.Args)
				delete(call.Args, from)
				call.Args[to] = value
			}
		}
		if name, ok := inputs[call.Input]; ok {
			call.Input = name
		}
		return call
	}
}

// renamed pairs each name that is gone with a new one in the same position of a list of the same length.
func renamed[T any](before, after []T, name func(T) string) map[string]string {
	pairs := map[string]string{}
	has := func(items []T, of T) bool {
		return slices.ContainsFunc(items, func(item T) bool { return name(item) == name(of) })
	}
	for i, item := range before {
		if len(before) == len(after) && name(item) != name(after[i]) && !has(after, item) && !has(before, after[i]) {
			pairs[name(item)] = name(after[i])
		}
	}
	return pairs
}
