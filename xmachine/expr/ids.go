package expr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// newID is the function that stands for the id which the system makes in this step.
const newID = "newId"

// Placeholder returns what stands for the nth id of a kind that a system makes in a test, such as "<order 1>".
func Placeholder(kind string, n int64) Value {
	return OfString("<" + kind + " " + strconv.FormatInt(n, 10) + ">")
}

// Ordinal returns the n of a [Placeholder] of the kind, and 0 for any other value.
func (v Value) Ordinal(kind string) int64 {
	text := v.text()
	if len(text) < len(kind)+4 || text[0] != '<' || text[1:1+len(kind)] != kind || text[1+len(kind)] != ' ' || text[len(text)-1] != '>' {
		return 0
	}
	digits := text[len(kind)+2 : len(text)-1]
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil && digits[0] >= '1' {
		return n
	}
	return 0
}

// Placeholders returns those of the kinds that are anywhere in the values, in order and each once.
func Placeholders(kinds []string, values ...Value) (found []string) {
	for _, v := range values {
		texts := []Value{v}
		for _, key := range v.keys() {
			texts = append(texts, OfString(key))
		}
		for _, text := range texts {
			if slices.ContainsFunc(kinds, func(kind string) bool { return text.Ordinal(kind) > 0 }) {
				found = append(found, text.text())
			}
		}
		found = append(found, Placeholders(kinds, v.items()...)...)
	}
	slices.SortFunc(found, compareKeys)
	return slices.Compact(found)
}

// Counter returns the variable that counts the ids of a kind. A scope that has it can use newId for that kind. No
// expression can name it.
func Counter(kind string) Name { return Name{newID + "(" + kind + ")", intType} }

// NewIDs returns the kinds that source calls newId for.
func NewIDs(source string) (kinds []string) {
	if !strings.Contains(source, newID) {
		return nil
	}
	if tree, err := parse(source); err == nil {
		ast.Find(tree, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallNode); ok && call.Callee.String() == newID {
				if kind := kindOfID(call.Arguments); kind != "" && !slices.Contains(kinds, kind) {
					kinds = append(kinds, kind)
				}
			}
			return false
		})
	}
	return kinds
}

func kindOfID(arguments []ast.Node) string {
	if len(arguments) == 1 {
		if kind, ok := arguments[0].(*ast.StringNode); ok {
			return strings.ToValidUTF8(strings.TrimSpace(kind.Value), "\uFFFD")
		}
	}
	return ""
}

func (c *compiler) newID(t ast.Node, arguments []ast.Node) *node {
	kind := kindOfID(arguments)
	slot := slices.Index(c.scope.Memory, Counter(kind))
	if kind == "" {
		return c.fail(t, `newId needs the kind of thing in quotes, as in newId("order")`)
	} else if slot < 0 {
		return c.fail(t, "newId can be used only in a machine, by a function that returns the id")
	}
	counter := Variable(c.scope.Memory, slot).root
	var first [8]Value
	for i := range first {
		first[i] = Placeholder(kind, int64(i+1))
	}
	return &node{typ: ID, op: newID, kids: []*node{counter}, eval: func(e *Env) Value {
		made := counter.eval(e).bits
		if uint64(made) < uint64(len(first)) {
			return first[made]
		}
		return Placeholder(kind, made+1)
	}}
}

// Shows reports whether the value of x always holds the new id that a counter gives.
func (x *Expr) Shows(counter int) bool {
	var shows func(n *node) bool
	shows = func(n *node) bool {
		switch n.op {
		case newID:
			return n.kids[0].slot == counter
		case "?":
			return shows(n.kids[1]) && shows(n.kids[2])
		case "put":
			return shows(n.kids[2])
		case "{}", "[]", "append", "concat":
			return slices.ContainsFunc(n.kids, shows)
		}
		return false
	}
	return shows(x.root)
}

// Increment is the expression for one more than an int variable.
func Increment(memory []Name, variable int) *Expr {
	v := Variable(memory, variable).root
	one := literal(OfInt(1)).from(&ast.IntegerNode{Value: 1})
	tree := &ast.BinaryNode{Operator: "+", Left: v.tree, Right: one.tree}
	return newExpr("", new(compiler).arithmetic(tree, "+", v, one).from(tree))
}

// Made is the claim that an argument is no [Placeholder] for an id that is still to be made.
func Made(scope Scope, param int, kind string) Claim {
	argument := (&compiler{scope: scope}).compile(&ast.IdentifierNode{Value: scope.Params[param].Name})
	counter := Variable(scope.Memory, slices.Index(scope.Memory, Counter(kind))).root
	ordinal := &node{typ: intType, op: "ordinal", kids: []*node{argument}, eval: func(e *Env) Value { return OfInt(argument.eval(e).Ordinal(kind)) }}
	ordinal.from(&ast.BuiltinNode{Name: "ordinal", Arguments: []ast.Node{argument.tree}})
	tree := &ast.BinaryNode{Operator: "<=", Left: ordinal.tree, Right: counter.tree}
	return Claim{newExpr("", apply(tree, boolType, "<=", ordinal, counter, func(_ *Env, x, y Value) Value { return OfBool(x.bits <= y.bits) }).from(tree)), true}
}
