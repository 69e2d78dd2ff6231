package augment

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/search"
)

// An observed is one result or piece of state, across the rows of a table.
type observed struct {
	// got is its expression in the test, want the name of its column, and what its name in a message.
	got, want, what string
	goType          types.Type
	of              func(search.Case) probe.Observation
}

// count returns how many rows return, and how many of those have an observation that passes a test.
func (w *tableWriter) count(o observed, test func(probe.Observation) bool) (passing, all int) {
	for _, c := range w.cases {
		if c.End != probe.Returned {
			continue
		}
		if all++; test(o.of(c)) {
			passing++
		}
	}
	return passing, all
}

// addWanted adds a column that rows which panic leave out.
func (w *tableWriter) addWanted(o observed, name, goType string, cell func(probe.Observation) string) string {
	return w.addColumn(name, goType, func(c search.Case) string {
		if c.End != probe.Returned {
			return ""
		}
		return cell(o.of(c))
	})
}

func (w *tableWriter) failIf(condition, what, verb, got, want string) {
	w.line("if %s {\nt.Errorf(%q%s, %s, %s)\n}", condition, w.label+what+" = "+verb+", want "+verb, w.labelArgs, got, want)
}

// checkResults returns the variables that take the results, with _ for those that cannot be checked.
func (w *tableWriter) checkResults() []string {
	results := slices.Collect(w.Func.Signature().Results().Variables())
	names, values := make([]string, len(results)), 0
	var all []observed
	for i, result := range results {
		o := observed{got: "got", want: "want", goType: result.Type(), of: func(c search.Case) probe.Observation { return c.Results[i] }}
		switch suffix := exported(strings.Trim(result.Name(), "_") + " "); {
		case search.IsError(o.goType) && i == len(results)-1:
			o.got, o.want, o.what = "err", "wantErr", " error"
		case len(results) == 1 || len(results) == 2 && search.IsError(results[1].Type()):
		case suffix != " " && suffix != "Err ":
			o.got, o.want, o.what = "got"+strings.TrimSpace(suffix), "want"+strings.TrimSpace(suffix), " "+result.Name()
		default:
			values++
			o.got, o.want, o.what = fmt.Sprint("got", values), fmt.Sprint("want", values), fmt.Sprint(" result ", values)
		}
		all = append(all, o)
	}
	for i, o := range all {
		if names[i] = "_"; search.IsError(o.goType) && w.checkError(o) || w.checkLiteral(o) || w.checkText(o) || w.checkNil(o) {
			names[i] = o.got
		}
	}
	return names
}

// checkState checks the fields of the receiver, and the arguments, that a call changes in any row.
func (w *tableWriter) checkState(receiver string, args []string) {
	first := slices.IndexFunc(w.cases, func(c search.Case) bool { return c.End == probe.Returned })
	if first < 0 {
		return
	}
	for i, state := range w.cases[first].State {
		o := observed{got: receiver, goType: w.Receiver, of: func(c search.Case) probe.Observation { return c.State[i] }}
		name := "receiver"
		if position, err := strconv.Atoi(state.Name); err == nil {
			o.got, o.goType, name = args[position], w.Func.Signature().Params().At(position).Type(), strings.TrimPrefix(args[position], "tt.")
		} else if fields, ok := w.Receiver.Underlying().(*types.Struct); ok {
			field := fields.Field(i)
			if !field.Exported() && field.Pkg() != w.Func.Pkg() {
				continue
			}
			o.got, o.goType, name = receiver+"."+field.Name(), field.Type(), field.Name()
		}
		o.want, o.what = "want"+exported(name), ": afterwards "+name
		if changed, _ := w.count(o, func(o probe.Observation) bool { return o.Changed }); changed > 0 {
			w.checkLiteral(o)
		}
	}
}

func verb(t types.Type) string {
	if slice, ok := t.Underlying().(*types.Slice); ok && types.Identical(slice.Elem(), types.Typ[types.Byte]) {
		return "%q"
	}
	basic, ok := t.Underlying().(*types.Basic)
	if ok && basic.Info()&types.IsString != 0 {
		return "%q"
	}
	return map[bool]string{true: "%v", false: "%+v"}[ok]
}

// checkLiteral compares with a literal. A row whose value has none is marked, so that the others are still checked.
func (w *tableWriter) checkLiteral(o observed) bool {
	spelled, all := w.count(o, func(o probe.Observation) bool { return o.Source != "" })
	onlyNil, _ := w.count(o, func(o probe.Observation) bool { return o.Nil })
	if spelled == 0 || spelled < all && spelled == onlyNil || !search.Nameable(o.goType, w.Func.Pkg()) {
		return false
	}
	want := w.addWanted(o, o.want, w.typeName(o.goType), func(seen probe.Observation) string { return w.literal(seen.Literal, o.goType) })
	basic, isBasic := o.goType.Underlying().(*types.Basic)
	infinite, _ := w.count(o, func(o probe.Observation) bool { return strings.Contains(o.Source, "math.Inf") })
	condition := o.got + " != " + want
	switch {
	case !isBasic:
		w.imports["reflect"], condition = true, fmt.Sprintf("!reflect.DeepEqual(%s, %s)", o.got, want)
	case basic.Info()&types.IsFloat != 0 && infinite == 0:
		// Some processors round a*b+c once, and others twice. The comparison is so put that NaN fails it.
		gap, size, tolerance := o.got+"-"+want, want, map[bool]string{true: "1e-6", false: "1e-9"}[basic.Kind() == types.Float32]
		if o.goType != types.Typ[types.Float64] {
			gap, size = "float64("+gap+")", "float64("+size+")"
		}
		w.imports["math"], condition = true, fmt.Sprintf("!(math.Abs(%s) <= %s*math.Abs(%s))", gap, tolerance, size)
	}
	if spelled < all {
		condition = "!" + w.addWanted(o, "skip"+exported(o.want), "bool", func(o probe.Observation) string { return map[bool]string{true: "true"}[o.Source == ""] }) + " && " + condition
	}
	w.failIf(condition, o.what, verb(o.goType), o.got, want)
	return true
}

// checkError compares the messages, if each error has one.
func (w *tableWriter) checkError(o observed) bool {
	none, all := w.count(o, func(o probe.Observation) bool { return o.Nil })
	worded, _ := w.count(o, func(o probe.Observation) bool { return o.Text != "" })
	switch {
	case all == 0:
		return false
	case none == all:
		w.line("if %s != nil {\nt.Errorf(%q%s, %[1]s)\n}", o.got, w.label+o.what+" = %v, want none", w.labelArgs)
	case none+worded == all:
		want := w.addWanted(o, o.want, "string", func(o probe.Observation) string { return map[bool]string{false: probe.Quote(o.Text)}[o.Nil] })
		w.line("%[1]sText := \"\"\nif %[1]s != nil {\n%[1]sText = %[1]s.Error()\n}", o.got)
		w.failIf(o.got+"Text != "+want, o.what, "%q", o.got+"Text", want)
	default:
		return w.checkNil(o)
	}
	return true
}

// checkText compares what a String method gives.
func (w *tableWriter) checkText(o observed) bool {
	if worded, all := w.count(o, func(o probe.Observation) bool { return o.HasText }); all == 0 || worded < all {
		return false
	}
	want := w.addWanted(o, o.want, "string", func(o probe.Observation) string { return probe.Quote(o.Text) })
	w.failIf(o.got+".String() != "+want, o.what, "%q", o.got+".String()", want)
	return true
}

func (w *tableWriter) checkNil(o observed) bool {
	switch o.goType.Underlying().(type) {
	case *types.Basic, *types.Struct, *types.Array:
		return false
	}
	if _, all := w.count(o, func(probe.Observation) bool { return true }); all == 0 {
		return false
	}
	want := w.addWanted(o, o.want+"Nil", "bool", func(o probe.Observation) string { return strconv.FormatBool(o.Nil) })
	w.failIf(fmt.Sprintf("(%s == nil) != %s", o.got, want), o.what+" is nil", "%v", o.got+" == nil", want)
	return true
}

// checkPanic returns the statement that goes before the call.
func (w *tableWriter) checkPanic() string {
	want := w.addColumn("wantPanic", "string", func(c search.Case) string {
		return map[bool]string{true: probe.Quote(c.Message)}[c.End == probe.Panicked]
	})
	w.imports["fmt"] = true
	return fmt.Sprintf("defer func() {\ngot := \"\"\nif cause := recover(); cause != nil {\ngot = fmt.Sprint(cause)\n}\nif got != %s {\nt.Errorf(%q%s, got, %[1]s)\n}\n}()",
		want, w.label+" panic = %q, want %q", w.labelArgs)
}
