package run

import (
	"errors"
	"runtime"
	"strings"
	"unicode"

	"github.com/mattn/go-shellwords"
)

var errNoCommand = errors.New("there is no adapter to run; give its command, such as python3 adapter.py")

// SplitCommand splits a typed command line into words, at spaces outside quotes. No shell reads it, so nothing in it
// is expanded or run. A backslash escapes the next character, except on Windows, where it belongs to paths.
func SplitCommand(line string) ([]string, error) {
	return splitCommand(line, runtime.GOOS == "windows")
}

func splitCommand(line string, keepBackslashes bool) ([]string, error) {
	// The library always takes a backslash as an escape, so it gets a character that no command can hold.
	const standIn = "\x00"
	if keepBackslashes {
		line = strings.ReplaceAll(line, `\`, standIn)
	}
	var parser shellwords.Parser
	parser.SetExcludeSeparators('(', ')', '`')
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, errors.New("a quote in the command is not closed, or it ends in a backslash")
	case parser.Position >= 0:
		return nil, errors.New("the command is not given to a shell, so ; & | < and > do nothing; " +
			"quote them, or put the line in a script")
	case len(words) == 0:
		return nil, errNoCommand
	}
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], standIn, `\`)
	}
	return words, nil
}

// JoinCommand writes words as a command line that this system's shell reads back as those words.
func JoinCommand(words []string) string { return joinCommand(words, runtime.GOOS == "windows") }

// joinCommand quotes for a POSIX shell, or for PowerShell.
func joinCommand(words []string, powerShell bool) string {
	plain, quote := "_./:=+-", `'\''`
	if powerShell {
		plain, quote = plain+`\`, "''"
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		special := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(plain, r)
		}
		if quoted[i] = word; word == "" || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", quote) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
