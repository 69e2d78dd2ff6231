package xmachine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

func blank(source string) bool { return strings.TrimSpace(source) == "" }

func (c *compiler) memory() {
	for i, v := range c.source.Memory {
		at := Place{Part: VariablePart, Index: i, Name: v.Name}
		if v.Name != "" && !expr.ValidName(v.Name) {
			c.fail(at.in("name"), "bad-name", data.NameRemedy, "No expression can refer to a variable named %s.", quote(v.Name))
		}
		value, err := expr.Parse(string(v.Initial))
		if err != nil {
			c.fail(at.in("initial"), "bad-value", data.ValueRemedy,
				"The variable %s has no usable initial value: %v.", quote(v.Name), err)
		}
		c.core.Start.Memory = append(c.core.Start.Memory, value)
		c.core.Scope = append(c.core.Scope, expr.Name{Name: v.Name, Type: value.Type()})
	}
}

func (c *compiler) parameters() {
	c.core.Inputs = make([]core.Input, len(c.source.Inputs))
	for i, in := range c.source.Inputs {
		for k, p := range in.Params {
			at := Place{Part: InputPart, Index: i, Name: in.Name, Key: p.Name}
			subject := fmt.Sprintf("The parameter %s of %s", quote(p.Name), quote(in.Name))
			if _, hides := c.variables[p.Name]; !expr.ValidName(p.Name) {
				c.fail(at.in("name"), "bad-name", data.NameRemedy, "%s has a name that no expression can refer to.", subject)
			} else if slices.ContainsFunc(in.Params[:k], func(other Param) bool { return other.Name == p.Name }) {
				c.fail(at.in("name"), "repeated-name", "Give one of them another name.", "%s is there twice.", subject)
			} else if hides {
				c.warn(at.in("name"), "hidden-variable", "Rename one of them.", "%s hides the variable of that name from the input's functions.", subject)
			}
			c.core.Inputs[i].Params = append(c.core.Inputs[i].Params, c.domain(at, subject, p))
		}
	}
}

func (c *compiler) domain(at Place, subject string, p Param) core.Param {
	domain, mistakes := p.Domain()
	for _, m := range mistakes {
		c.fail(at.in(m.Field), m.Code, m.Remedy, "%s %s.", subject, m.Text)
	}
	return domain
}

// scope returns the names that the expressions of a function can use.
func (m *Model) scope(f *Function) expr.Scope {
	scope := expr.Scope{Memory: m.core.Scope}
	if input, ok := m.inputs[f.Input]; ok {
		for _, p := range m.core.Inputs[input].Params {
			scope.Params = append(scope.Params, p.Name)
		}
	}
	return scope
}

// inferLists gives each variable that starts as an empty list the type of the items that its updates put in it.
func (c *compiler) inferLists() {
	for changed := true; changed; {
		changed = false
		for v, value := range c.core.Start.Memory {
			if value.Type() != (expr.Type{Kind: expr.List}) {
				continue
			}
			name := &c.core.Scope[v]
			for i, f := range c.source.Functions {
				source, ok := f.Update[name.Name]
				if !ok {
					continue
				}
				x, err := expr.Compile(source, c.scope(&c.source.Functions[i]), value.Type())
				if err == nil && x.Type().Item != expr.Unknown &&
					(name.Type.Item == expr.Unknown || name.Type.Item == expr.Int && x.Type().Item == expr.Float) {
					name.Type, changed = x.Type(), true
				}
			}
		}
	}
}

func (c *compiler) function(i int) *core.Function {
	f, at := &c.source.Functions[i], c.functionPlace(int32(i))
	input, ok := c.inputs[f.Input]
	if !ok {
		fault := "has no input"
		if f.Input != "" {
			fault = "handles the input " + quote(f.Input) + ", which does not exist"
		}
		c.fail(at.in("input"), "unknown-input", "Choose one of the machine's inputs, or add one.", "The function %s %s.", quote(f.Name), fault)
		input = -1
	}
	if err := f.Priority.Check(); err != nil {
		c.fail(at.in("priority"), "bad-priority", "Choose one of those.", "In the function %s, %v.", quote(f.Name), err)
	}
	if err := f.Minutes.Check(); err != nil {
		c.fail(at.in("minutes"), "bad-minutes", "Correct them, or leave them out.", "In the function %s, %v.", quote(f.Name), err)
	}
	scope := c.scope(f)
	compiled := &core.Function{Input: input, Output: f.Output}
	if !blank(f.Guard) {
		compiled.Guard = c.expression(at.in("guard"), f.Guard, scope, expr.Type{Kind: expr.Bool})
	}
	if !blank(f.Returns) {
		compiled.Returns = c.expression(at.in("returns"), f.Returns, scope, expr.Type{})
	}
	if len(f.Update) == 0 {
		return compiled
	}
	for _, at.Key = range slices.Sorted(maps.Keys(f.Update)) {
		if v, ok := c.variables[at.Key]; ok {
			value := c.expression(at.in("update"), f.Update[at.Key], scope, c.core.Scope[v].Type)
			compiled.Updates = append(compiled.Updates, core.Update{Variable: int(v), Value: value})
		} else {
			c.fail(at.in("update"), "unknown-variable", "Add it to the memory, or delete the update.",
				"The function %s updates %s, which is not a variable.", quote(f.Name), quote(at.Key))
		}
	}
	return compiled
}

func (c *compiler) expression(at Place, source string, scope expr.Scope, want expr.Type) *expr.Expr {
	x, err := expr.Compile(source, scope, want)
	if err != nil {
		at.From, at.To = err.From, err.To
		c.fail(at, "bad-expression", cmp.Or(err.Remedy, "Correct the expression."), "In the %s: %s.", describeExpression(at), err.Message)
	}
	return x
}
