package probe

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"math"
	"os"
	"path"
	"reflect"
	"runtime"
	"strings"
)

const (
	// Ready is the line after which the driver's output holds only responses.
	Ready = "eventour: ready\n"
	// CallMemory bounds the driver's process.
	CallMemory = 1 << 30
	// How many values the literal of an input and of a result may have.
	maxInput, maxResult = 5000, 40
	// maxText bounds an error's or a panic's message, and what a String method gives.
	maxText = 300
)

// A Call names a function of the [Driver], and gives its arguments without the receiver.
type Call struct {
	Func string
	Args []Value
}

// A Request asks for one call.
type Request struct {
	Call Call
	// A method's receiver is made by Constructor, if it names a function, or else is Receiver. Setup is called on it first.
	Method      bool
	Constructor Call
	Receiver    Value
	Setup       []Call

	Mutant Mutant
	// Steps is the most points that the code may pass, or 0 for any number.
	Steps int64
	// Observe asks for the response's observations. Describe asks for its inputs instead of the call.
	Observe, Describe bool
}

// An End is how a call ended.
type End int

// A call is Unbuilt if its receiver could not be made. The driver never answers Crashed or TimedOut: its parent does.
const (
	Returned End = iota
	Panicked
	Exhausted
	Unbuilt
	Crashed
	TimedOut
)

// A Response says what a call did.
type Response struct {
	End End
	// Readings are those of the points that were reached, in their order.
	Readings []Reading
	Steps    int64
	// Message is a panic's, and Place its file and line. Deliberate is false for a panic of the run time.
	Message, Place string
	Deliberate     bool
	// Results are the call's. State has the receiver or its fields, and the arguments that a call can change.
	Results, State []Observation
	Inputs         Inputs
}

// Inputs are a request's values as source. Receiver is the value that the method's receiver points to.
type Inputs struct {
	Args, Constructor []Literal
	Receiver          Literal
	Setup             [][]Literal
}

// An Observation is a value as far as a test can check it: by its literal, else by its text, else by being nil.
type Observation struct {
	// Name is a field's, "*" for a whole receiver, or an argument's position.
	Name string
	Literal
	// Text is what an error or a fmt.Stringer says, where HasText.
	Text         string
	HasText, Nil bool
	// Changed is set for state that the call has changed.
	Changed bool
}

// Same reports whether no test could tell two observations apart.
func (o Observation) Same(other Observation) bool {
	return o.Source == other.Source && o.Text == other.Text && o.Nil == other.Nil
}

// A Driver calls the functions of one package for the search.
type Driver struct {
	// Local is a value of a type of the package.
	Local any
	// Funcs holds functions, and methods as (*T).M.
	Funcs Table
	// Constants holds the package's constants of its own types, and Types the names of those types.
	Constants Table
	Types     []string

	path  string
	names map[constant]string
}

// A Table holds values by their names.
type Table map[string]any

type constant struct {
	of     reflect.Type
	source string
}

// Serve answers requests on the standard streams until there are no more. The code that it calls finds those streams
// leading nowhere.
func (d *Driver) Serve() error {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	// The files themselves are replaced, since a package may have kept the pointers.
	in, out := *os.Stdin, *os.Stdout
	*os.Stdin, *os.Stdout = *null, *null
	limitMemory(CallMemory)
	d.nameConstants()
	if _, err := out.WriteString("\n" + Ready); err != nil {
		return err
	}
	writer := bufio.NewWriter(&out)
	for decoder, encoder := gob.NewDecoder(&in), gob.NewEncoder(writer); ; {
		var request Request
		if err := decoder.Decode(&request); err != nil {
			return err
		}
		if err := encoder.Encode(d.answer(request)); err != nil {
			return err
		}
		if err := writer.Flush(); err != nil {
			return err
		}
	}
}

func (d *Driver) nameConstants() {
	d.path, d.names = reflect.TypeOf(d.Local).PkgPath(), map[constant]string{}
	for name, value := range d.Constants {
		source, _ := (&printer{}).basic(reflect.ValueOf(value))
		key := constant{reflect.TypeOf(value), source}
		if other, taken := d.names[key]; !taken || name < other {
			d.names[key] = name
		}
	}
}

func (d *Driver) answer(q Request) (r Response) {
	reset()
	if mutant, mostSteps = q.Mutant, q.Steps; q.Steps == 0 {
		mostSteps = math.MaxInt64
	}
	if q.Describe {
		return Response{Inputs: d.describe(q)}
	}
	var results, args []reflect.Value
	var before []Observation
	r.End = Unbuilt
	d.protect(&r, func() {
		if args = d.prepare(q); args == nil {
			return
		}
		if r.End = Panicked; q.Observe {
			before = d.state(q, args)
		}
		results, r.End = d.call(q.Call.Func, args), Returned
	})
	for i := range points {
		if points[i].count > 0 {
			r.Readings = append(r.Readings, points[i].Reading)
		}
	}
	if r.Steps = steps; steps > mostSteps {
		r.End = Exhausted
	}
	if r.End != Returned || !q.Observe {
		return r
	}
	for _, result := range results {
		r.Results = append(r.Results, d.observe("", result))
	}
	r.State = d.state(q, args)
	for i := range r.State {
		r.State[i].Changed = !r.State[i].Same(before[i])
	}
	return r
}

// prepare returns the call's receiver and arguments, or nil if the constructor refuses.
func (d *Driver) prepare(q Request) []reflect.Value {
	receiver := []reflect.Value{}
	if q.Constructor.Func != "" {
		made := d.call(q.Constructor.Func, d.arguments(q.Constructor, 0))
		if len(made) > 1 && !made[1].IsNil() || made[0].Kind() == reflect.Pointer && made[0].IsNil() {
			return nil
		}
		if receiver = made[:1]; made[0].Kind() != reflect.Pointer {
			receiver = []reflect.Value{reflect.New(made[0].Type())}
			receiver[0].Elem().Set(made[0])
		}
	} else if q.Method {
		receiver = []reflect.Value{d.receiver(q).Addr()}
	}
	for _, step := range q.Setup {
		d.call(step.Func, append(receiver[:1:1], d.arguments(step, 1)...))
	}
	return append(receiver, d.arguments(q.Call, len(receiver))...)
}

func (d *Driver) receiver(q Request) reflect.Value {
	return q.Receiver.build(reflect.TypeOf(d.Funcs[q.Call.Func]).In(0).Elem())
}

func (d *Driver) describe(q Request) (inputs Inputs) {
	literals := func(c Call, first int) (all []Literal) {
		for _, arg := range d.arguments(c, first) {
			all = append(all, d.literal(arg, maxInput))
		}
		return all
	}
	if !q.Method {
		return Inputs{Args: literals(q.Call, 0)}
	}
	if inputs.Args, inputs.Constructor = literals(q.Call, 1), literals(q.Constructor, 0); q.Constructor.Func == "" {
		inputs.Receiver = d.literal(d.receiver(q), maxInput)
	}
	for _, step := range q.Setup {
		inputs.Setup = append(inputs.Setup, literals(step, 1))
	}
	return inputs
}

func (d *Driver) arguments(c Call, first int) (args []reflect.Value) {
	for i, value := range c.Args {
		args = append(args, value.build(reflect.TypeOf(d.Funcs[c.Func]).In(first+i)))
	}
	return args
}

func (d *Driver) call(name string, args []reflect.Value) []reflect.Value {
	f := reflect.ValueOf(d.Funcs[name])
	if f.Type().IsVariadic() {
		return f.CallSlice(args)
	}
	return f.Call(args)
}

// protect notes a panic of work in the response.
func (d *Driver) protect(r *Response, work func()) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		_, accident := cause.(runtime.Error)
		r.Message, r.Deliberate = fmt.Sprint(cause), !accident
		if len(r.Message) > maxText {
			r.Message, r.Deliberate = strings.ToValidUTF8(r.Message[:maxText], "")+"…", false
		}
		r.Place = d.panicPlace()
	}()
	work()
}

// panicPlace returns the innermost line of the code that was called, from a function that is deferred during its panic.
func (d *Driver) panicPlace() string {
	callers := make([]uintptr, 100)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		// The linker escapes the dots in the last part of an import path.
		if strings.HasPrefix(strings.ReplaceAll(frame.Function, "%2e", "."), d.path+".") {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// state observes what a call can change.
func (d *Driver) state(q Request, args []reflect.Value) (state []Observation) {
	if q.Method {
		receiver := args[0].Elem()
		if args = args[1:]; receiver.Kind() != reflect.Struct {
			state = append(state, d.observe("*", receiver))
		}
		for i := 0; receiver.Kind() == reflect.Struct && i < receiver.NumField(); i++ {
			state = append(state, Observation{Name: receiver.Type().Field(i).Name, Literal: d.literal(receiver.Field(i), maxResult)})
		}
	}
	for i, arg := range args {
		if kind := arg.Kind(); kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer {
			state = append(state, Observation{Name: fmt.Sprint(i), Literal: d.literal(arg, maxResult)})
		}
	}
	return state
}

func (d *Driver) observe(name string, v reflect.Value) (o Observation) {
	o.Name, o.Literal = name, d.literal(v, maxResult)
	if o.Nil = o.Source == "nil"; o.Nil {
		return o
	}
	defer func() { _ = recover() }() // a method that panics gives no text
	var text string
	if failure, ok := v.Interface().(error); ok && v.Type() == reflect.TypeOf(&failure).Elem() {
		o.Literal, text = Literal{}, failure.Error()
	} else if stringer, ok := v.Interface().(fmt.Stringer); ok && o.Source == "" && v.Type().Implements(reflect.TypeOf(&stringer).Elem()) {
		text = stringer.String()
	} else {
		return o
	}
	if len(text) <= maxText {
		o.Text, o.HasText = text, true
	}
	return o
}
