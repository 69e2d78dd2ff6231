package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"eventour/xmachine"
)

// longestExpression spares the parser what no machine accepts.
const longestExpression = 4 * 4096

// A spelling writes expressions in one way, whatever their spaces, brackets and words for operators.
// It holds the new names of renamed variables and parameters.
type spelling map[string]string

var operators = map[string]string{"and": "&&", "or": "||", "not": "!", "^": "**"}

func (s spelling) Visit(node *ast.Node) {
	respell := func(names map[string]string, name *string) {
		if other, ok := names[*name]; ok {
			*name = other
		}
	}
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		respell(s, &n.Value)
	case *ast.BinaryNode:
		respell(operators, &n.Operator)
	case *ast.UnaryNode:
		respell(operators, &n.Operator)
	}
}

func (s spelling) of(source string) string {
	if source = strings.TrimSpace(source); source == "" || len(source) > longestExpression {
		return source
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return source
	}
	ast.Walk(&tree.Node, s)
	return ast.Dump(tree.Node)
}

// A body is what a function does, in the new version's names.
type body struct {
	input, guard, output, returns string
	update                        map[string]string
}

// bodyOf spells out a function of the new version or, given the renames, of the old.
func bodyOf(f xmachine.Function, renames *Diff) body {
	names, input := spelling{}, f.Input
	var variables map[string]string
	if renames != nil {
		variables, input = renames.Variables, translate(renames.Inputs, input)
		maps.Copy(names, variables)
		maps.Copy(names, renames.Params[f.Input])
	}
	b := body{input, names.of(f.Guard), f.Output, names.of(f.Returns), map[string]string{}}
	for variable, value := range f.Update {
		b.update[translate(variables, variable)] = names.of(value)
	}
	return b
}

func (b body) key() string {
	parts := []string{b.input, b.guard, b.output, b.returns}
	for _, variable := range slices.Sorted(maps.Keys(b.update)) {
		parts = append(parts, variable, b.update[variable])
	}
	return strings.Join(parts, "\x00")
}

func updateText(f xmachine.Function) string {
	var parts []string
	for _, variable := range slices.Sorted(maps.Keys(f.Update)) {
		parts = append(parts, variable+" = "+f.Update[variable])
	}
	return strings.Join(parts, ", ")
}
