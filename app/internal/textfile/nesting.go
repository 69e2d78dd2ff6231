package textfile

import "fmt"

// ErrTooDeep refuses input past [MaxNesting].
var ErrTooDeep = fmt.Errorf("the file is nested at least %d deep, and the limit is %d; flatten it, or export it again from the tool that made it",
	MaxNesting+1, MaxNesting)

// Tags counts the levels of XML that is written to it, and stops with [ErrTooDeep] at the tag past the limit.
type Tags struct {
	depth int
	// last and beforeLast are the two bytes before this one.
	last, beforeLast byte
	// closer is '-' inside a comment and ']' inside CDATA: two of it and a > end either.
	closer byte
}

func (t *Tags) Write(text []byte) (int, error) {
	for i, c := range text {
		switch {
		case t.closer != 0:
			if c == '>' && t.last == t.closer && t.beforeLast == t.closer {
				t.closer = 0
			}
		case t.last == '!' && t.beforeLast == '<' && c == '-':
			t.closer = '-'
		case t.last == '!' && t.beforeLast == '<' && c == '[':
			t.closer = ']'
		case t.last == '<' && c == '/', t.last == '/' && c == '>':
			t.depth = max(0, t.depth-1)
		case t.last == '<' && c != '?' && c != '!':
			if t.depth++; t.depth > MaxNesting {
				return i, ErrTooDeep
			}
		}
		t.beforeLast, t.last = t.last, c
	}
	return len(text), nil
}
