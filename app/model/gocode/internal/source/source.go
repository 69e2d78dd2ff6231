// Package source reads Go packages with their types, and compiles their tests.
//
// Reading runs only go env and go list, offline, and checks the types in this process. So it starts no compiler, cgo
// or other toolchain, whatever the folder holds.
package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/internal/words"
)

// Limits on what is read, which count the dependencies too.
const (
	maxPackages = 10_000
	maxFileSize = 32 << 20
)

// ErrNoCode means that a folder has no Go files for this system.
var ErrNoCode = errors.New("there is no Go package here")

// A Depth says which packages are read with the bodies of their functions.
type Depth int

// The packages of the folder's own module, or all but the standard library.
const (
	OwnModule Depth = iota
	Dependencies
)

// A Program is the packages in a folder, and all that they and their tests import.
type Program struct {
	Builder
	Dir  string
	Fset *token.FileSet
	// Roots are the packages in the folder, without their tests, by import path. All has the imported before the importer.
	Roots, All []*Package
	// Missing names the imports that are not on this computer. Types that come from them are unknown.
	Missing []string
}

// A Package has Files and Info only if it was read with its bodies.
type Package struct {
	listed
	Types *types.Package
	Info  *types.Info
	Files []*File
	// Internal is a root together with its own test files, and External its package of tests. Either may be nil.
	Internal, External *Package

	imports map[string]*Package
	checked chan struct{}
	// syntax and typing hold the errors. unsure is set where an error in the types may be ours and not the code's.
	syntax, typing []string
	unsure         bool
}

// listed is a package as go list gives it.
type listed struct {
	ImportPath, Name, Dir, ForTest string
	Standard, DepOnly              bool
	GoFiles, CgoFiles, Imports     []string
	TestGoFiles, XTestGoFiles      []string
	ImportMap                      map[string]string
	Module                         *struct {
		Path, Dir, GoVersion string
		Main                 bool
	}
	Error *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,ForTest,Standard,DepOnly,GoFiles,CgoFiles,Imports,TestGoFiles,XTestGoFiles,ImportMap,Module,Error"

// A File is one source file.
type File struct {
	*ast.File
	Path string
	Text []byte
}

// IsTest reports whether only tests are built with the file.
func (f *File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

// Source returns the text of a node of the file.
func (f *File) Source(n ast.Node) string {
	return string(f.Text[n.Pos()-f.FileStart : n.End()-f.FileStart])
}

// Split returns the folder that a path such as ./... names, and whether the folders beneath it are meant too.
func Split(path string) (dir string, recursive bool) {
	if filepath.Base(path) == "..." {
		return filepath.Dir(path), true
	}
	return path, false
}

// Load reads the package in a folder, or with /... after the path all those beneath it. If one of them does not compile,
// the error has the messages of the compiler's type checker.
func Load(ctx context.Context, path string, depth Depth) (*Program, error) {
	dir, recursive := Split(path)
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, errors.New("this is not a folder; name the folder of a Go package")
	}
	t, err := newTool(ctx, dir)
	if err != nil {
		return nil, err
	}
	p := &Program{Builder: Builder{t}, Dir: dir, Fset: token.NewFileSet()}
	if err := p.list(ctx, map[bool]string{false: ".", true: "./..."}[recursive]); err != nil {
		return nil, err
	}
	if err := p.check(ctx, depth); err != nil {
		return nil, err
	}
	return p, p.compileError()
}

func (p *Program) list(ctx context.Context, pattern string) error {
	out, err := p.tool.run(ctx, offline, nil, "list", "-e", "-deps", "-test", "-pgo=off", "-json="+listedFields, pattern)
	if err != nil {
		return err
	}
	byPath := map[string]*Package{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		pkg := &Package{imports: map[string]*Package{}, checked: make(chan struct{})}
		if err := decoder.Decode(&pkg.listed); err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		if pkg.Name == "main" && strings.HasSuffix(pkg.ImportPath, ".test") && pkg.ForTest == "" && byPath[strings.TrimSuffix(pkg.ImportPath, ".test")] != nil {
			continue // the generated main package of a test binary
		}
		// Only earlier packages are imported, so that an import cycle cannot make checking wait for ever.
		for _, path := range pkg.Imports {
			pkg.imports[path] = byPath[path]
		}
		byPath[pkg.ImportPath], p.All = pkg, append(p.All, pkg)
	}
	if len(p.All) > maxPackages {
		return fmt.Errorf("there are %s with the dependencies, and the limit is %s; name a folder further down",
			words.Count(len(p.All), "package"), words.Number(maxPackages))
	}
	for _, pkg := range p.All {
		switch files := len(pkg.GoFiles) + len(pkg.CgoFiles) + len(pkg.TestGoFiles) + len(pkg.XTestGoFiles); {
		case pkg.DepOnly && pkg.Dir == "":
			p.Missing = append(p.Missing, pkg.ImportPath)
		case !pkg.DepOnly && pkg.ForTest == "" && files > 0:
			variant := " [" + pkg.ImportPath + ".test]"
			pkg.Internal, pkg.External = byPath[pkg.ImportPath+variant], byPath[pkg.ImportPath+"_test"+variant]
			p.Roots = append(p.Roots, pkg)
		case !pkg.DepOnly && pkg.Error != nil && !strings.Contains(pkg.Error.Err, " Go files in "):
			return errors.New(strings.TrimPrefix(pkg.Error.Pos+": "+pkg.Error.Err, ": "))
		}
	}
	if len(p.Roots) == 0 {
		return ErrNoCode
	}
	slices.SortFunc(p.Roots, func(a, b *Package) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	return nil
}

// compileError returns the errors of the first package of the module that has any, since those after it may only follow.
func (p *Program) compileError() error {
	const most = 10
	for _, pkg := range p.All {
		if !pkg.own() {
			continue
		}
		messages := pkg.syntax
		if len(messages) == 0 && pkg.Error != nil && pkg.Name != "" {
			messages = []string{strings.TrimPrefix(pkg.Error.Pos+": "+pkg.Error.Err, ": ")}
		}
		if len(messages) == 0 && !pkg.unsure {
			messages = pkg.typing
		}
		if len(messages) > most {
			messages = append(messages[:most], "too many errors")
		}
		if len(messages) > 0 {
			text := strings.ReplaceAll(strings.Join(messages, "\n"), p.Dir+string(filepath.Separator), "."+string(filepath.Separator))
			return fmt.Errorf("%s does not compile:\n%s", pkg.path(), text)
		}
	}
	return nil
}

func (pkg *Package) own() bool { return pkg.Module != nil && pkg.Module.Main }

// path is the import path without the test that a variant of the package is built for.
func (pkg *Package) path() string {
	path, _, _ := strings.Cut(pkg.ImportPath, " [")
	return path
}

// Place returns a position as file:line, with the file's path from the program's folder.
func (p *Program) Place(pos token.Pos) string {
	position := p.Fset.PositionFor(pos, false)
	if relative, err := filepath.Rel(p.Dir, position.Filename); err == nil {
		position.Filename = filepath.ToSlash(relative)
	}
	return fmt.Sprintf("%s:%d", position.Filename, position.Line)
}

// FuncName returns the name of a function without its package, as in Parse or Stack.Push.
func FuncName(f *types.Func) string {
	if receiver := f.Signature().Recv(); receiver != nil {
		if named := Named(receiver.Type()); named != nil {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return f.Name()
}

// Named returns the declared type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}
