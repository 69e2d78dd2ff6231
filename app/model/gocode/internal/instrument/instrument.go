// Package instrument rewrites Go packages, in memory, so that they tell package probe which branches they take and how
// near they come to the others. The rewritten code also holds all its mutants, each behind a switch, so one build serves
// them all. Every line keeps its number.
package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
)

const (
	// probeFolder is where the overlay puts package probe in the user's module.
	probeFolder = "eventour_probe"
	// alias is the name that instrumented files give package probe.
	alias = "_eventour"
)

// Code is the instrumented form of a program's roots.
type Code struct {
	Program *source.Program
	Overlay source.Overlay
	// ProbePath is the import path of package probe.
	ProbePath string
	Funcs     []*Func
	Points    []Point

	byObject map[*types.Func]*Func
	flow     flow
}

// A Func is a function or method, together with the function literals in it.
type Func struct {
	source.Func
	Object *types.Func
	// Start is the point that each call passes first.
	Start    int
	Branches []Branch
	Mutants  []Mutant
	Calls    []Call
	// Comparisons are the points that compare numbers by size.
	Comparisons []int
}

// Name returns the function's name without its package, as in Stack.Push.
func (f *Func) Name() string { return source.FuncName(f.Object) }

// A Point is a place that reports to the probe.
type Point struct {
	Pos  token.Pos
	Text string
	// Condition is true for an operand of && or ||, or any other boolean that decides something.
	Condition bool
	// cause is what a flag was computed from, if that is known.
	cause *formula
}

// A Branch is an outcome of a condition, or the start of a function, of a loop's body or of a clause.
type Branch struct {
	Point   int
	Outcome bool
}

// A Mutant is the code with one fault.
type Mutant struct {
	ID    probe.Mutant
	Point int
	// Kind is one of a few words, and Description says where the fault is and what.
	Kind, Description string
}

// A Call is a static call of an instrumented function. Point counts how often its statement starts.
type Call struct {
	Callee *types.Func
	Point  int
}

// Instrument rewrites the functions of the program's roots, but those in files for cgo. The recorded ones also log their
// arguments.
func Instrument(program *source.Program, recorded func(*types.Func) bool) *Code {
	module := program.Roots[0].Module
	c := &Code{Program: program, Overlay: source.Overlay{}, ProbePath: module.Path + "/" + probeFolder, byObject: map[*types.Func]*Func{}}
	r := &rewriter{Code: c, recorded: recorded, formulas: map[ast.Expr]*formula{}, pointAt: map[ast.Node]int{},
		definitions: map[types.Object]ast.Expr{}, flags: map[int]types.Object{}}
	for _, pkg := range program.Roots {
		for _, f := range pkg.Funcs() {
			if object, ok := pkg.Info.Defs[f.Name].(*types.Func); ok && f.Body != nil && !slices.Contains(pkg.CgoFiles, filepath.Base(f.File.Path)) {
				c.byObject[object] = &Func{Func: f, Object: object}
				c.Funcs = append(c.Funcs, c.byObject[object])
			}
		}
	}
	for i, f := range c.Funcs {
		if r.function(f); i+1 == len(c.Funcs) || c.Funcs[i+1].File != f.File {
			c.Overlay[f.File.Path], r.edits = c.apply(f.Func, r.edits), nil
		}
	}
	r.findCauses()
	c.flow = r.buildFlow()
	c.addProbe(filepath.Join(module.Dir, probeFolder))
	return c
}

// Func returns the instrumented form of a function, or nil.
func (c *Code) Func(object *types.Func) *Func { return c.byObject[object.Origin()] }

// Describe puts a branch into words, as in "date.go:12: day > 31 is true".
func (c *Code) Describe(b Branch) string {
	return c.Program.Place(c.Points[b.Point].Pos) + ": " + c.Label(b)
}

// Label is Describe without the place.
func (c *Code) Label(b Branch) string {
	if p := c.Points[b.Point]; p.Condition {
		return fmt.Sprintf("%s is %t", p.Text, b.Outcome)
	}
	return c.Points[b.Point].Text
}

func (c *Code) addProbe(dir string) {
	// The constraint sets the language version, whatever the module's is.
	const header = "//go:build go1.22\n\n"
	files, _ := fs.Glob(probe.Source, "*") // they are embedded
	for _, name := range files {
		text, _ := probe.Source.ReadFile(name)
		c.Overlay[filepath.Join(dir, name)] = append([]byte(header), text...)
	}
	c.Overlay[filepath.Join(dir, "start.go")] = fmt.Appendf(nil, "package probe\n\nfunc init() { Start(%d) }\n", len(c.Points))
}

// An edit replaces so many bytes at a position. Those at one position apply in the order in which they were made.
type edit struct {
	at     token.Pos
	remove int
	text   string
}

// apply returns the text of f's file with the edits.
func (c *Code) apply(f source.Func, edits []edit) []byte {
	const generics = "go1.21"
	file := f.File
	edits = append(edits, edit{at: file.Name.End(), text: fmt.Sprintf("; import %s %q", alias, c.ProbePath)})
	var out []byte
	done := 0
	// The probe's functions are generic, so a file of an older module gets the oldest language that infers their types.
	// The file's own constraint has done its work in go list.
	if version.Compare("go"+f.Package.Module.GoVersion, generics) < 0 {
		language := slices.MaxFunc([]string{generics, file.GoVersion}, version.Compare)
		out = fmt.Appendf(out, "//go:build %s\n\n//line %s:1\n", language, file.Path)
		done = len(file.Text) - len(strings.TrimPrefix(string(file.Text), "\ufeff"))
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if comment.Pos() < file.Package && strings.HasPrefix(comment.Text, "//go:build") {
					edits = append(edits, edit{comment.Pos(), len("//go:build"), "//"})
				}
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.at, b.at) })
	for _, e := range edits {
		offset := int(e.at - file.FileStart)
		out = append(append(out, file.Text[done:max(done, offset)]...), e.text...)
		done = max(done, offset+e.remove)
	}
	return append(out, file.Text[done:]...)
}
