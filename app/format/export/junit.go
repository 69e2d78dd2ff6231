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

// writeJUnit keeps to the schema junit-10.xsd. It marks a test without a result as skipped, since a bare testcase
// reads as passed.
func writeJUnit(w io.Writer, s *suite.Suite, results []suite.Result) error {
	outcomes, names, taken := outcomesOf(s, results), make([]string, len(s.Tests)), uniqueNames{}
	seconds := 0.0
	for n, t := range s.Tests {
		if outcomes[n].Status == "" {
			outcomes[n].Status, outcomes[n].Message = suite.Skipped, "not run"
		}
		names[n] = taken.take(xmlText(t.ID))
		seconds += outcomes[n].Seconds
	}
	tally, model := Count(outcomes), xmlText(modelName(s))
	suiteName := model
	if tally.Simulated > 0 {
		suiteName += " (simulated)"
	}
	counts := fmt.Sprintf(`name="%s" tests="%d" failures="%d" errors="%d" time="%.3f"`, suiteName, len(outcomes), tally.Failed, tally.Errors, seconds)
	lines := eachStep(s, func(step suite.Step) string {
		if expected := step.Expected(); expected != "" {
			return xmlText(step.Instruction() + arrow + expected)
		}
		return xmlText(step.Instruction())
	})
	out := buffered(w)
	fmt.Fprintf(out, "%s<testsuites %s>\n  <testsuite %[2]s skipped=\"%d\">\n", xml.Header, counts, tally.Skipped)
	writeProperties(out, s, names, outcomes)
	for n, t := range s.Tests {
		fmt.Fprintf(out, "    <testcase name=\"%s\" classname=\"%s\" time=\"%s\">\n", names[n], model, strconv.FormatFloat(outcomes[n].Seconds, 'f', -1, 64))
		explained := ExplainIn(s, t, outcomes[n])
		message := xmlText(explained)
		switch outcomes[n].Status {
		case suite.Passed:
		case suite.Failed:
			fmt.Fprintf(out, "      <failure message=\"%s\">%s</failure>\n", message, xmlText(failureText(explained, outcomes[n])))
		case suite.Error:
			fmt.Fprintf(out, "      <error message=\"%s\">%s</error>\n", message, xmlText(failureText(explained, outcomes[n])))
		default:
			fmt.Fprintf(out, "      <skipped message=\"%s\"/>\n", message)
		}
		out.WriteString("      <system-out>")
		for _, a := range outcomes[n].Attachments {
			// The form that Jenkins and GitLab look for.
			out.WriteString(xmlText("[[ATTACHMENT|"+a.Path+"]]") + "\n")
		}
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

// writeProperties writes what JUnit XML has no other place for. The schema allows properties only in a testsuite, so
// each ends in the name of its testcase, as in "eventour.fingerprint.T1".
func writeProperties(out *bufio.Writer, s *suite.Suite, names []string, outcomes []suite.Result) {
	write := func(name, value string) {
		if value != "" {
			fmt.Fprintf(out, "      <property name=\"eventour.%s\" value=\"%s\"/>\n", name, xmlText(value))
		}
	}
	out.WriteString("    <properties>\n")
	write("model", s.Model)
	for n, r := range outcomes {
		write("fingerprint."+names[n], r.Fingerprint)
		write("system."+names[n], string(r.System))
		if r.Blocked {
			write("blocked."+names[n], "true")
		}
		if r.Step > 0 {
			write("step."+names[n], strconv.Itoa(r.Step))
		}
		if r.Flaky || r.Shrunk != nil {
			write("diagnosis."+names[n], jsonText(r.Diagnosis))
		}
		write("expected."+names[n], r.Expected)
		write("actual."+names[n], r.Actual)
		if r.Step > 0 || r.Expected != "" || r.Actual != "" || r.Status == suite.Passed {
			write("message."+names[n], r.Message)
		}
	}
	out.WriteString("    </properties>\n")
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
