package gocode

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"eventour/app/model/gocode/internal/source"
	"eventour/prioritize/suite"
)

// Bounds on one test. Helpers that call helpers multiply, and pairing two tests' objects takes cubic time.
const (
	maxCalls   = 5000
	maxNodes   = 1_000_000
	maxObjects = 32
	maxLiteral = 60
)

// A walker follows one test in the order of its source, into its helpers. It takes every branch, and each loop once.
type walker struct {
	*reader
	tested string
	info   *types.Info
	values map[types.Object]value
	// active holds the bodies being read, so that recursion ends.
	active map[ast.Node]bool
	// returned is what the function being read gives first.
	returned value
	nodes    int

	calls, standardCalls []suite.Step
	objects              []*suite.Object
}

// A value is what is known of an expression: a constant, an object, a function of the test, or nothing.
type value struct {
	constant constant.Value
	object   *suite.Object
	closure  *closure
}

type closure struct {
	signature *ast.FuncType
	body      *ast.BlockStmt
	info      *types.Info
}

func (w *walker) spent() bool { return w.nodes > maxNodes || len(w.calls) >= maxCalls }

// enter reads a function's body with the arguments that are known.
func (w *walker) enter(f closure, args []value) value {
	if w.active[f.body] {
		return value{}
	}
	info, returned := w.info, w.returned
	w.info, w.returned, w.active[f.body] = f.info, value{}, true
	defer func() { w.info, w.returned, w.active[f.body] = info, returned, false }()
	position := 0
	for _, field := range f.signature.Params.List {
		for _, name := range field.Names {
			if w.values[f.info.Defs[name]] = (value{}); position < len(args) {
				w.values[f.info.Defs[name]] = args[position]
			}
			position++
		}
	}
	w.walk(f.body)
	return w.returned
}

// walk reads what is beneath a node.
func (w *walker) walk(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		if w.nodes++; n == root || w.spent() {
			return n == root
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			w.assign(n.Lhs, n.Rhs, n.Tok == token.DEFINE)
		case *ast.ValueSpec:
			w.declareLocal(n)
		case *ast.ReturnStmt:
			for i, result := range n.Results {
				if v := w.use(result); i == 0 && v.object != nil {
					w.returned = v
				}
			}
		case ast.Expr:
			w.use(n)
		default:
			return true
		}
		return false
	})
}

func (w *walker) declareLocal(spec *ast.ValueSpec) {
	var names []ast.Expr
	for _, name := range spec.Names {
		if names = append(names, name); len(spec.Values) == 0 && w.info.Defs[name] != nil {
			w.values[w.info.Defs[name]] = value{object: w.newObject(w.typeName(w.info.Defs[name].Type()))}
		}
	}
	w.assign(names, spec.Values, true)
}

// assign remembers a constant only where a variable is defined, since a later assignment may be in a loop or a branch.
func (w *walker) assign(targets, sources []ast.Expr, defines bool) {
	for i, e := range sources[:min(len(sources), len(targets))] {
		name, plain := targets[i].(*ast.Ident)
		if !plain {
			v := w.use(e)
			if field, ok := targets[i].(*ast.SelectorExpr); ok {
				setAttribute(w.eval(field.X).object, field.Sel.Name, v)
			}
			continue
		}
		v := w.eval(e)
		if !defines {
			v.constant = nil
		}
		w.values[w.info.ObjectOf(name)] = v
	}
}

// use is eval where a function is handed to something that will call it, such as t.Run.
func (w *walker) use(e ast.Expr) value {
	v := w.eval(e)
	if v.closure != nil {
		w.enter(*v.closure, nil)
	}
	return v
}

func (w *walker) eval(e ast.Expr) value {
	if w.nodes++; w.spent() {
		return value{}
	}
	if known := w.info.Types[e]; known.Value != nil || known.IsType() {
		return value{constant: known.Value}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return w.eval(e.X)
	case *ast.StarExpr:
		return w.eval(e.X)
	case *ast.UnaryExpr:
		return value{object: w.eval(e.X).object}
	case *ast.FuncLit:
		return value{closure: &closure{e.Type, e.Body, w.info}}
	case *ast.CompositeLit:
		return w.literal(e)
	case *ast.CallExpr:
		return w.call(e)
	case *ast.Ident:
		return w.name(w.info.Uses[e])
	case *ast.SelectorExpr:
		w.eval(e.X)
		return w.name(w.info.Uses[e.Sel])
	}
	w.walk(e)
	return value{}
}

// name reads a name that is not called on the spot.
func (w *walker) name(object types.Object) value {
	switch object := object.(type) {
	case *types.Func:
		if helper, ok := w.helpers[object.Origin()]; ok {
			return value{closure: &closure{helper.Type, helper.Body, helper.Package.Info}}
		}
		w.record(object, nil)
	case *types.Var:
		v, known := w.values[object]
		if t, ok := w.tables[object]; ok && !known {
			info := w.info
			w.values[object], w.info = value{}, t.info
			v = w.eval(t.value)
			w.values[object], w.info = v, info
		}
		return v
	}
	return value{}
}

func (w *walker) call(e *ast.CallExpr) value {
	if w.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return w.eval(e.Args[0])
	}
	callee := typeutil.Callee(w.info, e)
	f, _ := callee.(*types.Func)
	var receiver, target value
	if selector, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok && f != nil {
		receiver = w.eval(selector.X)
	} else if f == nil {
		target = w.eval(e.Fun)
	}
	if f != nil && w.helpers[f.Origin()].FuncDecl != nil {
		target = w.name(f)
	}
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		if target.closure != nil {
			args[i] = w.eval(arg)
		} else {
			args[i] = w.use(arg)
		}
	}
	switch _, builtin := callee.(*types.Builtin); {
	case target.closure != nil:
		return w.enter(*target.closure, args)
	case builtin && (callee.Name() == "new" || callee.Name() == "make"):
		w.runSuite(w.info.TypeOf(e))
		return value{object: w.newObject(w.typeName(w.info.TypeOf(e)))}
	case f == nil || !w.record(f, args):
		return value{}
	}
	return w.affect(f, receiver.object, args)
}

// record adds the step of a call, and reports whether it is one of the code under test.
func (w *walker) record(f *types.Func, args []value) bool {
	if isHarness(f.Pkg(), w.tested) {
		return false
	}
	name := f.Pkg().Name() + "." + source.FuncName(f)
	// The id makes each type's methods a group, as the events of one graph are.
	step := suite.Step{ID: f.Pkg().Path() + "." + strings.ReplaceAll(source.FuncName(f), ".", "/"), Name: name}
	if slices.ContainsFunc(args, func(v value) bool { return v.constant != nil }) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = cmp.Or(string(asJSON(arg.constant)), "…")
		}
		step.Data = strings.Join(texts, ", ")
	}
	if w.standard[f.Pkg()] {
		if len(w.standardCalls) < maxCalls {
			w.standardCalls = append(w.standardCalls, step)
		}
		return false
	}
	w.calls = append(w.calls, step)
	return true
}

// affect notes a call on its receiver, and returns the object that it makes. The constant arguments of a plain
// function are an object too, since they are all that tells two such calls apart.
func (w *walker) affect(f *types.Func, receiver *suite.Object, args []value) value {
	signature, made := f.Signature(), ""
	if signature.Results().Len() > 0 {
		made = w.typeName(signature.Results().At(0).Type())
	}
	if receiver != nil && !slices.Contains(receiver.Methods, f.Name()) {
		receiver.Methods = append(receiver.Methods, f.Name())
	}
	if receiver != nil && made == receiver.Name {
		return value{object: receiver}
	}
	name := made
	if name == "" && signature.Recv() == nil && slices.ContainsFunc(args, func(v value) bool { return v.constant != nil }) {
		name = f.Pkg().Name() + "." + f.Name()
	}
	object := w.newObject(name)
	for i, arg := range args {
		key := strconv.Itoa(i + 1)
		if params := signature.Params(); i < params.Len() {
			key = cmp.Or(strings.Trim(params.At(i).Name(), "_"), key)
		}
		setAttribute(object, key, arg)
	}
	if made == "" {
		return value{}
	}
	return value{object: object}
}

// literal makes an object of a value of a type under test, and of a row of a test's table.
func (w *walker) literal(e *ast.CompositeLit) value {
	t := w.info.TypeOf(e)
	if t == nil {
		w.walk(e)
		return value{}
	}
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	name := w.typeName(t)
	if named := source.Named(t); fields != nil && len(e.Elts) > 0 && (named == nil || w.fixtures[named.Obj()]) {
		name = "case"
	}
	object := w.newObject(name)
	for i, element := range e.Elts {
		key := ""
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if element = pair.Value; fields != nil {
				key = types.ExprString(pair.Key)
			}
		} else if fields != nil && i < fields.NumFields() {
			key = fields.Field(i).Name()
		}
		if v := w.use(element); key != "" {
			setAttribute(object, key, v)
		}
	}
	w.runSuite(t)
	return value{object: object}
}

// runSuite reads the Test methods of a fixture, which libraries such as testify find by reflection.
func (w *walker) runSuite(t types.Type) {
	if named := source.Named(t); named != nil && w.fixtures[named.Obj()] {
		for method := range named.Methods() {
			if helper, ok := w.helpers[method]; ok && source.HasPrefix(method.Name(), "Test") {
				w.enter(closure{helper.Type, helper.Body, helper.Package.Info}, nil)
			}
		}
	}
}

// typeName is "" for any type but one under test that has fields or methods.
func (w *walker) typeName(t types.Type) string {
	named := source.Named(t)
	if named == nil || isHarness(named.Obj().Pkg(), w.tested) || w.standard[named.Obj().Pkg()] || w.fixtures[named.Obj()] {
		return ""
	}
	if _, basic := named.Underlying().(*types.Basic); basic && named.NumMethods() == 0 {
		return ""
	}
	return named.Obj().Pkg().Name() + "." + named.Obj().Name()
}

// newObject returns nil for no name.
func (w *walker) newObject(name string) *suite.Object {
	if name == "" || len(w.objects) == maxObjects {
		return nil
	}
	w.objects = append(w.objects, &suite.Object{Name: name})
	return w.objects[len(w.objects)-1]
}

func setAttribute(o *suite.Object, name string, v value) {
	text := asJSON(v.constant)
	if o == nil || text == nil {
		return
	}
	if o.Attributes == nil {
		o.Attributes = map[string]json.RawMessage{}
	}
	o.Attributes[name] = text
}

// asJSON returns nil for what is no constant, or has no form in JSON.
func asJSON(c constant.Value) (text json.RawMessage) {
	if c == nil {
		return nil
	}
	switch c.Kind() {
	case constant.Bool, constant.Int:
		return json.RawMessage(c.ExactString())
	case constant.Float:
		if x, _ := constant.Float64Val(c); !math.IsInf(x, 0) {
			return strconv.AppendFloat(nil, x, 'g', -1, 64)
		}
	case constant.String:
		runes := []rune(constant.StringVal(c))
		if len(runes) > maxLiteral {
			runes = append(runes[:maxLiteral], '…')
		}
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(string(runes)) // a string always encodes
		return json.RawMessage(strings.TrimSpace(quoted.String()))
	}
	return nil
}
