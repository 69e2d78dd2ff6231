package expr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// ValidName reports whether an expression can refer to something by this name.
func ValidName(name string) bool {
	tree, err := parse(name)
	id, ok := tree.(*ast.IdentifierNode)
	return err == nil && ok && id.Value == name
}

// Rename replaces each use of a name, but not a text, a field or a call that is spelt alike. It goes by the words alone, so it
// also serves an expression with a mistake, as far as the first thing that is no word.
func Rename(source, old, name string) string {
	words := lexer.New()
	words.Reset(file.NewSource(source))
	var tokens []lexer.Token
	for token, err := words.Next(); err == nil; token, err = words.Next() {
		tokens = append(tokens, token)
	}
	text := []rune(source)
	fields := fieldNames(tokens)
	for i, token := range slices.Backward(tokens) {
		if token.Is(lexer.Identifier, old) && !fields[i] && (i+1 == len(tokens) || !tokens[i+1].Is(lexer.Bracket, "(")) {
			text = slices.Replace(text, token.From, token.To, []rune(name)...)
		}
	}
	return string(text)
}

// fieldNames marks the tokens that stand where a field is named: after a dot, or before its value in a record.
func fieldNames(tokens []lexer.Token) []bool {
	marks := make([]bool, len(tokens)+1)
	var open []string
	for i, token := range tokens {
		if token.Is(lexer.Bracket, "(", "[", "{") {
			open = append(open, token.Value)
		} else if token.Kind == lexer.Bracket && len(open) > 0 {
			open = open[:len(open)-1]
		}
		starts := len(open) > 0 && open[len(open)-1] == "{" && (token.Is(lexer.Bracket, "{") || token.Is(lexer.Operator, ","))
		marks[i+1] = token.Is(lexer.Operator, ".") || starts && i+2 < len(tokens) && tokens[i+2].Is(lexer.Operator, ":")
	}
	return marks
}

// Canonical returns a key that two expressions share when they differ only in spaces, needless brackets and the spelling
// of operators. Names are first replaced as renames says. Source that does not parse is its own key, trimmed.
func Canonical(source string, renames map[string]string) string {
	tree, err := parse(source)
	if err != nil {
		return strings.TrimSpace(source)
	}
	ast.Walk(&tree, canonicalizer(renames))
	return ast.Dump(tree)
}

type canonicalizer map[string]string

var operatorSymbols = map[string]string{"and": "&&", "or": "||", "not": "!", "^": "**"}

func (renames canonicalizer) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		n.Value = cmp.Or(renames[n.Value], n.Value)
	case *ast.BinaryNode:
		n.Operator = cmp.Or(operatorSymbols[n.Operator], n.Operator)
	case *ast.UnaryNode:
		n.Operator = cmp.Or(operatorSymbols[n.Operator], n.Operator)
	}
}
