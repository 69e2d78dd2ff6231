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

// counters adds a variable for each kind of id that the functions return.
func (c *compiler) counters() {
	for _, f := range c.source.Functions {
		for _, kind := range expr.NewIDs(f.Returns) {
			if m := c.core; !slices.Contains(m.IDs, kind) {
				m.IDs, m.Scope, m.Start.Memory = append(m.IDs, kind), append(m.Scope, expr.Counter(kind)), append(m.Start.Memory, expr.OfInt(0))
			}
		}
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
		c.core.Inputs[i].Shown = c.mentioned(in.Action)
		for k, p := range c.core.Inputs[i].Params {
			if p.Of != "" {
				c.core.Inputs[i].Made = append(c.core.Inputs[i].Made, expr.Made(c.scopeOf(int32(i)), k, p.Of))
			}
		}
	}
}

func (c *compiler) domain(at Place, subject string, p Param) core.Param {
	if p.IsID() {
		return c.idDomain(at, subject, p)
	}
	domain, mistakes := p.Domain()
	for _, m := range mistakes {
		c.fail(at.in(m.Field), m.Code, m.Remedy, "%s %s.", subject, m.Text)
	}
	return domain
}

// aimedIDs is how many of the first ids of a kind the searches try. Walks and scenarios may send later ones too.
const aimedIDs = 3

// idKind returns the kind of id that a parameter takes, or "" if no function makes such ids.
func (c *compiler) idKind(p Param) string {
	kind := cmp.Or(strings.TrimSpace(p.Of), p.Name)
	switch {
	case slices.Contains(c.core.IDs, kind):
		return kind
	case blank(p.Of) && len(c.core.IDs) == 1:
		return c.core.IDs[0]
	}
	return ""
}

func (c *compiler) idDomain(at Place, subject string, p Param) core.Param {
	domain := core.Param{Name: expr.Name{Name: p.Name, Type: expr.ID}, Of: c.idKind(p)}
	if domain.Of == "" {
		kind := cmp.Or(p.Of, p.Name)
		c.fail(at.in("of"), "unknown-id", fmt.Sprintf("Let a function return newId(%q), or say which kind of id it is.", kind),
			"%s is the id of %s, and no function makes those.", subject, quote(kind))
	} else if !expr.ValidName(p.Name) {
		domain.Of = ""
	}
	for n := range int64(aimedIDs) {
		domain.Values = append(domain.Values, expr.Placeholder(domain.Of, n+1))
	}
	read := func(field string, texts []Literal) (values []expr.Value) {
		for _, text := range texts {
			v, err := idValue(text)
			if err != nil || v.Ordinal(domain.Of) > 0 {
				c.fail(at.in(field), "bad-value", "List only texts or whole numbers that the system never makes.", "%s has the value %.40s.", subject, text)
			}
			values = append(values, v)
		}
		return values
	}
	domain.Values, domain.Invalid = append(domain.Values, read("values", unknownIDs(p))...), read("invalid", p.Invalid)
	domain.Min, domain.Max = domain.Values[0], domain.Values[len(domain.Values)-1]
	return domain
}

// unknownIDs returns the ids that a parameter is sent with to ask for what does not exist.
func unknownIDs(p Param) []Literal {
	if len(p.Values) == 0 {
		return []Literal{`"0"`}
	}
	return p.Values
}

// idValue reads an id. The model holds even a number as a string.
func idValue(text Literal) (expr.Value, error) {
	if v, err := text.As(expr.Type{Kind: expr.Int}); err == nil {
		return expr.OfString(v.String()), nil
	}
	return text.As(expr.ID)
}

// scope returns the names that the expressions of a function can use.
func (m *Model) scope(f *Function) expr.Scope {
	if input, ok := m.inputs[f.Input]; ok {
		return m.scopeOf(input)
	}
	return expr.Scope{Memory: m.core.Scope}
}

func (m *Model) scopeOf(input int32) expr.Scope {
	scope := expr.Scope{Memory: m.core.Scope}
	for _, p := range m.core.Inputs[input].Params {
		scope.Params = append(scope.Params, p.Name)
	}
	return scope
}

// inferTypes completes the types of the variables from their updates.
func (c *compiler) inferTypes() {
	var assignments []expr.Assignment
	for i := range c.source.Functions {
		f := &c.source.Functions[i]
		for v, variable := range c.source.Memory {
			if source, ok := f.Update[variable.Name]; ok {
				assignments = append(assignments, expr.Assignment{Variable: v, Source: source, Params: c.scope(f).Params})
			}
		}
	}
	expr.Infer(c.core.Scope, assignments)
	for v, name := range c.core.Scope {
		c.core.Start.Memory[v] = c.core.Start.Memory[v].As(name.Type)
	}
}

// makeIDs lets a function count the ids that it makes. A test learns an id only from the answer, so that must have it.
func (c *compiler) makeIDs(at Place, f *core.Function) {
	for i, kind := range c.core.IDs {
		counter := c.core.Declared() + i
		reads := func(x *expr.Expr) bool { return x != nil && slices.Contains(x.Memory, counter) }
		switch {
		case reads(f.Guard):
			c.fail(at.in("guard"), "bad-id", "Use it in the result and the updates only.", "The guard of %s asks for a new id, which is made only once it fires.", quote(at.Name))
		case !slices.ContainsFunc(f.Expressions(), reads):
		case f.Returns == nil || !f.Returns.Shows(counter):
			c.fail(at.in("returns"), "bad-id", fmt.Sprintf("Return it in every case, as in {id: newId(%q)}.", kind),
				"The function %s makes the id of %s without returning it, so no test could send it again.", quote(at.Name), quote(kind))
		default:
			f.Updates = append(f.Updates, core.Update{Variable: counter, Value: expr.Increment(c.core.Scope, counter)})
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
	scope, known := c.scope(f), len(c.problems)
	compiled := &core.Function{Input: input, Output: f.Output, Also: f.Also, Partial: f.Partial, Shown: c.mentioned(f.Expect)}
	if !blank(f.Guard) {
		compiled.Guard = c.expression(at.in("guard"), f.Guard, scope, expr.Type{Kind: expr.Bool})
	}
	if !blank(f.Returns) {
		compiled.Returns = c.expression(at.in("returns"), f.Returns, scope, expr.Type{})
	}
	if len(f.Update) > 0 {
		compiled.Updates = c.updates(at, f, scope)
	}
	if len(c.problems) == known {
		c.makeIDs(at, compiled)
		for _, x := range compiled.Expressions() {
			compiled.Weight += x.Weight()
		}
	}
	return compiled
}

func (c *compiler) updates(at Place, f *Function, scope expr.Scope) (updates []core.Update) {
	for _, at.Key = range slices.Sorted(maps.Keys(f.Update)) {
		if v, ok := c.variables[at.Key]; ok {
			value := c.expression(at.in("update"), f.Update[at.Key], scope, c.core.Scope[v].Type)
			updates = append(updates, core.Update{Variable: int(v), Value: value})
		} else {
			c.fail(at.in("update"), "unknown-variable", "Add it to the memory, or delete the update.",
				"The function %s updates %s, which is not a variable.", quote(f.Name), quote(at.Key))
		}
	}
	return updates
}

func (c *compiler) expression(at Place, source string, scope expr.Scope, want expr.Type) *expr.Expr {
	x, err := expr.Compile(source, scope, want)
	if err != nil {
		at.From, at.To = err.From, err.To
		c.fail(at, "bad-expression", cmp.Or(err.Remedy, "Correct the expression."), "In the %s: %s.", describeExpression(at), err.Message)
	}
	return x
}
