package graphwalker

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"eventour/app/internal/names"
)

// A label is the text on a vertex or an edge in yEd, taken apart.
type label struct {
	element
	guard, shared, weight, dependency string
	// init holds the actions that set up the model's variables.
	init []string
}

// parseLabel accepts the parts in any order. Words that belong to no part are the name.
func parseLabel(text string) label {
	var l label
	var words, notes, guards []string
	for text = trim(text); text != ""; text = trim(text) {
		var part string
		key, rest := keyword(text)
		switch size := commentSize(text); {
		case size > 0:
			notes, text = append(notes, strings.Trim(text[:size], "/*")), text[size:]
		case key == "BLOCKED":
			l.blocked, text = true, rest
		case key == "SHARED":
			l.shared, text = cutValue(rest)
		case key == "REQTAG":
			part, text = cutValue(rest)
			l.requirements = append(l.requirements, strings.Split(part, ",")...)
		case key == "INIT":
			part, text = cutActions(rest)
			l.init = append(l.init, part)
		case key == "WEIGHT":
			l.weight, text = cutWord(rest)
		case key == "DEPENDENCY":
			l.dependency, text = cutWord(rest)
		case text[0] == '[':
			part, text = cutGuard(text)
			guards = append(guards, part)
		case text[0] == '/':
			part, text = cutActions(text[1:])
			l.actions = append(l.actions, part)
		default:
			part, text = cutWord(text)
			words = append(words, part)
		}
	}
	// A shared state is one word, and the name may follow it. Where the name is elsewhere, the further words are kept.
	if shared := strings.Fields(l.shared); words == nil && len(shared) > 1 {
		l.shared, words = shared[0], shared[1:]
	}
	if l.guard = strings.Join(guards, ") && ("); len(guards) > 1 {
		l.guard = "(" + l.guard + ")"
	}
	l.name, l.notes, l.requirements = strings.Join(words, " "), names.Paragraphs(notes...), distinct(l.requirements)
	return l
}

func trim(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// keyword returns the keyword that opens text, if any, and what follows its sign. BLOCKED has no sign to tell it
// from a word of a name, so it alone must be in capitals.
func keyword(text string) (key, rest string) {
	if rest, ok := strings.CutPrefix(text, "BLOCKED"); ok && (rest == "" || endsWord(rest)) {
		return "BLOCKED", rest
	}
	for _, k := range [...]struct{ key, signs string }{{"SHARED", ":"}, {"INIT", ":"}, {"REQTAG", ":="}, {"WEIGHT", "="}, {"DEPENDENCY", "="}} {
		if len(text) > len(k.key) && strings.EqualFold(text[:len(k.key)], k.key) {
			if rest := trim(text[len(k.key):]); rest != "" && strings.IndexByte(k.signs, rest[0]) >= 0 {
				return k.key, trim(rest[1:])
			}
		}
	}
	return "", text
}

func endsWord(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return r == '[' || r == '/' || unicode.IsSpace(r)
}

func cutWord(text string) (word, rest string) {
	for i := range text {
		if endsWord(text[i:]) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// cutValue takes text up to the end of the line or the next part of the label.
func cutValue(text string) (value, rest string) {
	for i := range text {
		rest = text[i:]
		ends := rest[0] == '\n' && !strings.HasSuffix(strings.TrimRight(text[:i], " \t\r"), ",") || rest[0] == '[' || strings.HasPrefix(rest, "/*")
		if i > 0 && text[i-1] <= ' ' {
			key, _ := keyword(rest)
			ends = ends || key != "" || rest[0] == '/'
		}
		if ends {
			return strings.TrimSpace(text[:i]), rest
		}
	}
	return strings.TrimSpace(text), ""
}

// cutGuard takes what the brackets that open text enclose. An unclosed guard keeps its bracket, so it is no JavaScript.
func cutGuard(text string) (guard, rest string) {
	depth := 0
	for i := 0; i < len(text); i += tokenSize(text[i:]) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return strings.TrimSpace(text[1:i]), text[i+1:]
			}
		}
	}
	return text, ""
}

// cutActions takes statements up to one that is another part of the label.
func cutActions(text string) (actions, rest string) {
	for i := 0; i < len(text); i += tokenSize(text[i:]) {
		if text[i] != ';' && text[i] != '\n' {
			continue
		}
		rest = strings.TrimLeft(text[i+1:], " \t\r")
		key, value := keyword(rest)
		if key == "WEIGHT" || key == "DEPENDENCY" {
			// A variable may have that name too: the keyword has a bare number, and no semicolon.
			number, after := cutWord(value)
			if after = trim(after); strings.Trim(number, "0123456789.") != "" || after != "" && strings.IndexByte(";+-*%", after[0]) >= 0 {
				key = ""
			}
		}
		if key != "" || strings.HasPrefix(rest, "[") {
			return strings.TrimSpace(text[:i+1]), rest
		}
	}
	return strings.TrimSpace(text), ""
}

// tokenSize is the length of the string or comment that opens text, or else 1.
func tokenSize(text string) int {
	if quote := text[0]; quote == '"' || quote == '\'' {
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case quote:
				return i + 1
			case '\\':
				i++
			}
		}
		return len(text)
	}
	return max(commentSize(text), 1)
}

func commentSize(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case strings.HasPrefix(text, "/*"):
		_, rest, _ := strings.Cut(text[2:], "*/")
		return len(text) - len(rest)
	}
	return 0
}
