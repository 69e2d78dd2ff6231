package gocode

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"eventour/app/model/gocode/internal/source"
	"eventour/prioritize/suite"
)

// A reader turns test functions into the tests of one suite.
type reader struct {
	suite *suite.Suite
	steps map[[2]string]int32
	// helpers are the functions that are read as part of the tests that use them, and tables the initial values of the
	// variables that test files declare.
	helpers map[*types.Func]source.Func
	tables  map[*types.Var]table
	// fixtures are the types that test files declare.
	fixtures map[*types.TypeName]bool
	standard map[*types.Package]bool
}

type table struct {
	value ast.Expr
	info  *types.Info
}

func newReader(program *source.Program, s *suite.Suite) *reader {
	r := &reader{suite: s, steps: map[[2]string]int32{}, helpers: map[*types.Func]source.Func{}, tables: map[*types.Var]table{},
		fixtures: map[*types.TypeName]bool{}, standard: map[*types.Package]bool{}}
	for _, pkg := range program.All {
		r.standard[pkg.Types] = pkg.Standard
		for _, f := range pkg.Funcs() {
			if object, ok := pkg.Info.Defs[f.Name].(*types.Func); ok && f.Body != nil && (f.File.IsTest() || takesTest(object)) {
				r.helpers[object] = f
			}
		}
		for _, file := range pkg.Files {
			if file.IsTest() {
				r.declare(file, pkg.Info)
			}
		}
	}
	return r
}

func (r *reader) declare(file *source.File, info *types.Info) {
	for node := range ast.Preorder(file.File) {
		switch spec := node.(type) {
		case *ast.TypeSpec:
			if name, ok := info.Defs[spec.Name].(*types.TypeName); ok {
				r.fixtures[name] = true
			}
		case *ast.ValueSpec:
			for i, name := range spec.Names {
				if v, ok := info.Defs[name].(*types.Var); ok && v.Parent() == v.Pkg().Scope() && len(spec.Values) > 0 {
					r.tables[v] = table{spec.Values[min(i, len(spec.Values)-1)], info}
				}
			}
		}
	}
}

// takesTest reports whether a function has a parameter such as *testing.T.
func takesTest(f *types.Func) bool {
	for param := range f.Signature().Params().Variables() {
		if named := source.Named(param.Type()); named != nil && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "testing" {
			return true
		}
	}
	return false
}

// harnesses are the packages that judge or drive tests, and so say nothing of what a test tries.
var harnesses = []string{"testing", "github.com/stretchr/testify", "github.com/google/go-cmp", "gotest.tools", "github.com/onsi",
	"github.com/frankban/quicktest", "github.com/go-quicktest", "github.com/matryer/is", "github.com/alecthomas/assert", "gopkg.in/check.v1",
	"pgregory.net/rapid", "go.uber.org/mock", "go.uber.org/goleak"}

// isHarness is false for such a package while its own tests are read.
func isHarness(pkg *types.Package, tested string) bool {
	within := func(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	return pkg == nil || slices.ContainsFunc(harnesses, func(root string) bool { return within(pkg.Path(), root) && !within(tested, root) })
}

// read returns a test with its steps and objects, and whether they are all of them.
func (r *reader) read(t source.Test) (test suite.Test, whole bool) {
	w := &walker{reader: r, tested: strings.TrimSuffix(t.Funcs[0].Package.Types.Path(), "_test"),
		values: map[types.Object]value{}, active: map[ast.Node]bool{}}
	for _, f := range t.Funcs {
		w.enter(closure{f.Type, f.Body, f.Package.Info}, nil)
	}
	// Calls of the standard library count only in a test that makes no others, such as one that starts a program.
	calls := w.calls
	if len(calls) == 0 {
		calls = w.standardCalls
	}
	if len(calls) == 0 {
		calls = []suite.Step{{ID: t.Name, Name: t.Name}}
	}
	for _, call := range calls {
		key := [2]string{call.ID, call.Data}
		if _, ok := r.steps[key]; !ok {
			r.steps[key], r.suite.Steps = int32(len(r.suite.Steps)), append(r.suite.Steps, call)
		}
		test.Steps = append(test.Steps, r.steps[key])
	}
	for _, o := range w.objects {
		test.Objects = append(test.Objects, *o)
	}
	return test, !w.spent()
}
