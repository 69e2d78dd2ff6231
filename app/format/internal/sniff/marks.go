package sniff

import (
	"fmt"
	"strings"
)

// comments may stand before a diagram's first word.
const comments = `\A(?:\s|(?://|#|%%|').*\n|/\*(?s:.*?)\*/)*`

// The kinds that callers tell apart.
const (
	Graphviz    = "a Graphviz graph"
	mermaid     = "a Mermaid diagram"
	Gherkin     = "a Gherkin feature"
	JUnit       = "JUnit results"
	Markdown    = "Markdown"
	DataTable   = "a table of data"
	OwnMarkdown = "Eventour's Markdown export"
	OwnTable    = "Eventour's table for reading"
)

// marks are tried in this order on the start of a text.
var marks = []struct {
	name    string
	pattern pattern
}{
	{"a Go cover profile", compile(`\Amode: (set|count|atomic)\s*(\n|\z)`)},
	{"an LCOV coverage report", compile(`\A(TN:.*\s+)?SF:.+\n\w+:\d`)},
	{Graphviz, compile(comments + `(?i:(strict\s+)?(di)?graph)\b\s*("[^"]*"|[\pL\pN_.]*)\s*\{`)},
	{mermaid, compile(`\A(?:\s*---\s*\n(?s:.*?)\n---)?(?:\s|%%.*\n)*((flowchart|graph)[ \t]+(TB|TD|BT|RL|LR)\b|` +
		`(flowchart|(sequence|class|state|er|requirement)Diagram(-v2)?|gantt|gitGraph|mindmap|journey|timeline|pie( title.*)?|C4\w+)[ \t\r]*\n\s*(\s\s|\t|.*(--|->|:)))`)},
	{"a PlantUML diagram", compile(comments + `@start[a-z]+`)},
	{"Markdown with a Mermaid diagram", compile("(?m)^```+\\s*mermaid")},
	{Gherkin, compile(`\A(?:\s|[#@].*\n)*(Feature|Funktionalität|Fonctionnalité|Característica|Funzionalità|Functionaliteit|Özellik) ?:|` +
		`\A\s*# ?language: ?[a-z]{2}\S*\s*\n(?:\s|[#@].*\n)*[\pL ]+:|\A(?:\s|[#@].*\n)*(Scenario( Outline)?|Background):.*\s+(Given|When) `)},
	{"PHP source code", compile(`\A\s*<\?php`)},
	{"an HTML page", compile(`(?i)\A(\s|<!--(?s:.*?)-->|<\?xml.*?\?>)*<(!doctype html|html|head|body)\b`)},
	{"an RTF document", compile(`\A\{\\rtf`)},
	{"a PostScript document", compile(`\A%!PS`)},
	{"a LaTeX document", compile(`(?m)^\\(documentclass|begin\{document\}|usepackage|section\{)`)},
	{"a key or certificate", compile(`(?m)^-----BEGIN [A-Z ]+-----`)},
	{"a patch", compile(`(?m)^(diff --git |--- .*\n\+\+\+ .*\n@@ )`)},
	{"a Git LFS pointer, without the file's content", compile(`\Aversion https://git-lfs`)},
	{"a calendar or address card", compile(`\ABEGIN:V(CALENDAR|CARD)`)},
	{"an email", compile(`\A((From|To|Cc|Date|Subject|Received|Return-Path|Message-I[dD]|MIME-Version):? .*\n){3}`)},
	{"the output of a test run", compile(`(?m)\A(TAP version \d|1\.\.\d+\s*$)|^(=== RUN |\s*--- (PASS|FAIL): |(ok|FAIL|\?) *\t\S+\t|` +
		`=+ test session starts|(\[\w+\] )?Tests run: \d+, Failures|Ran \d+ tests? in |\[ +RUN +\] |Test Suites: +\d)`)},
	{"a stack trace", compile(`(?m)^(Traceback \(most recent call last\)|goroutine \d+ \[|\s+at [\w$.<>]+ ?\(.*:\d+\)\s*$)`)},
	{OwnMarkdown, compile(`\A# Tests of .*\n(?s:.*)\| Step \| Do \| Expect \|`)},
	{OwnTable, compile(`\A(?:.*\n){0,3} *(Rank  +Test  |Test  +(\S.*  )?Steps  +Path|ID  +Status  +Details)`)},
}

var (
	// A tag alone proves nothing: a test may be "<input.txt" or "<Enter> <Tab>".
	firstTag = compile(`\A(?:\s|<\?(?s:.*?)\?>|<!--(?s:.*?)-->|<![A-Z](?:[^\[>]|\[(?s:.*?)\])*>)*<([\pL_][\pL\pN_.:-]*)(\s+[\pL_][^\s=<>]*\s*=|\s*/?>)`)
	prologue = compile(`\A\s*<(\?xml|!--|!DOCTYPE)`)
	shebang  = compile(`\A#! ?/\S*/(?:env +(?:-S +)?)?([a-z]+)`)
)

var xmlNames = map[string]string{
	"svg": "an SVG picture", "mxfile": "a draw.io diagram", "definitions": "a BPMN process", "log": "an XES event log",
	"testsuite": JUnit, "testsuites": JUnit, "coverage": "a coverage report", "XMI": "an XMI model",
	"scxml": "an SCXML state chart", "Workbook": "an Excel 2003 XML workbook",
}

// XMLRoot returns the name of an XML text's first element without its prefix, or "" for other text.
func XMLRoot(text []byte) string {
	head := string(text[:min(len(text), headSize)])
	tag := firstTag().FindStringSubmatch(head)
	if tag == nil {
		return ""
	}
	name, end := tag[1], strings.TrimSpace(tag[2])
	closed := strings.Contains(head, "</"+name+">") || strings.Contains(head, "</") && len(text) > headSize
	if !closed && end == ">" && !prologue.matches(head) {
		return ""
	}
	return name[strings.IndexByte(name, ':')+1:]
}

// Marked names a text that has a mark of its kind, such as XML's first tag, and returns "" for any other.
func Marked(text []byte) string {
	head := string(text[:min(len(text), 8<<10)])
	if interpreter := shebang().FindStringSubmatch(head); interpreter != nil {
		return "a script for " + interpreter[1]
	}
	root := XMLRoot(text)
	if name := xmlNames[root]; name != "" {
		return name
	}
	for _, mark := range marks {
		if mark.pattern.matches(head) && (root == "" || mark.name == "an HTML page") {
			return mark.name
		}
	}
	switch {
	case root != "":
		return fmt.Sprintf("XML that starts with <%.60s>", root)
	case prologue.matches(head):
		return "XML"
	}
	return ""
}
