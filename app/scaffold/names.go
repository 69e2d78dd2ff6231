package scaffold

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWords and maxWordLength keep the identifier of a long name readable.
const maxWords, maxWordLength = 16, 24

// alphabets are old enough parts of Unicode that every compiler takes their letters.
var alphabets = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 'A', Hi: 0x024F, Stride: 1}, {Lo: 0x0386, Hi: 0x03CE, Stride: 1}, {Lo: 0x0400, Hi: 0x04FF, Stride: 1},
	{Lo: 0x05D0, Hi: 0x05EA, Stride: 1}, {Lo: 0x0620, Hi: 0x064A, Stride: 1}, {Lo: 0x0904, Hi: 0x0939, Stride: 1},
	{Lo: 0x0E01, Hi: 0x0E30, Stride: 1}, {Lo: 0x1E00, Hi: 0x1EF9, Stride: 1}, {Lo: 0x3041, Hi: 0x30FE, Stride: 1},
	{Lo: 0x4E00, Hi: 0x9FA5, Stride: 1}, {Lo: 0xAC00, Hi: 0xD7A3, Stride: 1},
}}

func inIdentifier(r rune) bool {
	return '0' <= r && r <= '9' || unicode.IsLetter(r) && unicode.Is(alphabets, r)
}

// wordsOf splits a name at whatever an identifier cannot hold, and where a capital follows a small letter.
func wordsOf(name string) (words []string) {
	var spaced strings.Builder
	previous := ' '
	for _, r := range norm.NFKC.String(name) {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !inIdentifier(r) }) {
		letters := []rune(word)
		words = append(words, string(letters[:min(len(letters), maxWordLength)]))
	}
	return words[:min(len(words), maxWords)]
}

// A style joins words into an identifier.
type style func(words []string) string

func snakeCase(words []string) string { return strings.Join(words, "_") }

func camelCase(words []string) string { return words[0] + pascalCase(words[1:]) }

func pascalCase(words []string) string {
	var joined strings.Builder
	for _, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		joined.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	return joined.String()
}

// A naming is how a language spells one sort of identifier.
type naming struct {
	style style
	// filler is the word that goes before a name that cannot start an identifier, and after a reserved one.
	filler   string
	starts   func(rune) bool
	reserved []string
}

func (n naming) spell(words []string) string {
	if len(words) == 0 {
		return n.style([]string{n.filler})
	}
	spelled := n.style(words)
	if first, _ := utf8.DecodeRuneInString(spelled); !n.starts(first) {
		return n.style(slices.Concat([]string{n.filler}, words))
	}
	if slices.Contains(n.reserved, spelled) {
		return n.style(slices.Concat(words, []string{n.filler}))
	}
	return spelled
}

// A named thing has a name, and perhaps qualifiers that tell it from others of that name.
type named struct{ name, prefix, suffix string }

// spellings are the ever longer ways to call the thing. The last is its own among all things that differ.
func (t named) spellings() [][]string {
	sum := sha256.Sum256([]byte(strings.Join([]string{t.prefix, t.name, t.suffix}, "\x00")))
	words := wordsOf(t.name)
	hashed := slices.Concat(words, []string{"x" + hex.EncodeToString(sum[:5])})
	if len(words) == 0 {
		return [][]string{hashed}
	}
	return [][]string{words, slices.Concat(wordsOf(t.prefix), words), slices.Concat(words, wordsOf(t.suffix)), hashed}
}

// identifiers gives each thing its shortest spelling that no other has. They are never numbered by position, since
// deleting one event would then hand its function to another.
func (n naming) identifiers(things []named) []string {
	spellings, identifiers := make([][][]string, len(things)), make([]string, len(things))
	for i, t := range things {
		spellings[i] = t.spellings()
	}
	for clashed := true; clashed; {
		counts := make(map[string]int, len(things))
		for i := range things {
			identifiers[i] = n.spell(spellings[i][0])
			counts[identifiers[i]]++
		}
		clashed = false
		for i := range things {
			if counts[identifiers[i]] > 1 && len(spellings[i]) > 1 {
				spellings[i], clashed = spellings[i][1:], true
			}
		}
	}
	return identifiers
}
