package source

import (
	"go/ast"
	"go/doc"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Test is what go test runs by a name: a test, a fuzz test on its seeds, or an example with an output.
type Test struct {
	Name string
	// Funcs has two functions where the package and its package of tests both have one of the name.
	Funcs []Func
}

// A Func is the declaration of a function, and where it is.
type Func struct {
	*ast.FuncDecl
	File    *File
	Package *Package
}

// Funcs returns the functions and methods that the package declares, in the order of its files.
func (pkg *Package) Funcs() (funcs []Func) {
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				funcs = append(funcs, Func{f, file, pkg})
			}
		}
	}
	return funcs
}

// Tests returns those of a root.
func (pkg *Package) Tests() (tests []Test) {
	positions := map[string]int{}
	for _, variant := range []*Package{pkg.Internal, pkg.External} {
		if variant == nil {
			continue
		}
		examples := variant.checkedExamples()
		for _, f := range variant.Funcs() {
			name := f.Name.Name
			if !f.File.IsTest() || f.Recv != nil || f.Body == nil || !isTest(f) && !slices.Contains(examples, name) {
				continue
			}
			if _, ok := positions[name]; !ok {
				positions[name], tests = len(tests), append(tests, Test{Name: name})
			}
			tests[positions[name]].Funcs = append(tests[positions[name]].Funcs, f)
		}
	}
	return tests
}

func (pkg *Package) checkedExamples() (names []string) {
	for _, file := range pkg.Files {
		if !file.IsTest() {
			continue
		}
		for _, example := range doc.Examples(file.File) {
			if example.Output != "" || example.EmptyOutput {
				names = append(names, "Example"+example.Name)
			}
		}
	}
	return names
}

func isTest(f Func) bool {
	if f.Name.Name == "TestMain" && strings.HasSuffix(strings.TrimRight(f.File.Source(f.Type.Params), " )"), "M") {
		return false
	}
	return HasPrefix(f.Name.Name, "Test") || HasPrefix(f.Name.Name, "Fuzz")
}

// HasPrefix reports whether a name starts with a word, by the rule of go test: TestX does, and Testify does not.
func HasPrefix(name, word string) bool {
	rest, ok := strings.CutPrefix(name, word)
	next, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(next)
}
