package graphwalker

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"eventour/app/internal/names"
	"eventour/xmachine"
	"eventour/xmachine/expr"
)

// A name is a variable as a model writes it. A global one has no model.
type name struct {
	model *model
	text  string
}

type variable struct {
	name    string
	written name
	kind    expr.Kind
}

// A memory learns its variables and their kinds from what is assigned to them.
type memory struct {
	variables []*variable
	byName    map[name]*variable
	taken     names.Set
	// grew says that a variable appeared or gained a fraction, which outdates the translations made before.
	grew bool
}

// hold returns the variable of that name, made able to hold values of kind k.
func (m *memory) hold(n name, k expr.Kind) (*variable, error) {
	v := m.byName[n]
	if v == nil {
		free := identifier(n.text)
		if m.taken[free] > 0 && n.model != nil {
			free = identifier(n.model.name + "_" + n.text)
		}
		v = &variable{m.taken.Unique(free, "_"), n, k}
		m.byName[n], m.variables, m.grew = v, append(m.variables, v), true
	}
	both := common(v.kind, k)
	if both == expr.Unknown {
		return nil, fmt.Errorf("%s holds %s elsewhere and %s here, and a machine's variable keeps its type", n.text, kindNames[v.kind], kindNames[k])
	}
	v.kind, m.grew = both, m.grew || both != v.kind
	return v, nil
}

// claims returns a function that gives the claim that a guard holds, compiling each guard once. A guard that does
// not compile is taken to hold always.
func (m *memory) claims() func(guard *term) expr.Claim {
	var scope expr.Scope
	for _, v := range m.variables {
		scope.Memory = append(scope.Memory, expr.Name{Name: v.name, Type: expr.Type{Kind: v.kind}})
	}
	compiled := map[*term]*expr.Expr{nil: nil}
	return func(guard *term) expr.Claim {
		if _, known := compiled[guard]; !known {
			compiled[guard], _ = expr.Compile(guard.source, scope, expr.Type{Kind: expr.Bool})
		}
		return expr.Claim{Expr: compiled[guard], Want: true}
	}
}

// identifier returns text as a name that expressions can use.
func identifier(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text)
	if expr.ValidName(text) {
		return text
	}
	return "_" + text
}

// A translation is what a step does to the memory.
type translation struct {
	guard    *term
	values   map[*variable]*term
	failures []failure
}

// maxRounds bounds the work on a chain of variables that each take their kind from a later one.
const maxRounds = 16

// translate gives the machine its memory, and returns the translation of each step.
func (b *builder) translate(steps []step) []translation {
	m := &memory{byName: map[name]*variable{}, taken: names.Set{}, grew: true}
	b.memory = m
	translations := make([]translation, len(steps))
	setUp, actions := b.setupActions(steps)
	var setup *scope
	for round := 0; m.grew && round < maxRounds; round++ {
		m.grew = false
		setup = &scope{memory: m, values: map[*variable]*term{}, setup: true}
		for _, setup.model = range setUp {
			setup.run(actions[setup.model])
		}
		if b.first != nil {
			setup.model = b.first.model
			setup.run(b.first.actions)
		}
		for i, e := range steps {
			s := scope{memory: m, model: e.model, values: map[*variable]*term{}}
			guard := s.guard(e.guard)
			s.run(e.actions)
			s.run(e.to.actions)
			translations[i] = translation{guard, s.values, s.failures}
		}
	}
	for _, v := range m.variables {
		initial := setup.values[v]
		if initial == nil {
			if initial = zero(v.kind); !b.setByFirstStep(v, steps, translations) {
				b.add("variables that no model's actions set up are given a value to start with", v.name+" = "+initial.source)
			}
		} else if v.kind == expr.Float && !strings.Contains(initial.source, ".") {
			initial = constant(initial.source+".0", expr.Float)
		}
		if v.name != v.written.text {
			b.add("variables whose names are reserved or used by another model are renamed", v.written.text+" to "+v.name)
		}
		b.machine.Memory = append(b.machine.Memory, xmachine.Variable{Name: v.name, Initial: xmachine.Literal(initial.source)})
	}
	if setup.failures != nil {
		b.machine.Notes = names.Paragraphs(b.machine.Notes, b.explain("the actions that set up "+b.machine.Name, setup.failures))
		b.machine.Memory = append(b.machine.Memory,
			xmachine.Variable{Name: m.taken.Unique("untranslated", "_"), Initial: xmachine.Literal(marker(setup.failures).source)})
	}
	return translations
}

// setupActions returns the models that set up the memory, in order, and their actions. A machine that uses global
// variables also gets the global scripts of the project's other models.
func (b *builder) setupActions(steps []step) ([]*model, map[*model][]string) {
	actions := map[*model][]string{}
	for _, m := range b.models {
		actions[m] = m.actions
	}
	usesGlobals := func(s step) bool {
		return isGlobal(s.guard) || slices.ContainsFunc(s.actions, isGlobal) || slices.ContainsFunc(s.to.actions, isGlobal)
	}
	if !slices.ContainsFunc(steps, usesGlobals) {
		return b.models, actions
	}
	for _, m := range b.all {
		if _, own := actions[m]; !own {
			actions[m] = slices.DeleteFunc(slices.Clone(m.actions), func(script string) bool { return !isGlobal(script) })
		}
	}
	return b.all, actions
}

// setByFirstStep reports whether every step from the initial state assigns v, as a model drawn in yEd usually does.
func (b *builder) setByFirstStep(v *variable, steps []step, translations []translation) bool {
	for i, e := range steps {
		if e.source == b.machine.Initial && translations[i].values[v] == nil {
			return false
		}
	}
	return true
}

// explain warns of JavaScript that has no translation, and returns the same as a note.
func (b *builder) explain(owner string, failures []failure) string {
	var notes []string
	for _, f := range failures {
		b.add(fmt.Sprintf("in %s, %.80q is not translated: %v; rewrite it, and remove untranslated(…)", owner, f.source, f.err))
		notes = append(notes, fmt.Sprintf("Not translated, since %v:\n%s", f.err, f.source))
	}
	return names.Paragraphs(notes...)
}
