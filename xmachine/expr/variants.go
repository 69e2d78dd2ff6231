package expr

import (
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
)

// Variants returns the source with one small change each: an arithmetic, relational or logical operator replaced, a
// condition negated, an int off by one, or a text changed that is put into a record or a map. Some may not compile.
func (x *Expr) Variants() []string {
	source := []rune(x.Source)
	var variants []string
	seen := map[string]bool{x.Source: true}
	add := func(text string) {
		if !seen[text] {
			seen[text] = true
			variants = append(variants, text)
		}
	}
	families := [][]string{{"+", "-", "*", "/", "%"}, {"<", "<=", "==", "!=", ">=", ">"}, {"&&", "||"}, {"and", "or"}, {"true", "false"}, {"all", "any"}}
	x.root.walk(func(n *node) {
		if n.tree == nil {
			return
		}
		for i, kid := range n.kids {
			if text, ok := kid.tree.(*ast.StringNode); ok && (n.op == "{}" || n.op == "put" && i == 2) {
				add(string(source[:text.Location().From]) + strconv.Quote(text.Value+"?") + string(source[text.Location().To:]))
			}
		}
		at := n.tree.Location()
		if at.From >= at.To || at.To > len(source) {
			return
		}
		token := string(source[at.From:at.To])
		replace := func(with string) { add(string(source[:at.From]) + with + string(source[at.To:])) }
		families := families
		if (token == "==" || token == "!=") && len(n.kids) == 2 && n.kids[0].typ.Kind == String {
			// Nobody orders two texts by a slip of the pen.
			families = [][]string{{"==", "!="}}
		}
		for _, family := range families {
			if slices.Contains(family, token) {
				for _, other := range family {
					replace(other)
				}
			}
		}
		if number, err := strconv.ParseInt(token, 10, 62); err == nil {
			replace(strconv.FormatInt(number+1, 10))
		} else if n.op == "!" {
			replace("")
		} else if n.typ.Kind == Bool && n.kids == nil && !n.constant() && n != x.root {
			replace("!" + token)
		}
	})
	if x.root.typ.Kind == Bool {
		add("!(" + x.Source + ")")
	}
	return variants
}
