package suitefile

import (
	"fmt"
	"strings"
)

type warnings []string

func (w *warnings) add(format string, args ...any) { *w = append(*w, fmt.Sprintf(format, args...)) }

// list adds one warning about all the names, if there are any.
func (w *warnings) list(sentence string, n names) {
	if len(n.first) > 0 {
		w.add("%s: %s", sentence, n)
	}
}

// names gathers distinct names for a message, which shows the first few.
type names struct {
	first []string
	seen  map[string]bool
}

func (n *names) add(name string) {
	const shown = 10
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	if !n.seen[name] && len(n.first) < shown {
		n.first = append(n.first, fmt.Sprintf("%.60q", name))
	}
	n.seen[name] = true
}

func (n names) String() string {
	text := strings.Join(n.first, ", ")
	if more := len(n.seen) - len(n.first); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
