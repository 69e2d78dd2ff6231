package augment

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/search"
	"eventour/app/model/gocode/internal/source"
)

// maxRowWidth is the length beyond which a row gets a line for each field.
const maxRowWidth = 110

// A table is the test function of one entry.
type table struct {
	name, source string
	imports      map[string]bool
	rows         int
}

// A column is a field of the table. A row leaves out a cell that is "".
type column struct {
	name, goType string
	cells        []string
}

// A tableWriter gathers the columns, and the statements that run and check one row.
type tableWriter struct {
	*search.Entry
	cases   []search.Case
	imports map[string]bool
	columns []column
	body    []string
	// label and labelArgs show the call in a failure's message.
	label, labelArgs string
}

// newTable returns nil where the entry has nothing to add.
func (f *testFile) newTable(e *entry, code *instrument.Code) (*table, error) {
	w := &tableWriter{Entry: e.Entry, imports: map[string]bool{}}
	for _, c := range e.outcome.Cases {
		// The earlier tests in the file may show a difference already.
		if len(c.Branches)+len(c.Mutants) > 0 || !strings.Contains(string(f.earlier), oldComment(e.Entry, c)) {
			w.cases = append(w.cases, c)
		}
	}
	if len(w.cases) == 0 && e.outcome.Unstable > 0 {
		return nil, errors.New("its results vary from call to call")
	} else if len(w.cases) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(w.cases, func(a, b search.Case) int { return cmp.Compare(place(a, code), place(b, code)) })
	w.addNames(code)
	if !w.addBody() {
		return nil, errors.New("it returns and changes nothing that a test can spell out")
	}
	t := &table{name: f.newName(source.FuncName(e.Func)), imports: w.imports, rows: len(w.cases)}
	t.source = w.write(t.name)
	return t, nil
}

// place puts the differences first, and the other rows in the order of the code.
func place(c search.Case, code *instrument.Code) token.Pos {
	switch {
	case c.Differs:
		return token.NoPos
	case len(c.Branches) > 0:
		return code.Points[c.Branches[len(c.Branches)-1].Point].Pos
	}
	return code.Points[c.Mutants[0].Point].Pos
}

func (w *tableWriter) addNames(code *instrument.Code) {
	used := map[string]int{}
	w.addColumn("name", "string", func(c search.Case) string {
		name := "differs from the old version"
		if len(c.Branches) > 0 {
			// The last is the deepest, but a function's start says least.
			name = code.Label(c.Branches[0])
			for _, b := range c.Branches {
				if code.Points[b.Point].Condition {
					name = code.Label(b)
				}
			}
		} else if len(c.Mutants) > 0 {
			m := c.Mutants[0]
			name = map[bool]string{true: "boundary of ", false: "effect of "}[m.ID == probe.Shifted(m.Point)] + code.Points[m.Point].Text
		}
		if used[name]++; used[name] > 1 {
			name += fmt.Sprintf(" (%d)", used[name])
		}
		return probe.Quote(name)
	})
}

// addColumn returns the column's name, which it makes unique, as the body spells it.
func (w *tableWriter) addColumn(name, goType string, cell func(search.Case) string) string {
	c := column{name: name, goType: goType}
	for n := 2; slices.ContainsFunc(w.columns, func(other column) bool { return other.name == c.name }); n++ {
		c.name = name + strconv.Itoa(n)
	}
	for _, row := range w.cases {
		c.cells = append(c.cells, cell(row))
	}
	w.columns = append(w.columns, c)
	return "tt." + c.name
}

func (w *tableWriter) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == w.Func.Pkg() {
			return ""
		}
		w.imports[pkg.Path()] = true
		return pkg.Name()
	})
}

func (w *tableWriter) literal(l probe.Literal, t types.Type) string {
	for _, path := range l.Imports {
		w.imports[path] = true
	}
	return spell(l, t)
}

// spell writes a rune or a byte as a character, which only the declared type tells from a number.
func spell(l probe.Literal, t types.Type) string {
	if list, ok := strings.CutPrefix(l.Source, "[]int32{"); ok && t.String() == "[]rune" {
		items := strings.Split(strings.TrimSuffix(list, "}"), ", ")
		for i, item := range items {
			items[i] = spell(probe.Literal{Source: item}, t.(*types.Slice).Elem())
		}
		return "[]rune{" + strings.Join(items, ", ") + "}"
	}
	if basic, ok := t.(*types.Basic); ok && (basic.Name() == "rune" || basic.Name() == "byte") {
		if n, err := strconv.Atoi(l.Source); err == nil && unicode.IsPrint(rune(n)) && (n < utf8.RuneSelf || basic.Name() == "rune") {
			return strconv.QuoteRune(rune(n))
		}
	}
	return l.Source
}

func (w *tableWriter) line(format string, args ...any) {
	w.body = append(w.body, fmt.Sprintf(format, args...))
}

// addArguments gives each parameter of a function a column, but for a context, and returns the arguments of its call.
func (w *tableWriter) addArguments(f *types.Func, literals func(search.Case) []probe.Literal) (args []string) {
	for i, param := range slices.Collect(f.Signature().Params().Variables()) {
		if types.IsInterface(param.Type()) {
			args = append(args, w.literal(literals(w.cases[0])[i], param.Type()))
			continue
		}
		name := cmp.Or(strings.Trim(param.Name(), "_"), "arg")
		if name == "name" {
			name = "nameArg"
		}
		args = append(args, w.addColumn(name, w.typeName(param.Type()), func(c search.Case) string { return w.literal(literals(c)[i], param.Type()) }))
	}
	return args
}

func callOf(f *types.Func, args []string) string {
	list := strings.Join(args, ", ")
	if f.Signature().Variadic() {
		list += "..."
	}
	return f.Name() + "(" + list + ")"
}

// receiverName is that of the method's own receiver, where the test has no other use for it.
func receiverName(e *search.Entry) string {
	name := e.Func.Signature().Recv().Name()
	if slices.Contains([]string{"", "_", "t", "tt", "got", "err"}, name) {
		return "recv"
	}
	return name
}

// addReceiver returns the expression of the receiver.
func (w *tableWriter) addReceiver() string {
	name, made := receiverName(w.Entry), types.Type(w.Receiver)
	if w.Constructor == nil {
		// A struct with a method on its pointer may hold a lock, which must not be copied.
		address := ""
		_, isStruct := made.Underlying().(*types.Struct)
		if _, byPointer := types.Unalias(w.Func.Signature().Recv().Type()).(*types.Pointer); byPointer && isStruct {
			address, made = "&", types.NewPointer(made)
		}
		name = w.addColumn(name, w.typeName(made), func(c search.Case) string { return address + w.literal(c.Inputs.Receiver, made) })
	} else {
		results := w.Constructor.Signature().Results()
		call := callOf(w.Constructor, w.addArguments(w.Constructor, func(c search.Case) []probe.Literal { return c.Inputs.Constructor }))
		if made = results.At(0).Type(); results.Len() == 1 {
			w.line("%s := %s", name, call)
		} else {
			w.line("%s, newErr := %s\nif newErr != nil {\nt.Fatal(newErr)\n}", name, call)
		}
	}
	if !slices.ContainsFunc(w.cases, func(c search.Case) bool { return len(c.Setup) > 0 }) {
		return name
	}
	pointer, short := "*"+w.typeName(w.Receiver), receiverName(w.Entry)
	setup := w.addColumn("setup", "func("+pointer+")", func(c search.Case) string {
		calls := setupCalls(short, c, w.literal)
		if len(calls) == 0 {
			return ""
		} else if len(calls) == 1 {
			return fmt.Sprintf("func(%s %s) { %s }", short, pointer, calls[0])
		}
		return fmt.Sprintf("func(%s %s) {\n%s\n}", short, pointer, strings.Join(calls, "\n"))
	})
	address := "&" + name
	if _, ok := types.Unalias(made).(*types.Pointer); ok {
		address = name
	}
	w.line("if %s != nil {\n%[1]s(%s)\n}", setup, address)
	return name
}

func spellCall(f *types.Func, literals []probe.Literal, spell func(probe.Literal, types.Type) string) string {
	args := make([]string, len(literals))
	for i, l := range literals {
		args[i] = spell(l, f.Signature().Params().At(i).Type())
	}
	return callOf(f, args)
}

func setupCalls(receiver string, c search.Case, spell func(probe.Literal, types.Type) string) (calls []string) {
	for i, method := range c.Setup {
		calls = append(calls, receiver+"."+spellCall(method, c.Inputs.Setup[i], spell))
	}
	return calls
}

// addBody reports whether the test checks anything.
func (w *tableWriter) addBody() bool {
	receiver, call := "", ""
	if w.Receiver != nil {
		receiver = w.addReceiver()
		call = receiver + "."
	}
	args := w.addArguments(w.Func, func(c search.Case) []probe.Literal { return c.Inputs.Args })
	call += callOf(w.Func, args)
	var verbs []string
	for i, arg := range args {
		if t := w.Func.Signature().Params().At(i).Type(); !types.IsInterface(t) {
			verbs, w.labelArgs = append(verbs, verb(t)), w.labelArgs+", "+arg
		}
	}
	w.label = w.Func.Name() + "(" + strings.Join(verbs, ", ") + ")"

	setUp := len(w.body)
	results := w.checkResults()
	w.checkState(receiver, args)
	if slices.ContainsFunc(results, func(name string) bool { return name != "_" }) {
		call = strings.Join(results, ", ") + " := " + call
	}
	checks, before := len(w.body) > setUp, []string{call}
	if slices.ContainsFunc(w.cases, func(c search.Case) bool { return c.End == probe.Panicked }) {
		checks, before = true, []string{w.checkPanic(), call}
	}
	w.body = slices.Insert(w.body, setUp, before...)
	return checks
}

func (w *tableWriter) write(name string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n// %s records the current behavior of %s.\nfunc %[1]s(t *testing.T) {\ntests := []struct {\n", name, source.FuncName(w.Func))
	for _, c := range w.columns {
		fmt.Fprintf(&out, "%s %s\n", c.name, c.goType)
	}
	out.WriteString("}{\n")
	rows := make([][]string, len(w.cases))
	for i := range rows {
		for _, c := range w.columns {
			if c.cells[i] != "" {
				rows[i] = append(rows[i], c.name+": "+c.cells[i])
			}
		}
	}
	for i, cells := range rows {
		if w.cases[i].Differs {
			out.WriteString(oldComment(w.Entry, w.cases[i]) + "\n")
		}
		row := strings.Join(cells, ", ")
		if len(row) > maxRowWidth || strings.Contains(row, "\n") {
			row = "\n" + strings.Join(cells, ",\n") + ",\n"
		}
		out.WriteString("{" + row + "},\n")
	}
	fmt.Fprintf(&out, "}\nfor _, tt := range tests {\nt.Run(tt.name, func(t *testing.T) {\n%s\n})\n}\n}\n", strings.Join(w.body, "\n"))
	return out.String()
}

// oldComment is one line, since the literals in it are quoted.
func oldComment(e *search.Entry, c search.Case) string {
	return "// In the old version, " + describeCall(e, c) + " " + describeEnd(e, c.Old, &c.Response) + "."
}

func exported(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
