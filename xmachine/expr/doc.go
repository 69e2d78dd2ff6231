// Package expr is the expression language of guards, results and updates. It parses with expr-lang/expr and compiles
// the tree to closures of its own, which check their arithmetic and bound their work.
//
// To run an expression, [Compile] it against a [Scope] of names, and call [Expr.Eval] with an [Env] of their values.
// A [Value] comes from JSON text by [Parse], and goes back by [Value.String].
//
// [Infer] completes the types of variables. Ids that a system makes are a [Placeholder] each, numbered by a [Counter].
//
// [ValidName], [Rename] and [Canonical] work on source text, which may have mistakes.
//
// The rest serves test generation. A [Claim] says that a condition is true or false. [Refute] proves that claims never
// hold together, a [Box] or [Shapes] bound the values at which they can, and [Claim.Distance] guides a search for such values.
// [Expr.Cases] lists the boundaries to test, and [Expr.Variants] the mutants.
package expr
