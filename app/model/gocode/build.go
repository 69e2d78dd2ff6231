package gocode

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/cover"

	"eventour/app/internal/child"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// builds is how many go commands run at once. Each uses every core but while it links.
const builds = 3

// An executable is a test binary for each package, in a folder of its own.
type executable struct {
	model    *Model
	options  model.BuildOptions
	folder   string
	binaries map[int]testbin.Binary
	profiles atomic.Int64

	mu       sync.Mutex
	coverage map[string][]string
}

// Build implements [model.Runnable]. It compiles each package that s has a test of, once.
func (m *Model) Build(ctx context.Context, s *suite.Suite, o model.BuildOptions, progress task.Progress) (model.Executable, error) {
	packages, err := m.packagesOf(s)
	if err != nil {
		return nil, err
	}
	var flags, covered []string
	if o.Cover {
		for _, pkg := range m.packages {
			if pkg.hasCode {
				covered = append(covered, pkg.importPath)
			}
		}
		flags = []string{"-cover", "-coverpkg=" + strings.Join(covered, ",")}
	}
	folder, err := os.MkdirTemp("", "eventour-tests-")
	if err != nil {
		return nil, err
	}
	e := &executable{model: m, options: o, folder: folder, binaries: map[int]testbin.Binary{}, coverage: map[string][]string{}}
	for _, i := range packages {
		e.binaries[i] = testbin.Binary{Path: testbin.PathIn(folder, i), Dir: m.packages[i].dir}
	}
	err = testbin.InParallel(ctx, len(packages), builds, progress.Begin("Building the tests"), func(ctx context.Context, n int) error {
		binary := e.binaries[packages[n]]
		return m.builder.Build(ctx, binary.Dir, binary.Path, nil, flags...)
	})
	if err != nil {
		e.Close()
		return nil, fmt.Errorf("the tests cannot be built:\n%w", err)
	}
	return e, nil
}

// packagesOf returns the positions of the packages that have the tests of s.
func (m *Model) packagesOf(s *suite.Suite) (packages []int, err error) {
	var unknown []string
	for _, t := range s.Tests {
		if found, ok := m.tests[t.Data]; ok {
			packages = append(packages, found.pkg)
		} else {
			unknown = append(unknown, t.ID)
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("%s does not have these tests: %s", m.Name(), words.List(unknown, 5))
	}
	slices.Sort(packages)
	return slices.Compact(packages), nil
}

func (e *executable) Run(ctx context.Context, t suite.Test) (suite.Result, error) {
	test := e.model.tests[t.Data]
	o := testbin.Options{Timeout: e.options.Timeout}
	if e.options.Log != nil {
		o.Log = child.SharedLog(&e.mu, e.options.Log)
	}
	if !e.options.Cover {
		return e.binaries[test.pkg].Run(ctx, test.name, o)
	}
	profile := filepath.Join(e.folder, fmt.Sprint(e.profiles.Add(1), ".cover"))
	o.Flags = []string{"-test.coverprofile=" + profile}
	result, err := e.binaries[test.pkg].Run(ctx, test.name, o)
	blocks := coveredBlocks(profile)
	_ = os.Remove(profile) // Close tries again
	e.mu.Lock()
	defer e.mu.Unlock()
	e.coverage[t.ID] = blocks
	return result, err
}

// coveredBlocks names the blocks of statements that a profile has as run. A test that panics leaves none.
func coveredBlocks(path string) (blocks []string) {
	profiles, _ := cover.ParseProfiles(path)
	for _, file := range profiles {
		for _, b := range file.Blocks {
			if b.Count > 0 {
				blocks = append(blocks, fmt.Sprintf("%s:%d.%d", strings.ReplaceAll(file.FileName, " ", "_"), b.StartLine, b.StartCol))
			}
		}
	}
	return blocks
}

func (e *executable) Covered(t suite.Test) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.coverage[t.ID]
}

func (e *executable) Close() { _ = os.RemoveAll(e.folder) }
