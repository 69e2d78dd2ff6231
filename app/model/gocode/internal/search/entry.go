package search

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
)

// Bounds on the calls that bring a receiver into a state.
const (
	maxSetupCalls   = 5
	maxSetupMethods = 8
	maxSetupGenes   = 40
)

// An Entry is a function that the search can call, with the way to its receiver.
type Entry struct {
	Func *types.Func
	// Receiver is nil for a plain function. It is made by Constructor, or else is a literal. Setup are the methods that
	// may then be called on it.
	Receiver    *types.Named
	Constructor *types.Func
	Setup       []*types.Func
}

// NewEntry says why if the function cannot be called with invented values. It uses only the constructors and methods
// that are usable together with those chosen before them.
func NewEntry(f *types.Func, usable func(...*types.Func) bool) (*Entry, error) {
	e, p := &Entry{Func: f}, shaper{pkg: f.Pkg(), hints: &hints{}}
	signature := f.Signature()
	switch {
	case f.Name() == "_" || signature.Recv() == nil && (f.Name() == "init" || f.Name() == "main" && f.Pkg().Name() == "main"):
		return nil, errors.New("a test cannot call it")
	case signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0:
		return nil, errors.New("it is generic")
	}
	if _, err := p.params(f); err != nil || signature.Recv() == nil {
		return e, err
	}
	e.Receiver = source.Named(signature.Recv().Type())
	literal, err := p.receiver(e.Receiver)
	// A literal can set hidden fields to what the type's own functions never would, so a constructor is better.
	if e.Constructor = p.constructor(e, usable); e.Constructor == nil && err != nil {
		return nil, fmt.Errorf("its receiver %w", err)
	}
	if e.Constructor == nil && !literal.partial {
		return e, nil
	}
	p.depth++
	for method := range e.Receiver.Methods() {
		_, mutates := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
		params, err := p.params(method)
		if mutates && (method.Exported() || !e.Receiver.Obj().Exported()) && err == nil && params.width <= maxSetupGenes && usable(append(e.Funcs(), method)...) {
			if e.Setup = append(e.Setup, method); len(e.Setup) == maxSetupMethods {
				break
			}
		}
	}
	return e, nil
}

// Funcs returns all that the entry calls.
func (e *Entry) Funcs() []*types.Func {
	funcs := []*types.Func{e.Func}
	if e.Constructor != nil {
		funcs = append(funcs, e.Constructor)
	}
	return append(funcs, e.Setup...)
}

func (p shaper) params(f *types.Func) (*shape, error) {
	s := shape{kind: record}
	for param := range f.Signature().Params().Variables() {
		part, err := p.shapeOf(param.Type())
		if err != nil {
			return nil, fmt.Errorf("its parameter of type %w", err)
		}
		s.parts = append(s.parts, part)
	}
	return newShape(s), nil
}

// receiver accepts a struct with nothing to set, since its zero value may be ready for use.
func (p shaper) receiver(t *types.Named) (*shape, error) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		p.within = []types.Type{t}
		return p.record(fields), nil
	}
	return p.shapeOf(t)
}

// constructor finds the function with the shortest name that starts with New or Make and returns the receiver, for a
// struct with hidden fields.
func (p shaper) constructor(e *Entry, usable func(...*types.Func) bool) (found *types.Func) {
	fields, ok := e.Receiver.Underlying().(*types.Struct)
	if !ok || !slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
		return nil
	}
	for _, name := range p.pkg.Scope().Names() {
		f, ok := p.pkg.Scope().Lookup(name).(*types.Func)
		if lower := strings.ToLower(name); !ok || !strings.HasPrefix(lower, "new") && !strings.HasPrefix(lower, "make") || f.Signature().TypeParams().Len() > 0 {
			continue
		}
		results := f.Signature().Results()
		if results.Len() == 0 || results.Len() > 2 || source.Named(results.At(0).Type()) != e.Receiver || results.Len() == 2 && !IsError(results.At(1).Type()) {
			continue
		}
		if _, err := p.params(f); err == nil && (found == nil || len(name) < len(found.Name())) && usable(e.Func, f) {
			found = f
		}
	}
	return found
}

// ForOld returns the entry for an older version of the package, or nil if the same calls cannot be made there.
func (e *Entry) ForOld(pkg *types.Package, usable func(...*types.Func) bool) *Entry {
	now, then := shaper{pkg: e.Func.Pkg(), hints: &hints{}}, shaper{pkg: pkg, hints: &hints{}}
	old := &Entry{}
	if e.Receiver != nil {
		name, _ := pkg.Scope().Lookup(e.Receiver.Obj().Name()).(*types.TypeName)
		if name == nil || source.Named(name.Type()) == nil {
			return nil
		}
		old.Receiver = source.Named(name.Type())
	}
	counterpart := func(f *types.Func) *types.Func {
		object := pkg.Scope().Lookup(f.Name())
		if f.Signature().Recv() != nil {
			object, _, _ = types.LookupFieldOrMethod(old.Receiver, true, pkg, f.Name())
		}
		g, ok := object.(*types.Func)
		if !ok || g.Pkg() != pkg || source.FuncName(g) != source.FuncName(f) || spell(f) != spell(g) || g.Signature().RecvTypeParams().Len() > 0 {
			return nil
		}
		before, err := then.params(g)
		if after, _ := now.params(f); err != nil || !after.fits(before) {
			return nil
		}
		return g
	}
	if old.Func = counterpart(e.Func); old.Func == nil {
		return nil
	}
	if e.Constructor != nil {
		if old.Constructor = counterpart(e.Constructor); old.Constructor == nil {
			return nil
		}
	} else if e.Receiver != nil {
		before, err := then.receiver(old.Receiver)
		if after, _ := now.receiver(e.Receiver); err != nil || !after.fits(before) {
			return nil
		}
	}
	if !usable(old.Funcs()...) {
		return nil
	}
	for _, method := range e.Setup {
		if g := counterpart(method); g != nil && usable(append(old.Funcs(), g)...) {
			old.Setup = append(old.Setup, g)
		}
	}
	return old
}

// spell writes the types of a function's parameters and results, without their names.
func spell(f *types.Func) (text string) {
	for _, tuple := range []*types.Tuple{f.Signature().Params(), f.Signature().Results()} {
		for v := range tuple.Variables() {
			text += types.TypeString(v.Type(), qualifier(f.Pkg())) + ","
		}
		text += fmt.Sprint(f.Signature().TypeParams().Len(), ";")
	}
	return text
}

// A space is the inputs of an entry as vectors of genes: its arguments, its receiver and the calls that set that up.
type space struct {
	*Entry
	hints *hints
	root  *shape
	genes []gene
	lists []list
}

func newSpace(e *Entry, h *hints) (*space, error) {
	p := shaper{pkg: e.Func.Pkg(), hints: h}
	receiver, setup := newShape(shape{kind: record}), newShape(shape{kind: record})
	args, err := p.params(e.Func)
	switch {
	case err != nil:
	case e.Constructor != nil:
		receiver, err = p.params(e.Constructor)
	case e.Receiver != nil:
		receiver, err = p.receiver(e.Receiver)
	}
	if err != nil {
		return nil, err
	}
	if p.depth++; len(e.Setup) > 0 {
		calls := shape{kind: choice}
		for _, method := range e.Setup {
			params, _ := p.params(method) // as in NewEntry
			calls.parts = append(calls.parts, params)
		}
		setup = newShape(shape{kind: slice, slots: maxSetupCalls, parts: []*shape{newShape(calls)}})
	}
	root := newShape(shape{kind: record, parts: []*shape{args, receiver, setup}})
	return &space{e, h, root, root.appendGenes(nil, h), root.appendLists(nil, 0)}, nil
}

// request returns the call that the genes stand for, and which of them it depends on.
func (s *space) request(genes []int64) (probe.Request, []bool) {
	d := decoder{s.hints, genes, make([]bool, len(genes))}
	parts := d.decode(s.root, 0).Items
	q := probe.Request{Call: probe.Call{Func: source.FuncName(s.Func), Args: parts[0].Items}, Method: s.Receiver != nil}
	if s.Constructor != nil {
		q.Constructor = probe.Call{Func: s.Constructor.Name(), Args: parts[1].Items}
	} else {
		q.Receiver = parts[1]
	}
	for _, call := range parts[2].Items {
		q.Setup = append(q.Setup, probe.Call{Func: source.FuncName(s.Setup[call.Int]), Args: call.Items})
	}
	return q, d.used
}

func (s *space) plain() []int64 {
	genes := make([]int64, len(s.genes))
	for i, g := range s.genes {
		genes[i] = g.plain
	}
	return genes
}

// fromOldTests returns the genes of the calls that old tests made. recorded gives those of a function, each with its
// receiver first.
func (s *space) fromOldTests(recorded func(*types.Func) [][]probe.Value) (all [][]int64) {
	var made [][]probe.Value
	if s.Constructor != nil {
		made = recorded(s.Constructor)
	}
	calls := recorded(s.Func)
	for i := range max(len(calls), len(made)) {
		var args, receiver probe.Value
		if len(calls) > 0 {
			args.Items = calls[i%len(calls)]
		}
		if s.Receiver != nil && len(args.Items) > 0 {
			receiver, args.Items = args.Items[0], args.Items[1:]
			if _, byPointer := types.Unalias(s.Func.Signature().Recv().Type()).(*types.Pointer); byPointer && len(receiver.Items) > 0 {
				receiver = receiver.Items[0]
			}
		}
		if s.Constructor != nil {
			if receiver = (probe.Value{}); len(made) > 0 {
				receiver.Items = made[i%len(made)]
			}
		}
		genes := s.plain()
		s.root.encode(probe.Value{Items: []probe.Value{args, receiver}}, genes, s.hints)
		all = append(all, genes)
	}
	return all
}
