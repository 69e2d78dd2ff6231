package xmachine

import "eventour/xmachine/internal/lang"

// ValidName reports whether an expression can refer to a variable or a parameter of this name.
func ValidName(name string) bool { return lang.ValidName(name) }

// Rename returns an expression with each use of a variable or a parameter replaced. Its spacing stays, and it may
// have mistakes.
func Rename(expression, old, name string) string { return lang.Rename(expression, old, name) }
