package edit

import "eventour/xmachine"

// SetAction replaces the wording of a machine's input.
type SetAction struct {
	Model string
	Input int
	Text  string
}

func (e SetAction) apply(d *draft) error {
	m, err := d.machineHolding(e.Model, Definition{Part: xmachine.InputPart, Index: e.Input})
	if err == nil {
		m.Inputs[e.Input].Action = e.Text
	}
	return err
}

// SetInvariants replaces those of a machine.
type SetInvariants struct {
	Model string
	To    []string
}

func (e SetInvariants) apply(d *draft) error {
	m, err := d.machine(e.Model)
	if err == nil {
		m.Invariants = e.To
	}
	return err
}
