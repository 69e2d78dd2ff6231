package expr

import (
	"slices"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// Rename replaces each use of a name, but not a text or a call that is spelt alike. It goes by the words alone, so it
// also serves an expression with a mistake, as far as the first thing that is no word.
func Rename(source, old, name string) string {
	words := lexer.New()
	words.Reset(file.NewSource(source))
	var tokens []lexer.Token
	for token, err := words.Next(); err == nil; token, err = words.Next() {
		tokens = append(tokens, token)
	}
	text := []rune(source)
	for i, token := range slices.Backward(tokens) {
		if token.Is(lexer.Identifier, old) && (i+1 == len(tokens) || !tokens[i+1].Is(lexer.Bracket, "(")) {
			text = slices.Replace(text, token.From, token.To, []rune(name)...)
		}
	}
	return string(text)
}
