package typed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A Term is a name that an expression can use.
type Term struct {
	expr.Name
	// Meaning says what it is, as in "parameter, 1 to 500". Values are those that it is known to take.
	Meaning string
	Values  []data.Literal
}

// Terms are all that one expression can use.
type Terms []Term

// Valid is the name by which a guard asks whether the step had no invalid value.
const Valid = "valid"

// TermsOf returns the terms for parameters and variables.
func TermsOf(params []data.Param, variables []data.Variable) (terms Terms) {
	for _, p := range params {
		domain, _ := p.Domain() // its name and type hold even with mistakes
		terms = append(terms, Term{domain.Name, "parameter, " + Domain(p), p.Values})
	}
	for _, v := range variables {
		term := Term{Name: expr.Name{Name: v.Name}, Meaning: "variable, starts as " + cmp.Or(string(v.Initial), "nothing")}
		if value, err := expr.Parse(string(v.Initial)); err == nil {
			term.Type = value.Type()
		}
		terms = append(terms, term)
	}
	return terms
}

// WithScope returns the terms with the types that a machine's scope gives its variables, and with its other names,
// which only newId reads and which have no meaning to show.
func (t Terms) WithScope(params int, scope []expr.Name) Terms {
	t = slices.Clone(t)
	for i, name := range scope {
		if params+i < len(t) {
			t[params+i].Type = name.Type
		} else {
			t = append(t, Term{Name: name})
		}
	}
	return t
}

// Shown returns the terms that a tester can write.
func (t Terms) Shown() Terms {
	return slices.DeleteFunc(slices.Clone(t), func(term Term) bool { return term.Meaning == "" })
}

// WithValid returns the terms of a guard.
func (t Terms) WithValid() Terms {
	if t.Named(Valid) != nil {
		return t
	}
	return append(slices.Clip(t), Term{Name: expr.Name{Name: Valid, Type: expr.Type{Kind: expr.Bool}}, Meaning: "the step had no invalid value"})
}

// Domain says briefly which values a parameter takes.
func Domain(p data.Param) string {
	const most = 3
	if p.IsID() {
		return "an id that the system has made"
	}
	cells := slices.DeleteFunc(column(data.Param{Type: p.Type, Min: p.Min, Max: p.Max, Values: p.Values[:min(len(p.Values), most)]}, Plain),
		func(cell string) bool { return cell == "" })
	if len(p.Values) > most {
		cells = append(cells, "…")
	}
	return cmp.Or(strings.Join(cells, ", "), "no values yet")
}

// Named returns the term with a name, or nil.
func (t Terms) Named(name string) *Term {
	if i := slices.IndexFunc(t, func(term Term) bool { return term.Name.Name == name }); i >= 0 {
		return &t[i]
	}
	return nil
}

// Check returns the mistake in an expression that should give a value of a type, or of any for the zero one.
func (t Terms) Check(source string, want expr.Type) *expr.Error {
	if strings.TrimSpace(source) == "" {
		return nil
	}
	var scope expr.Scope
	for _, term := range t {
		scope.Memory = append(scope.Memory, term.Name)
	}
	_, err := expr.Compile(source, scope, want)
	return err
}

var (
	// comparing matches a comparison up to the cursor: a name, and as much of a value as has been typed.
	comparing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\pL\d_]+)\s*[=!]=\s*("[^"]*|[\pL\d_]*)$`) })
	lastWord  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d_]*$`) })
)

// Complete returns what could stand in place of the end of a text, and that end. After == it offers a term's values.
func (t Terms) Complete(text string) (end string, offers []string) {
	starts := func(whole, start string) bool {
		return strings.HasPrefix(strings.ToLower(strings.TrimPrefix(whole, `"`)), strings.ToLower(strings.TrimPrefix(start, `"`)))
	}
	if m := comparing().FindStringSubmatch(text); m != nil && t.Named(m[1]) != nil {
		for _, value := range t.Named(m[1]).Choices() {
			if starts(string(value), m[2]) {
				offers = append(offers, string(value))
			}
		}
		if len(offers) > 0 && !slices.Contains(offers, m[2]) {
			return m[2], offers
		}
	}
	end, offers = lastWord().FindString(text), nil
	if end == "" || strings.Count(text, `"`)%2 == 1 || t.Named(end) != nil || !expr.ValidName(end) {
		return "", nil
	}
	for _, term := range t.Shown() {
		if starts(term.Name.Name, end) {
			offers = append(offers, term.Name.Name)
		}
	}
	for _, word := range []string{"true", "false"} {
		if starts(word, end) {
			offers = append(offers, word)
		}
	}
	return end, offers
}

// Choices returns the values that the term is known to take.
func (t Term) Choices() []data.Literal {
	if t.Type.Kind == expr.Bool {
		return []data.Literal{"true", "false"}
	}
	return t.Values
}

// A Relation is a way to ask about a term. Its Pattern takes the name, and then a value if it has a place for one.
type Relation struct{ Words, Pattern string }

// TakesValue reports whether the relation compares with something.
func (r Relation) TakesValue() bool { return strings.Count(r.Pattern, "%s") > 1 }

// Relations returns those that fit the term's type.
func (t Term) Relations() []Relation {
	equality := []Relation{{"is", "%s == %s"}, {"is not", "%s != %s"}}
	switch t.Type.Kind {
	case expr.Bool:
		return []Relation{{"is true", "%s"}, {"is false", "not %s"}}
	case expr.Int, expr.Float:
		return append(equality, Relation{"is less than", "%s < %s"}, Relation{"is at most", "%s <= %s"},
			Relation{"is more than", "%s > %s"}, Relation{"is at least", "%s >= %s"})
	case expr.String:
		if t.Type == expr.ID {
			return equality
		}
		return append(equality, Relation{"contains", "%s contains %s"})
	}
	return []Relation{{"is empty", "len(%s) == 0"}, {"is not empty", "len(%s) > 0"}}
}

// Condition writes that a term stands in a relation to a value as it was typed, or to another term.
func (t Terms) Condition(term Term, r Relation, value string) (string, error) {
	if !r.TakesValue() {
		return fmt.Sprintf(r.Pattern, term.Name.Name), nil
	}
	value = strings.TrimSpace(value)
	if t.Named(value) == nil || slices.Contains(term.Values, quoted(value)) {
		kind := "float"
		if term.Type.Kind == expr.String {
			kind = "string"
		}
		literal, err := Value(value, kind)
		if err != nil {
			return "", err
		}
		value = string(literal)
	}
	return fmt.Sprintf(r.Pattern, term.Name.Name, value), nil
}

// Joined joins conditions by "and" or "or", leaving out the blank ones. Each keeps its meaning.
func Joined(word string, conditions ...string) string {
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c string) bool { return strings.TrimSpace(c) == "" })
	for i, c := range conditions {
		// Brackets are left out where the same expression is read without them.
		if len(conditions) > 1 && expr.Canonical("("+c+") "+word+" x", nil) != expr.Canonical(c+" "+word+" x", nil) {
			conditions[i] = "(" + c + ")"
		}
	}
	return strings.Join(conditions, " "+word+" ")
}

var (
	symbols     = strings.NewReplacer("≥", ">=", "≤", "<=", "≠", "!=", "<>", "!=", " AND ", " and ", " OR ", " or ", "NOT ", "not ")
	singleEqual = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^=!<>])=([^=])`) })
)

// Guard reads an arc's label as a condition, or returns "". The label may be an expression as flowcharts spell it, a
// value of one of the terms, or yes or no to a question that names one.
func (t Terms) Guard(label, question string) string {
	label = strings.TrimSpace(label)
	if inner, ok := strings.CutPrefix(label, "["); ok {
		label = strings.TrimSuffix(inner, "]")
	}
	if strings.Contains(label, "? ") {
		// An imported flowchart has its questions in the label, as in "Plugged in? Yes; Burned out? No".
		var guards []string
		for part := range strings.SplitSeq(label, ";") {
			question, answer, _ := strings.Cut(part, "?")
			guards = append(guards, t.Guard(answer, question))
		}
		if slices.Contains(guards, "") {
			return ""
		}
		return Joined("and", guards...)
	}
	if holds, ok := map[string]bool{"yes": true, "y": true, "true": true, "no": false, "n": false, "false": false}[strings.ToLower(label)]; ok {
		asked := t.Guard(strings.TrimSuffix(strings.TrimSpace(question), "?"), "")
		if holds || asked == "" {
			return asked
		} else if expr.ValidName(asked) {
			return "not " + asked
		}
		return "not (" + asked + ")"
	}
	for _, term := range t {
		if i := slices.IndexFunc(term.Values, func(v data.Literal) bool { return strings.EqualFold(Plain(v), label) }); i >= 0 {
			return term.Name.Name + " == " + string(term.Values[i])
		}
		if name := term.Name.Name; term.Type.Kind == expr.Bool && strings.EqualFold(Name(label), name) && !strings.HasPrefix(label, "!") {
			return name
		} else if term.Type.Kind == expr.Bool && (strings.EqualFold(Name(label), "not_"+name) || name == Valid && strings.EqualFold(label, "invalid")) {
			return "not " + name
		}
	}
	source := singleEqual().ReplaceAllString(symbols.Replace(straight.Replace(label)), "$1==$2")
	for _, word := range strings.FieldsFunc(source, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		if t.Named(word) == nil && t.Named(strings.ToLower(word)) != nil {
			source = expr.Rename(source, word, strings.ToLower(word))
		}
	}
	// A comparison of names that are yet to be defined is a condition too.
	if err := t.Check(source, expr.Type{Kind: expr.Bool}); err == nil || Undefined(source, err) != "" && strings.ContainsAny(source, "<>=") {
		return source
	}
	return ""
}

// Undefined returns the name that a mistake in source is about, if the mistake is that nothing has that name.
func Undefined(source string, err *expr.Error) string {
	if runes := []rune(source); err.From < err.To && err.To <= len(runes) {
		if name := string(runes[err.From:err.To]); strings.Contains(err.Message, name+" is neither a variable") {
			return name
		}
	}
	return ""
}

// TypeWords says a parameter's type in words.
func TypeWords(kind string) string {
	return cmp.Or(map[string]string{"int": "Whole number", "float": "Decimal number", "bool": "True or false", "string": "Text", "id": "System's id"}[Kind(data.Param{Type: kind})], kind)
}

// Holds says in words what an initial value makes of its variable.
func Holds(value data.Literal) string {
	switch {
	case value == "":
		return "nothing yet"
	case value[0] == '"':
		return "a text"
	case value[0] == '[':
		return "a list"
	case value == "{}":
		return "a map"
	case value[0] == '{':
		return "a record or a map"
	case value == "true" || value == "false":
		return "true or false"
	case strings.ContainsAny(string(value), ".eE"):
		return "a decimal number"
	}
	return "a whole number"
}

// LikelyUpdate guesses how a step changes a variable: it takes a parameter of its type, counts up or turns over.
func LikelyUpdate(v data.Variable, params []data.Param) string {
	kind := TermsOf(nil, []data.Variable{v})[0].Type
	for _, term := range TermsOf(params, nil) {
		if term.Type == kind {
			return term.Name.Name
		}
	}
	switch kind.Kind {
	case expr.Int, expr.Float:
		return v.Name + " + 1"
	case expr.Bool:
		return fmt.Sprint(v.Initial != "true")
	}
	return cmp.Or(string(v.Initial), v.Name)
}
