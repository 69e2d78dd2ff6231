package project

import (
	"encoding/json"
	"slices"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/xmachine"
)

// A value that is half typed, such as [1, is no JSON. It is saved as {"unfinished": "[1,"}, so that it can neither
// stop a save nor be lost. No finished value is an object.
type unfinished struct {
	Text string `json:"unfinished"`
}

func wrapUnfinished(l xmachine.Literal) xmachine.Literal {
	if l == "" || json.Valid([]byte(l)) && l != "null" && !strings.Contains(string(l), `"unfinished":`) {
		return l
	}
	text, _ := jsonfile.Compact(unfinished{string(l)}) // a string always encodes
	return xmachine.Literal(text)
}

func unwrapUnfinished(l xmachine.Literal) xmachine.Literal {
	var u unfinished
	if strings.HasPrefix(string(l), `{"unfinished":`) && json.Unmarshal([]byte(l), &u) == nil {
		return xmachine.Literal(u.Text)
	}
	return l
}

// mapLiterals returns a copy of machines with f applied to each literal.
func mapLiterals(machines []xmachine.Machine, f func(xmachine.Literal) xmachine.Literal) []xmachine.Machine {
	machines = slices.Clone(machines)
	for i := range machines {
		m := &machines[i]
		m.Memory, m.Inputs = slices.Clone(m.Memory), slices.Clone(m.Inputs)
		for j, v := range m.Memory {
			m.Memory[j].Initial = f(v.Initial)
		}
		for j := range m.Inputs {
			params := slices.Clone(m.Inputs[j].Params)
			m.Inputs[j].Params = params
			for k := range params {
				p := &params[k]
				p.Min, p.Max, p.Values = f(p.Min), f(p.Max), slices.Clone(p.Values)
				for n, value := range p.Values {
					p.Values[n] = f(value)
				}
			}
		}
	}
	return machines
}
