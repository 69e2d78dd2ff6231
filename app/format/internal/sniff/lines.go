package sniff

import (
	"slices"
	"strconv"
	"strings"
)

var (
	markdown = compile("^(#{1,6} \\S|```|\\|?( *:?-{3,}:? *\\|)+|[-*] \\[[ x]\\] )|\\[[^\\]]+\\]\\((http|[\\w./#-]+\\))")
	// markdownBody matches what stands under a heading in Markdown, and not under a comment in a list of tests.
	markdownBody = compile("^(#{2,6} \\S|```|\\||\\s*[-*+] \\S|\\d+\\. |> )|\\*\\*\\w|`\\w|\\]\\(|^\\p{Lu}.* \\pL+[.:]$")
	underline    = compile(`^(={4,}|-{4,}|~{4,})$`)
	section      = compile(`^\[\[?[\w." -]+\]\]?$`)
	setting      = compile(`^\s*[\w.-]+ ?= ?(\S*|"[^"]*"|\[.*)$|^\s*[\w.-]+ = `)
	// heading matches the header of a table whose columns are lined up with spaces.
	heading = compile(`(?i)^ *(id|test|rank|graph|kind|order|requirement|cluster|name|event|state|group|stratum)  +\S.*  \S`)
)

// lineKinds are known by what at least a share of their lines look like.
var lineKinds = []struct {
	name    string
	percent int
	pattern pattern
}{
	{"a log", 50, compile(`^\W{0,2}(\w+[ :=]+"?)?(\d{4}[-/]\d\d[-/]\d\d[T ]+\d\d:\d\d|\d\d[-/.]\d\d[-/.]\d{2,4},? \d\d?:\d\d|\d\d:\d\d:\d\d|` +
		`[A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d)|^\[ *\d+\.\d+\] |^\S+ \S+ \S+ \[\d\d/\w{3}/\d{4}:|^[IWEF]\d{4} \d\d:\d\d|` +
		`^\[?(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)[\]: ]`)},
	{"a compiler's or linter's output", 50, compile(`^\S+\.\w+:\d+:(\d+:)? `)},
	{"a Go cover profile", 80, compile(`^\S+\.go:\d+\.\d+,\d+\.\d+ \d+ \d+$`)},
	{"the output of a test run", 70, compile(`^(not )?ok \d+\b|\s(PASSED|FAILED)( +\[ *\d+%\])?$|\.\.\. (ok|FAIL)$`)},
	{"a PICT model", 60, compile(`^\pL[\pL\pN _-]*:\s+[^,:]+(,[^,:]+)+$|^IF \[.*THEN`)},
	{"YAML, or a list of settings", 90, compile(`^(---$|#|\s*(- )?[a-zA-Z_.-]+:( \S+| ".*")?$|\s+- )`)},
}

func byLines(lines []string) string {
	if len(lines) < 2 {
		return ""
	}
	uncommented := slices.DeleteFunc(slices.Clone(lines), comment.matches)
	for _, kind := range lineKinds {
		if count := kind.pattern.count(uncommented); count > 1 && 100*count >= kind.percent*len(uncommented) {
			return kind.name
		}
	}
	marks, body, settings := markdown.count(lines), markdownBody.count(lines), setting.count(uncommented)
	switch {
	case marks > 0 && body > 0 && 5*(marks+body) >= len(lines):
		return Markdown
	case underline.count(lines[1:min(len(lines), 4)]) > 0:
		return "a document with headings"
	case settings > 0 && (section.count(lines) > 0 && 3*settings >= len(uncommented) || settings == len(uncommented) && settings > 1):
		return "a file of settings"
	case isAligned(lines):
		return "a table lined up for reading"
	}
	return ""
}

// isAligned reports whether the text starts with a table whose columns are lined up with spaces, perhaps under a title.
func isAligned(lines []string) bool {
	for i := range min(len(lines)-1, 2) {
		if heading.matches(lines[i]) && strings.Contains(strings.TrimSpace(lines[i+1]), "  ") {
			return true
		}
	}
	return false
}

// dataTable names a table with a header: each row has as many cells, and some column has numbers under a word.
func dataTable(lines []string) string {
	lines = lines[:min(len(lines), 20)]
	for _, separator := range []string{",", ";", "\t"} {
		if len(lines) < 3 || !strings.Contains(lines[0], separator) {
			continue
		}
		header := strings.Split(lines[0], separator)
		numbers := make([]int, len(header))
		for _, line := range lines[1:] {
			cells := strings.Split(line, separator)
			for i := 0; i < len(cells) && len(cells) == len(header); i++ {
				if isNumber(cells[i]) {
					numbers[i]++
				}
			}
		}
		if slices.Contains(numbers, len(lines)-1) && !slices.ContainsFunc(header, isNumber) {
			return DataTable
		}
	}
	return ""
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return err == nil
}

var (
	// runsOn matches a line of words that stops within a sentence, and sentenceEnd a line in which one ends.
	runsOn      = compile(`^\s*(\S+ +){6,}\pL+,?$`)
	sentenceEnd = compile(`\pL{2}[.?!]( +\p{Lu}|$)`)
	smallWord   = compile(`\b(the|of|and|is|that|to|or|in|der|die|und|les?|de|et)\b`)
	paragraph   = compile(`^(.*\pL{2}[.?!] \p{Lu}){2}.{80}`)
)

// prose names running text: sentences that go on over the ends of lines, or whole paragraphs on each.
func prose(lines []string) string {
	wrapped := len(lines) > 3 && 3*runsOn.count(lines) >= len(lines) && 6*sentenceEnd.count(lines) >= len(lines)
	if (wrapped || 2*paragraph.count(lines) > len(lines)) && 2*smallWord.count(lines) >= len(lines) {
		return "running text"
	}
	return ""
}
