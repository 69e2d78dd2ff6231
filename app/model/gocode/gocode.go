// Package gocode makes the tests of Go packages a [model.Model]. A test's steps are the calls that it makes, and its
// objects the values that it builds, after Chen and others, "Test Case Prioritization for Object-Oriented Software".
// Opening a folder runs none of its code.
package gocode

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/imported"
	"eventour/prioritize/suite"
)

// A Model is the tests of the Go packages in a folder. It is [model.Runnable] and [model.Mutable].
type Model struct {
	imported.Model
	// Dir is the folder, as it was named.
	Dir string
	// Warnings say what could not be read.
	Warnings []string

	path     string
	builder  source.Builder
	packages []testedPackage
	// tests finds a test by its data, which stays with it in every file that a suite is saved to.
	tests map[string]testName
}

type testedPackage struct {
	importPath, dir string
	hasCode         bool
}

type testName struct {
	// pkg is a position in Model.packages.
	pkg  int
	name string
}

// Kind implements [model.Model].
func (*Model) Kind() model.Kind { return model.Code }

// Holds reports whether path is meant as Go code: it ends in /..., or is a folder with a .go file or a go.mod.
func Holds(path string) bool {
	dir, recursive := source.Split(path)
	entries, _ := os.ReadDir(dir) // whatever else it is, its own reader says what is wrong
	return recursive || slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return !e.IsDir() && (strings.HasSuffix(e.Name(), ".go") || e.Name() == "go.mod")
	})
}

// Beneath returns the path that names a folder's package together with those beneath it.
func Beneath(path string) string {
	dir, _ := source.Split(path)
	return filepath.Join(dir, "...")
}

// Open reads the tests of the package in a folder, or with /... after the path those of all packages beneath it.
// Errors start with the path.
func Open(ctx context.Context, path string) (*Model, error) {
	m, err := open(ctx, path)
	if _, recursive := source.Split(path); !recursive && (errors.Is(err, source.ErrNoCode) || errors.Is(err, errNoTests)) {
		err = fmt.Errorf("%w; for the packages beneath it, write %s/...", err, strings.TrimRight(path, `/\`))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

var errNoTests = errors.New("there are no Go tests here")

func open(ctx context.Context, path string) (*Model, error) {
	program, err := source.Load(ctx, path, source.OwnModule)
	if err != nil {
		return nil, err
	}
	s := &suite.Suite{Model: filepath.Base(program.Dir)}
	m := &Model{Model: imported.Model{Suite: s}, path: path, builder: program.Builder, tests: map[string]testName{}}
	m.Dir, _ = source.Split(path)
	r := newReader(program, s)
	var cut []string
	tested := 0
	for i, pkg := range program.Roots {
		m.packages = append(m.packages, testedPackage{pkg.ImportPath, pkg.Dir, len(pkg.GoFiles)+len(pkg.CgoFiles) > 0})
		prefix := ""
		if relative, err := filepath.Rel(program.Dir, pkg.Dir); err == nil && relative != "." {
			prefix = filepath.ToSlash(relative) + "."
		}
		tests := pkg.Tests()
		tested += min(1, len(tests))
		for _, t := range tests {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			test, whole := r.read(t)
			test.ID, test.Title, test.Data = prefix+t.Name, filepath.Base(t.Funcs[0].File.Path), pkg.ImportPath+"."+t.Name
			if m.tests[test.Data], s.Tests = (testName{i, t.Name}), append(s.Tests, test); !whole {
				cut = append(cut, test.ID)
			}
		}
	}
	if len(s.Tests) == 0 {
		return nil, errNoTests
	}
	s.Guarantee = fmt.Sprintf("%s of %s, with %s.", words.Count(len(s.Tests), "test"), words.Count(tested, "Go package"), words.Count(s.Length(), "call"))
	if len(program.Missing) > 0 {
		m.Warnings = append(m.Warnings, "these imports are not on this computer, so calls into them were not read; go mod download fetches them: "+words.List(program.Missing, 5))
	}
	if len(cut) > 0 {
		m.Warnings = append(m.Warnings, "these tests are so long that only their start counts for the order: "+words.List(cut, 5))
	}
	return m, nil
}
