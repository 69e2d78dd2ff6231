package edit

import (
	"errors"
	"slices"
	"strings"

	"eventour/xmachine"
)

// SetVariable gives the variable at a position another initial value.
type SetVariable struct {
	Model   string
	Index   int
	Initial xmachine.Literal
}

func (e SetVariable) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, Definition{Part: xmachine.VariablePart, Index: e.Index})
	if err == nil {
		m.Memory[e.Index].Initial = e.Initial
	}
	return err
}

// SetParam replaces a parameter of the input at a position.
type SetParam struct {
	Model        string
	Input, Index int
	Param        xmachine.Param
}

func (e SetParam) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, Definition{ParameterPart, e.Input, e.Index})
	if err == nil {
		m.Inputs[e.Input].Params[e.Index] = e.Param
	}
	return err
}

// Retyped returns a parameter of another type, with as much of its domain as fits that.
func Retyped(p xmachine.Param, kind string) xmachine.Param {
	numeric := func(kind string) bool { return kind == "int" || kind == "float" }
	if p.Type == kind || numeric(p.Type) && numeric(kind) {
		p.Type = kind
		return p
	}
	if p = (xmachine.Param{Name: p.Name, Type: kind}); numeric(kind) {
		p.Min, p.Max = "0", "100"
	}
	return p
}

// ReplaceFunction replaces the function at a position. Nothing follows a change of its name.
type ReplaceFunction struct {
	Model    string
	Index    int
	Function xmachine.Function
}

func (e ReplaceFunction) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, Definition{Part: xmachine.FunctionPart, Index: e.Index})
	if err == nil {
		m.Functions[e.Index] = e.Function
	}
	return err
}

// SetInput makes the function at a position handle the input of that name. If there is none, the function's own input
// takes the name when no other function handles it, and otherwise a new one is made. An input that was made for the
// function and never changed goes when it is left without one.
type SetInput struct {
	Model    string
	Function int
	Input    string
}

func (e SetInput) apply(d *draft) error {
	machine, err := d.machineHolding(e.Model, Definition{Part: xmachine.FunctionPart, Index: e.Function})
	if err != nil {
		return err
	}
	m, name := machineSheet{machine}, strings.TrimSpace(e.Input)
	if name == "" {
		return errors.New("A function needs an input.")
	}
	f := &m.Functions[e.Function]
	own := Definition{Part: xmachine.InputPart, Index: m.input(f.Input)}
	switch alone := len(own.Users(machine)) == 1; {
	case name == f.Input && own.Index >= 0:
	case m.input(name) < 0 && alone:
		return RenameDefinition{Model: e.Model, Definition: own, To: name}.apply(d)
	case m.input(name) < 0:
		m.Inputs = append(m.Inputs, xmachine.Input{Name: name})
	case alone && f.Input == f.Name && len(m.Inputs[own.Index].Params) == 0:
		m.Inputs = slices.Delete(m.Inputs, own.Index, own.Index+1)
	}
	f.Input = name
	return nil
}
