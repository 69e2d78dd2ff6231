package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"eventour/prioritize/suite"
)

func writeMarkdownSuite(w io.Writer, s *suite.Suite, results []suite.Result) error {
	out := buffered(w)
	fmt.Fprintf(out, "# Tests of %s\n\n", markdownText(modelName(s)))
	if s.Guarantee != "" {
		fmt.Fprintf(out, "Guarantee: %s\n\n", markdownText(s.Guarantee))
	}
	if s.Order != "" {
		fmt.Fprintf(out, "Order: %s, seed %d\n\n", markdownText(s.Order), s.Seed)
	}
	for _, gap := range s.Gaps {
		fmt.Fprintf(out, "Not tested: %s\n\n", markdownText(gap))
	}
	rows := eachStep(s, func(step suite.Step) string {
		return " | " + markdownText(step.Instruction()) + " | " + markdownText(step.Expected()) + " |\n"
	})
	outcomes := outcomesOf(s, results)
	for position, t := range s.Tests {
		fmt.Fprintf(out, "## %s\n\n", markdownText(heading(t)))
		var facts []string
		if t.Rank > 0 {
			facts = append(facts, fmt.Sprintf("Rank: %d", t.Rank), fmt.Sprintf("Score: %.6g", t.Score))
		}
		if t.Status != "" {
			facts = append(facts, "Change: "+t.Status)
		}
		facts = append(facts, s.Details(t)...)
		if requirements := s.Requirements(t); len(requirements) > 0 {
			facts = append(facts, "Requirements: "+strings.Join(requirements, ", "))
		}
		if r := outcomes[position]; r.Status != "" {
			facts = append(facts, strings.TrimSpace("Result: "+StatusText(r)+". "+Explain(r)))
		}
		for _, fact := range facts {
			out.WriteString("- " + markdownText(fact) + "\n")
		}
		if len(facts) > 0 {
			out.WriteByte('\n')
		}
		out.WriteString("| Step | Do | Expect |\n| ---: | --- | --- |\n")
		for n, i := range t.Steps {
			fmt.Fprintf(out, "| %d%s", n+1, rows[i])
		}
		if out.WriteByte('\n'); failed(out) {
			break
		}
	}
	return out.Flush()
}

func writeMarkdownTable(out *bufio.Writer, s sheet) {
	if s.name != "" {
		out.WriteString("## " + markdownText(s.name) + "\n\n")
	}
	styles := s.styles()
	write := func(row []Cell) {
		for i := range s.header {
			out.WriteString("| ")
			if i < len(row) {
				out.WriteString(markdownText(row[i].rounded(styles[i].decimals)))
			}
			out.WriteByte(' ')
		}
		out.WriteString("|\n")
	}
	write(texts(s.header))
	for _, column := range styles {
		if column.numeric {
			out.WriteString("| ---: ")
		} else {
			out.WriteString("| --- ")
		}
	}
	out.WriteString("|\n")
	for row := range s.rows {
		if write(row); failed(out) {
			return
		}
	}
}

var markdownEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "|", `\|`, "`", "\\`",
	"*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "#", `\#`, "~", `\~`, "$", `\$`)

// markdownText makes text literal anywhere but at the start of a line.
func markdownText(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = markdownEscaper.Replace(harmless(line))
	}
	return strings.Join(lines, "<br>")
}
