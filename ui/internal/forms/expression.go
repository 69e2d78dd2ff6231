package forms

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/app/typed"
	"eventour/ui/internal/parts"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A Scope says what an expression can use and what it must give.
type Scope struct {
	// Step has the parameters. Its ID is empty where there are none to have.
	Step func() edit.Step
	// Guard lets the expression ask whether the step was valid.
	Guard bool
	// Want returns the type of its value, and may be nil for any.
	Want func() expr.Type
	// Check, if set, knows better than the terms and Want what is a mistake.
	Check func(source string) *expr.Error
}

// Condition is the Want of a guard or a constraint.
func Condition() expr.Type { return expr.Type{Kind: expr.Bool} }

// An expression is what a field needs to complete and check one.
type expression struct {
	Scope
	field *Field
	// offers complete end, which is the text just before the cursor.
	end    string
	offers []string
	row    *fyne.Container
}

// Expression adds a field that completes names and values and is checked as it is typed. Beside it is a menu of what
// can be written in it, and for a condition a way to pick one together.
func (f *Form) Expression(s Spec, scope Scope) *Field {
	s.Grows = true
	x := f.NewField(s)
	e := &expression{Scope: scope, field: x, row: container.NewHBox()}
	e.row.Hide()
	x.expression, x.TakesTab = e, func() bool { return len(e.offers) > 0 }
	menu := f.Button("", theme.ListIcon(), nil)
	menu.OnTapped = func() { parts.DropMenu(f.canvas(), menu, e.vocabulary()) }
	f.Add(parts.Caption(s.Label), Beside(x.Entry, menu), e.row, x.Remark())
	return x
}

func (e *expression) terms() typed.Terms {
	terms := e.Step().Terms(e.field.form.session().Project())
	if e.Guard {
		return terms.WithValid()
	}
	return terms
}

func (e *expression) want() expr.Type {
	if e.Want == nil {
		return expr.Type{}
	}
	return e.Want()
}

// mistake is nil while the text ends in a name that is being completed.
func (e *expression) mistake() *expr.Error {
	if len(e.offers) > 0 {
		return nil
	} else if e.Check != nil && strings.TrimSpace(e.field.Text) != "" {
		return e.Check(e.field.Text)
	}
	return e.terms().Check(e.field.Text, e.want())
}

// offer shows what completes the text before the cursor, as far as there is room.
func (e *expression) offer() {
	const most, room = 5, 30
	x, text := e.field, []rune(e.field.Text)
	e.end, e.offers = e.terms().Complete(string(text[:min(x.CursorTextOffset(), len(text))]))
	e.row.Objects = nil
	letters := 0
	for i, offer := range e.offers[:min(len(e.offers), most)] {
		if letters += len([]rune(offer)) + 3; i > 0 && letters > room {
			break
		}
		e.row.Add(parts.NewChip(parts.Shorten(offer, room), i == 0, func() { e.take(offer) }))
	}
	parts.SetVisible(e.row, len(e.offers) > 0)
}

func (e *expression) dismiss() {
	e.offers = nil
	parts.SetVisible(e.row, false)
}

func (e *expression) take(offer string) {
	x, text := e.field, []rune(e.field.Text)
	at := min(x.CursorTextOffset(), len(text))
	start, isEnd := strings.CutSuffix(string(text[:at]), e.end)
	if x.form.canvas().Focus(x.Entry); isEnd {
		x.SetText(start + offer + string(text[at:]))
		x.moveTo(len([]rune(start + offer)))
	}
	e.dismiss()
	x.form.Update()
}

// key takes the first offer on Tab or Enter, and puts the offers away on Esc.
func (e *expression) key(key fyne.KeyName) bool {
	switch {
	case len(e.offers) == 0:
		return false
	case key == fyne.KeyTab || key == fyne.KeyReturn || key == fyne.KeyEnter:
		e.take(e.offers[0])
	case key == fyne.KeyEscape:
		e.dismiss()
		e.field.form.Update()
	default:
		return false
	}
	return true
}

// mends returns buttons that define a name which the expression uses.
func (e *expression) mends(name string) []fyne.CanvasObject {
	f, step := e.field.form, e.Step()
	s := f.session()
	buttons := []fyne.CanvasObject{f.Button("Add as variable", nil, func() { AskVariable(s, name, func(data.Variable) {}) })}
	if params, ok := step.Params(s.Project()); ok && !step.Compound(s.Project()) {
		buttons = append(buttons, f.Button("Add as parameter", nil, func() {
			if _, ok := s.Do(edit.SetParams{Step: step, To: append(params[:len(params):len(params)], edit.Retyped(data.Param{Name: name}, "int"))}); ok {
				s.Notify(name + " is a whole number from 0 to 100. You can change that under Values.")
			}
		}))
	}
	return buttons
}

// phrases are the parts of expressions, under a heading, each with its meaning.
var phrases = []struct {
	heading string
	items   [][2]string
}{
	{"Compare", [][2]string{{" == ", "equals"}, {" != ", "differs from"}, {" < ", "is less than"}, {" <= ", "is at most"},
		{" > ", "is more than"}, {" >= ", "is at least"}, {" in []", "is one of"}}},
	{"Combine", [][2]string{{" and ", "both hold"}, {" or ", "one or both hold"}, {"not ()", "does not hold"}, {"true", "yes"}, {"false", "no"}}},
	{"Calculate", [][2]string{{" + ", "plus"}, {" - ", "minus"}, {" * ", "times"}, {" / ", "divided by"}, {" % ", "remainder"},
		{"int()", "without its fraction"}, {"abs()", "without its sign"}, {"min()", "the least of"}, {"max()", "the greatest of"}}},
	{"Lists and texts", [][2]string{{"len()", "the length of"}, {"append()", "a list, with an item added"}, {"first()", "the first item"},
		{"last()", "the last item"}, {"[1:]", "without the first item"}, {"sum()", "the sum of"}, {" contains ", "has this text in it"}}},
	{"Records and maps", [][2]string{{"{name: 0}", "a record"}, {"put()", "a map or record, a key, and its new value"}, {"remove()", "a map, without this key"},
		{" in ", "is a key of"}, {"keys()", "the keys of"}, {"values()", "the values of"}, {"all()", "a list or map, and what holds for each item #"},
		{"filter()", "a list or map, and which items # to keep"}, {`newId("order")`, "the id that the system makes, in a machine"}}},
}

// vocabulary offers the names in scope and the phrases, to insert at the cursor.
func (e *expression) vocabulary() []parts.Action {
	item := func(text, meaning string) parts.Action {
		return parts.Action{Label: parts.Shorten(text, 40) + "   –   " + parts.Shorten(meaning, 50), Do: func() { e.field.Insert(text) }}
	}
	var actions []parts.Action
	if e.want() == Condition() {
		actions = append(actions, parts.Action{Label: "Pick a condition…", Do: e.field.Pick}, parts.Action{})
	}
	for _, term := range e.terms().Shown() {
		actions = append(actions, item(term.Name.Name, term.Meaning))
	}
	actions = append(actions, parts.Action{})
	for _, group := range phrases {
		menu := parts.Action{Label: group.heading}
		for _, phrase := range group.items {
			menu.Children = append(menu.Children, item(phrase[0], phrase[1]))
		}
		actions = append(actions, menu)
	}
	return actions
}
