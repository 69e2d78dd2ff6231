package search

import (
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
)

// Bounds on what hints are taken from.
const (
	maxHints, maxWordSize = 64, 200
	maxHintFuncs          = 30
	maxLength             = 300
)

// hints are the values that the code and its old tests name.
type hints struct {
	numbers []float64
	words   []string
	// longestWord is the length of the longest word, and length the greatest that the code compares a length with.
	longestWord, length int
}

func (h *hints) addNumber(x float64) {
	if len(h.numbers) < maxHints && !math.IsInf(x, 0) && !slices.Contains(h.numbers, x) {
		h.numbers = append(h.numbers, x)
	}
}

func (h *hints) addWord(word string) {
	if len(h.words) < 2*maxHints && word != "" && len(word) <= maxWordSize && !slices.Contains(h.words, word) {
		h.words, h.longestWord = append(h.words, word), max(h.longestWord, len(word))
	}
}

// addCode takes the constants of some functions and of those that they call, the nearest first.
func (h *hints) addCode(code *instrument.Code, funcs []*instrument.Func) {
	for i, funcs := 0, slices.Clone(funcs); i < min(len(funcs), maxHintFuncs); i++ {
		h.addConstants(funcs[i].Body, funcs[i].Package.Info, funcs[i].Package.Files)
		for _, call := range funcs[i].Calls {
			if callee := code.Func(call.Callee); !slices.Contains(funcs, callee) {
				funcs = append(funcs, callee)
			}
		}
	}
}

func (h *hints) addValue(v probe.Value) {
	h.addWord(v.Text)
	for _, item := range v.Items {
		h.addValue(item)
	}
}

// addConstants also looks into the tables that the code names. It passes over messages, which no input equals.
func (h *hints) addConstants(root ast.Node, info *types.Info, files []*source.File) {
	ast.Inspect(root, func(n ast.Node) bool {
		e, _ := n.(ast.Expr)
		switch value := info.Types[e].Value; {
		case value == nil:
		case value.Kind() == constant.String:
			if len(h.words) < maxHints {
				h.addWord(constant.StringVal(value))
			}
			return false
		case value.Kind() == constant.Int || value.Kind() == constant.Float:
			x, _ := constant.Float64Val(value)
			h.addNumber(x)
			return false
		}
		switch e := e.(type) {
		case *ast.CallExpr:
			callee := typeutil.Callee(info, e)
			return callee == nil || !slices.Contains([]string{"Errorf", "panic"}, callee.Name()) && (callee.Pkg() == nil || callee.Pkg().Path() != "errors")
		case *ast.BinaryExpr:
			h.addLength(e.X, info.Types[e.Y].Value)
			h.addLength(e.Y, info.Types[e.X].Value)
		case *ast.Ident:
			if v, ok := info.Uses[e].(*types.Var); ok && v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
				for _, value := range initialValues(v, files) {
					h.addConstants(value, info, nil)
				}
			}
		}
		return true
	})
}

func (h *hints) addLength(e ast.Expr, other constant.Value) {
	call, ok := e.(*ast.CallExpr)
	if !ok || other == nil || other.Kind() != constant.Int {
		return
	}
	name := types.ExprString(call.Fun)
	if n, _ := constant.Int64Val(other); n < maxLength && (name == "len" || strings.Contains(name, "RuneCount")) {
		h.length = max(h.length, int(n))
	}
}

func initialValues(v *types.Var, files []*source.File) []ast.Expr {
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && decl.Pos() <= v.Pos() && v.Pos() < decl.End() {
				return group.Specs[slices.IndexFunc(group.Specs, func(s ast.Spec) bool { return v.Pos() < s.End() })].(*ast.ValueSpec).Values
			}
		}
	}
	return nil
}

// reach bounds the numbers of a narrow search: a little beyond the code's own, where those are moderate.
func (h *hints) reach() int64 {
	reach := 100.0
	for _, x := range h.numbers {
		if size := 2 * math.Abs(x); size <= 20_000 {
			reach = max(reach, size)
		}
	}
	return int64(reach)
}
