// Package reach finds out, without running anything, whether a function can reach files, the network or other processes.
//
// It is a rapid type analysis on the syntax. A function reaches every function and variable that it names, called or
// not. It also reaches the methods that a type in that code shares by name with an interface in that code. It errs
// towards finding an effect. It is a guard against accidents, not against code that is written to deceive it.
package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"eventour/app/model/gocode/internal/source"
)

// An Effect is the worst that a function can do.
type Effect int

// An Unrepeatable function reads the clock, chance or the environment. One that reaches Outside can use files, the
// network or other processes, or code that cannot be read.
const (
	None Effect = iota
	Unrepeatable
	Outside
)

// A Finding is an effect, and the name of what has it. Through is the function that the judged one gets there by, or "".
type Finding struct {
	Effect        Effect
	Name, Through string
}

func (f Finding) String() string {
	text := "it can reach files, the network or other processes, by " + f.Name
	if f.Effect == Unrepeatable {
		text = "its result can depend on the clock, chance or the environment, by " + f.Name
	}
	if f.Through != "" {
		text += " through " + f.Through
	}
	return text
}

// A Graph says what each function and variable outside the standard library names.
type Graph struct {
	nodes    map[types.Object]*node
	users    map[types.Object][]types.Object
	standard map[*types.Package]bool
}

type node struct {
	uses  []types.Object
	types []types.Type
	// opaque names something whose code cannot be read.
	opaque string
	// initial is true for what runs when its package is loaded.
	initial bool
}

// NewGraph needs a program that was read with [source.Dependencies].
func NewGraph(program *source.Program) *Graph {
	g := &Graph{nodes: map[types.Object]*node{}, users: map[types.Object][]types.Object{}, standard: map[*types.Package]bool{}}
	for _, pkg := range program.All {
		if g.standard[pkg.Types] = pkg.Standard; pkg.ForTest != "" {
			continue
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				g.declare(pkg.Info, decl)
			}
		}
	}
	return g
}

func (g *Graph) declare(info *types.Info, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		n := g.add(info, decl.Name, decl)
		if n.initial = decl.Recv == nil && decl.Name.Name == "init"; decl.Body == nil {
			n.opaque = decl.Name.Name + ", which is not written in Go"
		}
	case *ast.GenDecl:
		for i := 0; decl.Tok == token.VAR && i < len(decl.Specs); i++ {
			spec := decl.Specs[i].(*ast.ValueSpec)
			for _, name := range spec.Names {
				g.add(info, name, spec).initial = true
			}
		}
	}
}

func (g *Graph) add(info *types.Info, name *ast.Ident, syntax ast.Node) *node {
	n, owner := &node{}, info.Defs[name]
	seen := map[types.Type]bool{nil: true}
	for child := range ast.Preorder(syntax) {
		e, ok := child.(ast.Expr)
		if !ok {
			continue
		}
		if t := info.TypeOf(e); !seen[t] {
			seen[t], n.types = true, append(n.types, t)
		}
		switch e := e.(type) {
		case *ast.SelectorExpr:
			if info.Uses[e.Sel] == nil {
				n.opaque = types.ExprString(e) + ", whose code cannot be read"
			}
		case *ast.Ident:
			if used := global(info.Uses[e]); used != nil {
				n.uses, g.users[used] = append(n.uses, used), append(g.users[used], owner)
			}
		}
	}
	g.nodes[owner] = n
	return n
}

// global returns the declaration of a function or of a package's variable, and nil for any other object.
func global(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		if object.Pkg() != nil {
			return object.Origin()
		}
	case *types.Var:
		if object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
			return object
		}
	}
	return nil
}

// Judge returns the worst effect that a call of the functions can have, when it is given only plain data.
func (g *Graph) Judge(funcs ...*types.Func) Finding {
	s := &search{Graph: g, through: map[types.Object]string{}, seenTypes: map[types.Type]bool{}, invoked: map[string]bool{}, waiting: map[string][]*types.Func{}}
	for _, name := range implicit {
		s.invoked[name] = true
	}
	for _, f := range funcs {
		s.reach(f)
	}
	for roots := len(s.queue); len(s.queue) > 0 && s.found.Effect < Outside; roots-- {
		object := s.queue[0]
		s.queue, s.current, s.atRoot = s.queue[1:], object, roots > 0
		s.visit(object)
	}
	return s.found
}

type search struct {
	*Graph
	queue []types.Object
	// through holds each object that was reached, with the first step on the way to it.
	through map[types.Object]string
	current types.Object
	atRoot  bool
	found   Finding

	seenTypes map[types.Type]bool
	// invoked has the names of the interfaces' methods, and waiting the methods whose names it does not have yet.
	invoked map[string]bool
	waiting map[string][]*types.Func
}

func (s *search) reach(object types.Object) {
	if _, seen := s.through[object]; seen || object == nil {
		return
	}
	s.through[object], s.queue = s.through[s.current], append(s.queue, object)
	if s.atRoot && !s.standard[object.Pkg()] {
		s.through[object] = shortName(object)
	}
}

func shortName(object types.Object) string {
	if f, ok := object.(*types.Func); ok {
		return source.FuncName(f)
	}
	return object.Name()
}

func (s *search) note(effect Effect, name string) {
	if effect > s.found.Effect {
		s.found = Finding{effect, name, s.through[s.current]}
	}
}

func (s *search) visit(object types.Object) {
	if f, ok := object.(*types.Func); ok && f.Signature().Recv() != nil && types.IsInterface(f.Signature().Recv().Type()) {
		s.invoke(f.Name())
	}
	if s.standard[object.Pkg()] {
		s.note(judgeStandard(object), object.Pkg().Name()+"."+shortName(object))
		return
	}
	n := s.nodes[object]
	if n == nil { // an interface's method
		return
	}
	if n.opaque != "" {
		s.note(Outside, n.opaque)
	}
	for _, used := range n.uses {
		s.reach(used)
	}
	for _, t := range n.types {
		s.visitType(t)
	}
	if _, variable := object.(*types.Var); variable && s.holdsBehaviour(object.Type(), map[types.Type]bool{}) {
		s.reachInitialisers(object)
	}
}

// reachInitialisers adds whatever may put a function or an open file into a variable while the packages are loaded.
func (s *search) reachInitialisers(variable types.Object) {
	seen := map[types.Object]bool{variable: true}
	for queue := []types.Object{variable}; len(queue) > 0; queue = queue[1:] {
		if s.nodes[queue[0]].initial {
			s.reach(queue[0])
		}
		for _, user := range s.users[queue[0]] {
			if !seen[user] {
				seen[user], queue = true, append(queue, user)
			}
		}
	}
}

// holdsBehaviour reports whether a value of a type can be more than data. An error counts as data.
func (g *Graph) holdsBehaviour(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || isError(t) {
		return false
	}
	seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok && g.standard[named.Obj().Pkg()] && !isContained(named.Obj().Pkg().Path()) {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return g.holdsBehaviour(f.Type(), seen) })
	case *types.Map:
		return g.holdsBehaviour(t.Key(), seen) || g.holdsBehaviour(t.Elem(), seen)
	case *types.Chan:
	case interface{ Elem() types.Type }:
		return g.holdsBehaviour(t.Elem(), seen)
	}
	return true
}

func (s *search) invoke(name string) {
	s.invoked[name] = true
	for _, method := range s.waiting[name] {
		s.reach(global(method))
	}
	delete(s.waiting, name)
}

func (s *search) visitType(t types.Type) {
	if t = types.Unalias(t); s.seenTypes[t] {
		return
	}
	s.seenTypes[t] = true
	switch t := t.(type) {
	case *types.Named:
		for method := range t.Origin().Methods() {
			if s.waiting[method.Name()] = append(s.waiting[method.Name()], method); s.invoked[method.Name()] {
				s.invoke(method.Name())
			}
		}
		for argument := range t.TypeArgs().Types() {
			s.visitType(argument)
		}
		s.visitType(t.Origin().Underlying())
	case *types.Interface:
		for method := range t.Methods() {
			s.invoke(method.Name())
		}
	case *types.TypeParam:
		s.visitType(t.Constraint())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || !s.standard[field.Pkg()] {
				s.visitType(field.Type())
			}
		}
	case *types.Signature:
		s.visitType(t.Params())
		s.visitType(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			s.visitType(v.Type())
		}
	case *types.Map:
		s.visitType(t.Key())
		s.visitType(t.Elem())
	case interface{ Elem() types.Type }:
		s.visitType(t.Elem())
	}
}
