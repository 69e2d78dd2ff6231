package export

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"eventour/prioritize/suite"
)

// writeJUnit marks a test without a result as skipped, since a bare testcase reads as passed.
func writeJUnit(w io.Writer, s *suite.Suite, results []suite.Result) error {
	known := byID(results)
	outcomes := make([]suite.Result, len(s.Tests))
	for n, t := range s.Tests {
		r, ok := known[t.ID]
		if !ok {
			r = suite.Result{Status: suite.Skipped, Message: "not run"}
		}
		outcomes[n] = r
	}
	tally, model := Count(outcomes), xmlText(modelName(s))
	counts := fmt.Sprintf(`name="%s" tests="%d" failures="%d" errors="%d" skipped="%d"`,
		model, len(outcomes), tally.Failed, tally.Errors, tally.Skipped)
	lines := eachStep(s, func(step suite.Step) string {
		if expected := step.Expected(); expected != "" {
			return xmlText(step.Instruction() + arrow + expected)
		}
		return xmlText(step.Instruction())
	})
	out := buffered(w)
	fmt.Fprintf(out, "%s<testsuites %s>\n  <testsuite %s>\n", xml.Header, counts, counts)
	names := uniqueNames{}
	for n, t := range s.Tests {
		fmt.Fprintf(out, "    <testcase name=\"%s\" classname=\"%s\">\n", names.take(xmlText(t.ID)), model)
		writeProperties(out, outcomes[n])
		message := xmlText(explainIn(s, t, outcomes[n]))
		switch outcomes[n].Status {
		case suite.Passed:
		case suite.Failed:
			fmt.Fprintf(out, "      <failure message=\"%s\">%[1]s</failure>\n", message)
		case suite.Error:
			fmt.Fprintf(out, "      <error message=\"%s\">%[1]s</error>\n", message)
		default:
			fmt.Fprintf(out, "      <skipped message=\"%s\"/>\n", message)
		}
		out.WriteString("      <system-out>")
		if t.Title != "" {
			out.WriteString(xmlText(t.Title) + "\n")
		}
		for _, detail := range s.Details(t) {
			out.WriteString(xmlText(detail) + "\n")
		}
		for k, i := range t.Steps {
			fmt.Fprintf(out, "%d. %s\n", k+1, lines[i])
		}
		if out.WriteString("</system-out>\n    </testcase>\n"); failed(out) {
			break
		}
	}
	out.WriteString("  </testsuite>\n</testsuites>\n")
	return out.Flush()
}

// writeProperties keeps the parts of a failure apart, so that it reads back with its step.
func writeProperties(out *bufio.Writer, r suite.Result) {
	if r.Step == 0 {
		return
	}
	out.WriteString("      <properties>\n")
	for _, p := range [][2]string{{"step", strconv.Itoa(r.Step)}, {"expected", r.Expected}, {"actual", r.Actual}, {"message", r.Message}} {
		if p[1] != "" {
			fmt.Fprintf(out, "        <property name=\"eventour.%s\" value=\"%s\"/>\n", p[0], xmlText(p[1]))
		}
	}
	out.WriteString("      </properties>\n")
}

func xmlText(s string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(s)) // A Builder cannot fail.
	return b.String()
}

// uniqueNames counts how often each name was asked for.
type uniqueNames map[string]int

// take returns the name, numbered if it was given out before.
func (u uniqueNames) take(name string) string {
	if u[name]++; u[name] == 1 {
		return name
	}
	return u.take(fmt.Sprintf("%s (%d)", name, u[name]))
}
