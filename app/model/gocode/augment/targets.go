package augment

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"eventour/app/internal/subset"
	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/reach"
	"eventour/app/model/gocode/internal/search"
	"eventour/app/model/gocode/internal/source"
	"eventour/prioritize/suite"
	"eventour/xmachine/bayes"
)

// maxCallers bounds the callers that are tried for a function which cannot be called itself.
const maxCallers = 20

// A target is a new or changed function.
type target struct {
	// Func is nil for one that cannot be instrumented.
	*instrument.Func
	object *types.Func
	why    string
	// entry is nil, or has no table, if the target is skipped.
	entry   *entry
	skipped string

	evidence    bayes.Evidence
	probability float64
	// mutants counts those that are scored. survivors pass the existing tests, and left the new ones too.
	mutants         int
	survivors, left []instrument.Mutant
}

// An entry is a function that gets a table of tests, for itself or for the targets that it calls.
type entry struct {
	*search.Entry
	old     *search.Entry
	targets []*target
	outcome *search.Outcome
	table   *table
}

func (e *entry) skip(reason string) {
	e.table = nil
	for _, t := range e.targets {
		t.skipped = reason
	}
}

// findTargets also chooses the entries, and instruments both versions.
func (a *augmenter) findTargets() error {
	pkg, before, now := a.now.program.Roots[0], digestOf(a.old.program), digestOf(a.now.program)
	a.Allow = slices.Clone(a.Allow)
	for i, name := range a.Allow {
		a.Allow[i] = strings.NewReplacer("(", "", ")", "", "*", "").Replace(name)
		if _, ok := now.funcs[a.Allow[i]]; !ok {
			return fmt.Errorf("%s has no function %q to allow; name a function as Parse, and a method as Stack.Push", pkg.ImportPath, name)
		}
	}
	callers := callersIn(pkg)
	for _, f := range pkg.Funcs() {
		object, ok := pkg.Info.Defs[f.Name].(*types.Func)
		if !ok || ast.IsGenerated(f.File.File) {
			continue
		}
		t := &target{object: object, why: change(f, object, before, now)}
		switch {
		case t.why == "":
			continue
		case f.Body == nil:
			t.skipped = "it is not written in Go"
		case slices.Contains(pkg.CgoFiles, filepath.Base(f.File.Path)):
			t.skipped = "its file uses cgo"
		default:
			a.enter(t, callers)
		}
		a.targets = append(a.targets, t)
	}
	a.now.code = instrument.Instrument(a.now.program, func(f *types.Func) bool {
		return slices.ContainsFunc(a.entries, func(e *entry) bool { return e.Func == f || e.Constructor == f })
	})
	if a.old.program != nil {
		a.old.code = instrument.Instrument(a.old.program, nil)
	}
	for _, t := range a.targets {
		t.Func = a.now.code.Func(t.object)
	}
	return nil
}

func callersIn(pkg *source.Package) map[*types.Func][]*types.Func {
	callers := map[*types.Func][]*types.Func{}
	for _, f := range pkg.Funcs() {
		caller, ok := pkg.Info.Defs[f.Name].(*types.Func)
		for node := range ast.Preorder(f.FuncDecl) {
			if call, isCall := node.(*ast.CallExpr); ok && isCall && typeutil.StaticCallee(pkg.Info, call) != nil {
				callee := typeutil.StaticCallee(pkg.Info, call).Origin()
				callers[callee] = append(callers[callee], caller)
			}
		}
	}
	return callers
}

// enter finds the function that a target is tested by: itself, or else its nearest caller that can be.
func (a *augmenter) enter(t *target, callers map[*types.Func][]*types.Func) {
	var refusal error
	for i, funcs := 0, []*types.Func{t.object}; i < min(len(funcs), maxCallers); i++ {
		e, err := a.entryOf(funcs[i])
		if err == nil {
			t.entry, e.targets = e, append(e.targets, t)
			return
		}
		refusal = cmp.Or(refusal, err)
		for _, caller := range callers[funcs[i]] {
			if !slices.Contains(funcs, caller) {
				funcs = append(funcs, caller)
			}
		}
	}
	t.skipped = refusal.Error()
}

func (a *augmenter) entryOf(f *types.Func) (*entry, error) {
	if i := slices.IndexFunc(a.entries, func(e *entry) bool { return e.Func == f }); i >= 0 {
		return a.entries[i], nil
	}
	usable := a.usableIn(a.now)
	made, err := search.NewEntry(f, usable)
	if err != nil {
		return nil, err
	}
	if !usable(f) {
		return nil, fmt.Errorf("%v; --allow %s calls it all the same", a.now.effects.Judge(f), source.FuncName(f))
	}
	e := &entry{Entry: made}
	if a.old.program != nil {
		e.old = made.ForOld(a.old.program.Roots[0].Types, a.usableIn(a.old))
	}
	a.entries = append(a.entries, e)
	return e, nil
}

// usableIn returns the test of whether some functions may be called together.
func (a *augmenter) usableIn(v version) func(...*types.Func) bool {
	return func(funcs ...*types.Func) bool {
		funcs = slices.DeleteFunc(slices.Clone(funcs), func(f *types.Func) bool { return slices.Contains(a.Allow, source.FuncName(f)) })
		return v.effects.Judge(funcs...).Effect == reach.None
	}
}

// orderTargets puts the new functions first, and then those likeliest to be at fault, by the existing tests' results and
// the weighted call graph. The entries follow their first targets.
func (a *augmenter) orderTargets() {
	code := a.now.code
	number := map[*types.Func]int32{}
	for i, f := range code.Funcs {
		number[f.Object] = int32(i)
	}
	graph := bayes.CallGraph{}
	for _, trace := range a.traces {
		explained := make([]int, len(code.Funcs))
		for caller, f := range code.Funcs {
			for _, call := range f.Calls {
				if n := int(min(trace.Counts[call.Point], trace.Counts[code.Func(call.Callee).Start])); n > 0 {
					graph[[2]int32{int32(caller), number[call.Callee]}] += n
					explained[number[call.Callee]] += n
				}
			}
		}
		for callee, f := range code.Funcs {
			if n := int(trace.Counts[f.Start]) - explained[callee]; n > 0 {
				graph[[2]int32{bayes.Start, int32(callee)}] += n
			}
		}
	}
	priors := graph.Priors(len(code.Funcs))
	evidence := make([]bayes.Evidence, len(a.targets))
	for i, t := range a.targets {
		e := &evidence[i]
		if e.New = t.why == whyNew; t.Func == nil {
			continue
		}
		e.Prior = priors[number[t.object]]
		for _, trace := range a.traces {
			if status := trace.Result.Status; trace.Counts[t.Start] > 0 && status == suite.Passed {
				e.Passed++
			} else if trace.Counts[t.Start] > 0 && status != suite.Skipped {
				e.Failed++
			}
		}
	}
	order, probabilities := bayes.Order(evidence)
	for i, t := range a.targets {
		t.evidence, t.probability = evidence[i], probabilities[i]
	}
	a.targets, a.entries = subset.Pick(a.targets, order), nil
	for _, t := range a.targets {
		if t.entry != nil && !slices.Contains(a.entries, t.entry) {
			a.entries = append(a.entries, t.entry)
		}
	}
}
