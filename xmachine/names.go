package xmachine

import "eventour/xmachine/expr"

// ValidName reports whether an expression can refer to a variable or a parameter of this name.
func ValidName(name string) bool { return expr.ValidName(name) }

// Rename returns an expression with each use of a variable or a parameter replaced. Its spacing stays, and it may
// have mistakes.
func Rename(expression, old, name string) string { return expr.Rename(expression, old, name) }
