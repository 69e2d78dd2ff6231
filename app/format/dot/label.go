package dot

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A move is one input of an edge's label, with its output.
type move struct {
	input, output string
	hasOutput     bool
	// ambiguous is set when the label could have been split at another slash.
	ambiguous bool
}

// moves splits the label of an edge. Known holds the inputs that the file leaves in no doubt; they decide whether
// "a, b / x" has one input or two, and whether "a / x, b/y" has one output or two.
func (e edge) moves(known map[string]bool) []move {
	if markup, isHTML := asHTML(e.raw("label")); isHTML {
		if moves := htmlMoves(markup); moves != nil {
			return moves
		}
	}
	var moves []move
	for _, entry := range splitEntries(strings.TrimSpace(e.label()), known) {
		m, _ := splitMove(entry)
		m.ambiguous = m.ambiguous || slices.ContainsFunc(splitPieces(m.output)[1:], func(piece string) bool {
			_, rank := splitMove(trimPiece(piece))
			return rank >= bare
		})
		inputs := splitPieces(m.input)
		if slices.ContainsFunc(inputs, func(input string) bool { return !known[trimPiece(input)] }) {
			moves = append(moves, m)
			continue
		}
		for _, input := range inputs {
			m.input = trimPiece(input)
			moves = append(moves, m)
		}
	}
	return moves
}

// htmlMoves reads a table with rows of input, / and output, or <a | b<br/>output>.
// It returns nil for any other label, which is read by its text.
func htmlMoves(markup string) (moves []move) {
	parts := htmlParts(markup)
	for row := range slices.Chunk(parts, 3) {
		if len(row) == 3 && row[1] == "/" {
			moves = append(moves, move{input: row[0], output: row[2], hasOutput: true})
		}
	}
	if 3*len(moves) == len(parts) {
		return moves
	}
	if len(parts) < 2 || strings.Contains(strings.ToLower(markup), "<td") {
		return nil
	}
	_, first := splitMove(parts[0])
	eachIsMove := !slices.ContainsFunc(parts, func(line string) bool {
		_, rank := splitMove(line)
		return rank < bare
	})
	if eachIsMove || first == spaced || strings.HasPrefix(parts[1], "/ ") {
		return nil
	}
	moves = nil
	for input := range strings.SplitSeq(parts[0], "|") {
		moves = append(moves, move{input: strings.TrimSpace(input), output: strings.Join(parts[1:], " "), hasOutput: true})
	}
	return moves
}

// A slashRank says how likely a slash is to part the input from the output.
type slashRank int

const (
	noSlash    slashRank = iota
	enclosed             // f(a/b), http://host, or with nothing before it
	opensPath            // GET /login
	bare                 // a/b
	spaceAfter           // a/ b
	spaced               // a / b
)

// splitMove splits text at the first slash of the highest rank. Without a slash, all of it is the input.
func splitMove(text string) (move, slashRank) {
	inside := enclosedBytes(text)
	best, at, ties := noSlash, 0, 0
	for i := range len(text) {
		if text[i] != '/' {
			continue
		}
		rank := enclosed
		if !inside[i] {
			rank = rankSlash(text[:i], text[i+1:])
		}
		if rank > best {
			best, at, ties = rank, i, 0
		} else if rank == best {
			ties++
		}
	}
	if best == noSlash {
		return move{input: strings.TrimSpace(text)}, best
	}
	return move{strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+1:]), true, ties > 0}, best
}

func rankSlash(before, after string) slashRank {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.TrimSpace(before) == "" || last == '/' || next == '/':
		return enclosed
	case unicode.IsSpace(last) && strings.HasPrefix(after, " / "): // GET / / 200
		return opensPath
	case unicode.IsSpace(last) && (unicode.IsSpace(next) || after == ""):
		return spaced
	case unicode.IsSpace(next):
		return spaceAfter
	case unicode.IsSpace(last):
		return opensPath
	}
	return bare
}

// splitEntries cuts a label with several input/output pairs into one text for each.
func splitEntries(label string, known map[string]bool) []string {
	if strings.Count(label, "/") < 2 {
		return []string{label}
	}
	// The first slash sets the style: no later one of a lower rank starts an entry, unless something else speaks for it.
	style := noSlash
	_, best := splitMove(label)
	var entries []string
	// The entry being gathered begins at start. Known inputs without a slash, from inputs on, wait for the next entry.
	start, inputs, at, hasOutput := 0, 0, 0, false
	for _, piece := range splitPieces(label) {
		m, rank := splitMove(trimPiece(piece))
		ownLine := strings.HasSuffix(label[:at], "\n") && rank >= bare && !strings.HasSuffix(label[:at], "/\n")
		isMove := rank > enclosed && (rank >= style || ownLine || known[m.input])
		if rank == opensPath && best > opensPath && !known[m.input] {
			isMove = false
		}
		if isMove && !hasOutput {
			style = rank
		}
		if isMove && hasOutput {
			entries, start = append(entries, trimPiece(label[start:inputs])), inputs
		}
		at += len(piece)
		hasOutput = hasOutput || isMove
		if m.hasOutput || !known[m.input] {
			inputs = at
		}
	}
	return append(entries, trimPiece(label[start:]))
}

// splitPieces cuts text after each line break, and after each comma or semicolon that is not enclosed.
func splitPieces(text string) (pieces []string) {
	inside, start := enclosedBytes(text), 0
	for i := range len(text) {
		endsLine := strings.HasPrefix(text[i+1:], "\n")
		if !inside[i] && (text[i] == '\n' || (text[i] == ',' || text[i] == ';') && !endsLine) {
			pieces, start = append(pieces, text[start:i+1]), i+1
		}
	}
	return append(pieces, text[start:])
}

func trimPiece(piece string) string {
	return strings.TrimSpace(strings.TrimRight(strings.TrimSpace(piece), ",;"))
}

// enclosedBytes marks the bytes of text that lie between a pair of brackets or double quotes.
// A bracket right before a slash or a comma is itself a symbol, as in "(/push, )/pop".
func enclosedBytes(text string) []bool {
	const openers, closers = `([{"`, `)]}"`
	closedAt := map[int]int{}
	var open []int
	for i := range len(text) {
		if top := len(open) - 1; top >= 0 && text[i] == closers[strings.IndexByte(openers, text[open[top]])] {
			closedAt[open[top]], open = i, open[:top]
		} else if strings.IndexByte(openers, text[i]) >= 0 && !isSymbol(text, i) {
			open = append(open, i)
		}
	}
	inside, until := make([]bool, len(text)), 0
	for i := range inside {
		until = max(until, closedAt[i])
		inside[i] = i < until
	}
	return inside
}

// isSymbol reports whether the bracket at i stands alone as an input or output.
func isSymbol(text string, i int) bool {
	before, after := strings.TrimRight(text[:i], " "), strings.TrimLeft(text[i+1:], " ")
	return (before == "" || strings.ContainsAny(before[len(before)-1:], "/,;\n")) && after != "" && strings.ContainsAny(after[:1], "/,;\n")
}
