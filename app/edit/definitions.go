package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/xmachine"
	"eventour/xmachine/expr"
)

// A Definition is a variable, an input, a function or, with ParameterPart, a parameter of the input at Index.
// It goes by position, since names may be repeated or half typed.
type Definition struct {
	Part         xmachine.Part
	Index, Param int
}

// ParameterPart is the part of a [Definition] that is a parameter.
const ParameterPart xmachine.Part = "parameter"

// Names lists the names of the definition and of all others in its list.
func (f Definition) Names(m *xmachine.Machine) []string {
	var names []string
	for _, name := range f.names(m) {
		names = append(names, *name)
	}
	return names
}

func (f Definition) names(m *xmachine.Machine) []*string {
	switch {
	case f.Part == xmachine.VariablePart:
		return fields(m.Memory, func(v *xmachine.Variable) *string { return &v.Name })
	case f.Part == xmachine.InputPart:
		return fields(m.Inputs, func(in *xmachine.Input) *string { return &in.Name })
	case f.Part == xmachine.FunctionPart:
		return fields(m.Functions, func(f *xmachine.Function) *string { return &f.Name })
	case f.Part == ParameterPart && f.Index >= 0 && f.Index < len(m.Inputs):
		return fields(m.Inputs[f.Index].Params, func(p *xmachine.Param) *string { return &p.Name })
	}
	return nil
}

func fields[T any](items []T, of func(*T) *string) []*string {
	found := make([]*string, len(items))
	for i := range items {
		found[i] = of(&items[i])
	}
	return found
}

func (f Definition) position() int {
	if f.Part == ParameterPart {
		return f.Param
	}
	return f.Index
}

// Name returns the definition's name, and whether the machine has such a one.
func (f Definition) Name(m *xmachine.Machine) (string, bool) {
	if names, at := f.names(m), f.position(); at >= 0 && at < len(names) {
		return *names[at], true
	}
	return "", false
}

// machineHolding returns a machine that has the definition, and in which that may be written to.
func (d *draft) machineHolding(model string, f Definition) (*xmachine.Machine, error) {
	m, err := d.machine(model)
	if err != nil {
		return nil, err
	} else if _, ok := f.Name(m); !ok {
		return nil, fmt.Errorf("%s has no such %s.", model, f.Part)
	} else if f.Part == ParameterPart {
		m.Inputs[f.Index].Params = slices.Clone(m.Inputs[f.Index].Params)
	}
	return m, nil
}

// allow says why the definition cannot take a name.
func (f Definition) allow(m *xmachine.Machine, name string) error {
	has := func(other Definition) bool { return slices.Contains(other.Names(m), name) }
	switch named := f.Part == xmachine.VariablePart || f.Part == ParameterPart; {
	case name == "":
		return fmt.Errorf("Give the %s a name.", f.Part)
	case named && !expr.ValidName(name):
		return fmt.Errorf("No expression could refer to %q. Use letters, digits and _, start with a letter, and avoid words such as in, not and true.", name)
	case has(f):
		return fmt.Errorf("Another %s is named %s.", f.Part, name)
	case f.Part == ParameterPart && has(Definition{Part: xmachine.VariablePart}):
		return fmt.Errorf("A variable is named %s, and the parameter would hide it.", name)
	}
	for i, in := range m.Inputs {
		if f.Part == xmachine.VariablePart && has(Definition{Part: ParameterPart, Index: i}) {
			return fmt.Errorf("A parameter of %s is named %s, and would hide the variable.", in.Name, name)
		}
	}
	return nil
}

// Define adds a definition at the end of its list: a variable that starts at 0, an input, a parameter from 0 to 100 of
// the input at Input, or a function with an input and an output named after it.
type Define struct {
	Model string
	Part  xmachine.Part
	Input int
	Name  string
}

func (e Define) apply(d *draft) error {
	m, err := d.machine(e.Model)
	if err == nil && e.Part == ParameterPart {
		m, err = d.machineHolding(e.Model, Definition{Part: xmachine.InputPart, Index: e.Input})
	}
	if err != nil {
		return err
	}
	name := strings.TrimSpace(e.Name)
	if err := (Definition{Part: e.Part, Index: e.Input}).allow(m, name); err != nil {
		return err
	}
	switch e.Part {
	case xmachine.VariablePart:
		m.Memory = append(m.Memory, xmachine.Variable{Name: name, Initial: "0"})
	case xmachine.InputPart:
		m.Inputs = append(m.Inputs, xmachine.Input{Name: name})
	case xmachine.FunctionPart:
		machineSheet{m}.define(name)
	case ParameterPart:
		in := &m.Inputs[e.Input]
		in.Params = append(slices.Clip(in.Params), Retyped(xmachine.Param{Name: name}, "int"))
	}
	return nil
}

// RenameDefinition renames a definition and whatever refers to it, in expressions and in a given W too.
type RenameDefinition struct {
	Model string
	Definition
	To string
}

func (e RenameDefinition) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, e.Definition)
	if err != nil {
		return err
	}
	names, name := e.Names(m), strings.TrimSpace(e.To)
	old := names[e.position()]
	if name == old {
		return nil
	} else if err := e.allow(m, name); err != nil {
		return err
	}
	// Of two with one name, the first is the one referred to.
	if old != "" && slices.Index(names, old) == e.position() {
		e.redirect(m, old, name)
		d.redirectW(m, e.Part, old, name)
	}
	*e.names(m)[e.position()] = name
	return nil
}

// redirect makes whatever refers to the definition, which is named old, use another name.
func (f Definition) redirect(m *xmachine.Machine, old, name string) {
	if f.Part == xmachine.FunctionPart {
		follow(old, name, fields(m.Transitions, func(t *xmachine.Transition) *string { return &t.Function })...)
		return
	}
	for i := range m.Functions {
		m.Functions[i] = f.redirected(m, m.Functions[i], old, name)
	}
	f.redirectScenarios(m, old, name)
	for i, in := range m.Inputs {
		hidden := slices.Contains(Definition{Part: ParameterPart, Index: i}.Names(m), old)
		if f.Part == ParameterPart && f.Index == i || f.Part == xmachine.VariablePart && !hidden {
			m.Inputs[i].Action = renameInText(in.Action, old, name)
		}
	}
	if f.Part == xmachine.VariablePart {
		m.Invariants = slices.Clone(m.Invariants)
		for i, source := range m.Invariants {
			m.Invariants[i] = expr.Rename(source, old, name)
		}
	}
}

// redirectScenarios makes the scenarios follow a renamed input or parameter. It writes into copies.
func (f Definition) redirectScenarios(m *xmachine.Machine, old, name string) {
	m.Scenarios = slices.Clone(m.Scenarios)
	for i := range m.Scenarios {
		steps := slices.Clone(m.Scenarios[i].Steps)
		m.Scenarios[i].Steps = steps
		for k, call := range steps {
			value, hasArg := call.Args[old]
			if f.Part == xmachine.InputPart {
				follow(old, name, &steps[k].Input)
			} else if f.Part == ParameterPart && hasArg && call.Input == m.Inputs[f.Index].Name {
				steps[k].Args = maps.Clone(call.Args)
				delete(steps[k].Args, old)
				steps[k].Args[name] = value
			}
		}
	}
}

// redirected is redirect for one function. It does not write into the function's updates.
func (f Definition) redirected(m *xmachine.Machine, fn xmachine.Function, old, name string) xmachine.Function {
	if f.Part == xmachine.InputPart {
		follow(old, name, &fn.Input)
		return fn
	}
	input := machineSheet{m}.input(fn.Input)
	reads := input == f.Index
	if f.Part == xmachine.VariablePart {
		reads = !slices.Contains(Definition{Part: ParameterPart, Index: input}.Names(m), old)
	}
	fn.Update = maps.Clone(fn.Update)
	if reads {
		fn.Guard, fn.Returns = expr.Rename(fn.Guard, old, name), expr.Rename(fn.Returns, old, name)
		fn.Expect = renameInText(fn.Expect, old, name)
		for variable, source := range fn.Update {
			fn.Update[variable] = expr.Rename(source, old, name)
		}
	}
	if source, ok := fn.Update[old]; ok && f.Part == xmachine.VariablePart {
		delete(fn.Update, old)
		fn.Update[name] = source
	}
	return fn
}

// redirectW renames a word of the given W, which lists a Mealy machine's inputs and any other machine's functions.
func (d *draft) redirectW(m *xmachine.Machine, part xmachine.Part, old, name string) {
	o, listed := &d.Project.Options, xmachine.FunctionPart
	guarded := slices.ContainsFunc(m.Functions, func(f xmachine.Function) bool { return strings.TrimSpace(f.Guard) != "" })
	if len(m.Memory) == 0 && !guarded && (machineSheet{m}).input(old) >= 0 {
		listed = xmachine.InputPart
	}
	if part != listed || o.Model != m.Name && len(d.Project.Machines) > 1 {
		return
	}
	o.Generate.W = slices.Clone(o.Generate.W)
	for i, item := range o.Generate.W {
		words := strings.FieldsFunc(item, func(r rune) bool { return r == ' ' || r == '.' && !strings.Contains(old, ".") })
		if item == old {
			o.Generate.W[i] = name
		} else if slices.Contains(words, old) {
			follow(old, name, fields(words, func(word *string) *string { return word })...)
			o.Generate.W[i] = strings.Join(words, " ")
		}
	}
}

// Users returns the positions of the transitions that have a function, or of the functions that use any other definition.
func (f Definition) Users(m *xmachine.Machine) []int {
	var users []int
	name, ok := f.Name(m)
	if ok && f.Part == xmachine.FunctionPart {
		for i, t := range m.Transitions {
			if t.Function == name {
				users = append(users, i)
			}
		}
	} else if ok {
		for i, fn := range m.Functions {
			if other := f.redirected(m, fn, name, name+"_"); other.Input != fn.Input || other.Guard != fn.Guard ||
				other.Returns != fn.Returns || other.Expect != fn.Expect || !maps.Equal(other.Update, fn.Update) {
				users = append(users, i)
			}
		}
	}
	return users
}

// DeleteDefinition removes a definition: a function with its transitions, and a variable with its updates.
// Whatever else refers to it stays, and shows as a problem.
type DeleteDefinition struct {
	Model string
	Definition
}

func (e DeleteDefinition) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, e.Definition)
	if err != nil {
		return err
	}
	name, _ := e.Name(m)
	switch e.Part {
	case xmachine.VariablePart:
		m.Memory = slices.Delete(m.Memory, e.Index, e.Index+1)
	case xmachine.InputPart:
		m.Inputs = slices.Delete(m.Inputs, e.Index, e.Index+1)
	case xmachine.FunctionPart:
		m.Functions = slices.Delete(m.Functions, e.Index, e.Index+1)
	case ParameterPart:
		m.Inputs[e.Index].Params = slices.Delete(m.Inputs[e.Index].Params, e.Param, e.Param+1)
	}
	switch twin := slices.Contains(e.Names(m), name); {
	case !twin && e.Part == xmachine.FunctionPart:
		m.Transitions = without(m.Transitions, func(_ int, t xmachine.Transition) bool { return t.Function == name })
	case !twin && e.Part == xmachine.VariablePart:
		for i, f := range m.Functions {
			m.Functions[i].Update = Updated(f.Update, name, "")
		}
	}
	return nil
}

// Retype makes Edit to an earlier project, in place of all that has been done since. With it a name can change as it
// is typed, and what was typed on the way leaves no trace. An empty [Batch] just goes back.
type Retype struct {
	Model  string
	Before *project.Project
	Edit   Edit
}

func (e Retype) apply(d *draft) (err error) {
	d.Change, err = Apply(e.Before, e.Edit)
	d.Model = e.Model
	return err
}
