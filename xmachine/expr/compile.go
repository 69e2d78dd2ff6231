package expr

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// A node is a typed part of an expression. The operator and operands are kept for distances and proofs.
type node struct {
	typ  Type
	eval func(*Env) Value
	op   string
	kids []*node
	tree ast.Node
	// The value depends on the variables whose index, modulo 64, is a bit of memory, and on parameters if params is set.
	memory uint64
	params bool
	// item is set if it depends on the item of a predicate around it.
	item bool
	// slot is the index of a variable, a parameter or a field.
	slot int
}

func (n *node) constant() bool { return n.memory == 0 && !n.params && !n.item }

// walk visits the nodes beneath n, and then n.
func (n *node) walk(visit func(*node)) {
	for _, kid := range n.kids {
		kid.walk(visit)
	}
	visit(n)
}

// from records the node's place in the source, and what its operands depend on.
func (n *node) from(tree ast.Node) *node {
	n.tree = tree
	for _, kid := range n.kids {
		n.memory, n.params, n.item = n.memory|kid.memory, n.params || kid.params, n.item || kid.item
	}
	return n
}

type compiler struct {
	scope Scope
	// items has the type of # in each predicate around the node at hand.
	items []Type
	nodes int
	err   *Error
}

// fail keeps the first error, and returns a node that fits anywhere and is never evaluated.
func (c *compiler) fail(at ast.Node, format string, args ...any) *node {
	if c.err == nil {
		c.err = errorAt(at.Location(), format, args...)
	}
	return &node{}
}

func (c *compiler) compile(tree ast.Node) *node {
	if c.nodes++; c.nodes > maxNodes || c.err != nil {
		return c.fail(tree, "the expression has more than %d parts", maxNodes)
	}
	n := c.translate(tree)
	if c.err != nil {
		return &node{}
	} else if n.typ.tooComplex() {
		return c.fail(tree, "the value has more than %d levels, or its type more than %d parts", maxDepth, maxTypeSize)
	}
	if n.from(tree).constant() {
		// Folding constants shows 1/0 and a huge range while they are typed.
		var e Env
		v := n.eval(&e)
		c.err, c.nodes = e.fault, c.nodes+e.work/1024
		n.eval = func(*Env) Value { return v }
	}
	return n
}

func (c *compiler) translate(tree ast.Node) *node {
	switch t := tree.(type) {
	case *ast.IntegerNode:
		return literal(OfInt(int64(t.Value)))
	case *ast.FloatNode:
		return literal(OfFloat(t.Value))
	case *ast.BoolNode:
		return literal(OfBool(t.Value))
	case *ast.StringNode:
		return literal(OfString(strings.ToValidUTF8(t.Value, "\uFFFD")))
	case *ast.IdentifierNode:
		return c.name(t)
	case *ast.UnaryNode:
		return c.unary(t)
	case *ast.BinaryNode:
		return c.binary(t)
	case *ast.ConditionalNode:
		return c.conditional(t)
	case *ast.ArrayNode:
		return c.list(t, c.all(t.Nodes))
	case *ast.MapNode:
		return c.record(t)
	case *ast.PointerNode:
		return c.current(t)
	case *ast.MemberNode:
		return c.index(t)
	case *ast.SliceNode:
		return c.slice(t)
	case *ast.BuiltinNode:
		return c.call(t, t.Name, t.Arguments)
	case *ast.CallNode:
		if callee, ok := t.Callee.(*ast.IdentifierNode); ok {
			return c.call(t, callee.Value, t.Arguments)
		}
	}
	return c.fail(tree, "this cannot be used in a model's expressions")
}

func (c *compiler) all(trees []ast.Node) []*node {
	nodes := make([]*node, len(trees))
	for i, tree := range trees {
		nodes[i] = c.compile(tree)
	}
	return nodes
}

func literal(v Value) *node {
	return &node{typ: v.Type(), eval: func(*Env) Value { return v }}
}

func (c *compiler) name(t *ast.IdentifierNode) *node {
	named := func(n Name) bool { return n.Name == t.Value }
	if i := slices.IndexFunc(c.scope.Params, named); i >= 0 {
		return &node{typ: c.scope.Params[i].Type, op: "parameter", slot: i, params: true, eval: func(e *Env) Value { return e.Args[i] }}
	}
	if i := slices.IndexFunc(c.scope.Memory, named); i >= 0 {
		return variable(c.scope.Memory[i].Type, i)
	}
	remedy := "Add it to the memory or to the input, or put a text in quotes."
	for _, n := range slices.Concat(c.scope.Params, c.scope.Memory) {
		if strings.EqualFold(n.Name, t.Value) {
			remedy = "Write " + n.Name + ", with the same capitals."
		}
	}
	c.err = errorAt(t.Location(), "%s is neither a variable nor a parameter of the input", t.Value).mend(remedy)
	return &node{}
}

func variable(typ Type, i int) *node {
	return &node{typ: typ, op: "variable", slot: i, memory: 1 << (i % 64), eval: func(e *Env) Value { return e.Memory[i] }}
}

// Variable is the expression that reads a variable.
func Variable(memory []Name, i int) *Expr {
	return newExpr(memory[i].Name, variable(memory[i].Type, i).from(&ast.IdentifierNode{Value: memory[i].Name}))
}

// widen turns a node's ints into floats where the type asks for it.
func widen(at ast.Node, n *node, to Type) *node {
	if !n.typ.widens(to) {
		return n
	}
	wide := *n
	wide.typ = to
	wide.eval = func(e *Env) Value {
		v := n.eval(e)
		if !e.spend(at.Location(), v.Size()) {
			return Value{}
		}
		return v.As(to)
	}
	return &wide
}
