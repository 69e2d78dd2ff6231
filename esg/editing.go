package esg

import (
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A Scope is what the expressions at one event can read. It serves an editor, so the model may have mistakes.
type Scope struct {
	layout *layout
	params []data.Domain
}

// NewScope returns the scope of an event, or of a graph's entry if it is nil.
func NewScope(variables []data.Variable, e *Event) Scope {
	var s Scope
	if s.layout, _ = newLayout(variables); e != nil {
		for _, p := range e.Params {
			domain, _ := p.Domain()
			s.params = append(s.params, domain)
		}
	}
	return s
}

// Names returns the event's parameters and then the variables, which its constraint, updates and texts can read.
func (s Scope) Names() []expr.Name {
	scope := s.layout.before(s.params)
	return append(scope.Params, scope.Memory...)
}

// GuardNames returns those that the guards of the event's arcs and the conditions of its table can read: [Valid] too.
func (s Scope) GuardNames() []expr.Name {
	return append(s.Names(), expr.Name{Name: Valid, Type: boolType})
}

// CheckGuard returns the mistake in a guard or a table's condition, or nil. A blank one has none.
func (s Scope) CheckGuard(text string) *expr.Error {
	if blank(text) {
		return nil
	}
	_, err := compileAt(text, 0, expr.Scope{Memory: s.GuardNames()}, boolType)
	return err
}

// CheckConstraint returns the first mistake in a constraint, or nil.
func (s Scope) CheckConstraint(text string) *expr.Error {
	for offset, part := range constraintParts(text) {
		if _, err := compileAt(part, offset, s.layout.before(s.params), boolType); err != nil {
			return err
		}
	}
	return nil
}

// CheckUpdate returns the mistake in the new value of a variable, or nil.
func (s Scope) CheckUpdate(variable, text string) *expr.Error {
	var want expr.Type
	if v := s.layout.variable(variable); v >= 0 {
		want = s.layout.names[v].Type
	}
	_, err := compileAt(text, 0, s.layout.before(s.params), want)
	return err
}
