package export

import (
	"fmt"
	"io"
	"strings"

	"eventour/prioritize/suite"
)

// writeGherkin puts a keyword or a fixed word before all of the user's text, so that none of it can read as syntax.
func writeGherkin(w io.Writer, s *suite.Suite) error {
	out := buffered(w)
	fmt.Fprintf(out, "Feature: %s\n", harmless(modelName(s)))
	if s.Guarantee != "" {
		fmt.Fprintf(out, "  Guarantee: %s\n", harmless(s.Guarantee))
	}
	for _, gap := range s.Gaps {
		fmt.Fprintf(out, "  Not tested: %s\n", harmless(gap))
	}
	actions := eachStep(s, func(step suite.Step) string { return harmless(step.Instruction()) })
	outcomes := eachStep(s, func(step suite.Step) string {
		switch {
		case step.Refused:
			return "it is refused"
		case step.Expect == "" && step.Output != "":
			return "the output is " + harmless(step.Expected())
		}
		return harmless(step.Expected())
	})
	for _, t := range s.Tests {
		var tags []string
		if t.Rank > 0 {
			tags = append(tags, fmt.Sprintf("@rank-%d", t.Rank))
		}
		for _, requirement := range s.Requirements(t) {
			tags = append(tags, tag(requirement))
		}
		if len(tags) > 0 {
			out.WriteString("\n  " + strings.Join(tags, " "))
		}
		fmt.Fprintf(out, "\n  Scenario: %s\n", title(s, t, titleLimit))
		for _, detail := range s.Details(t) {
			fmt.Fprintf(out, "    %s\n", harmless(detail))
		}
		out.WriteString("    Given the system is reset\n")
		keyword := "When"
		for _, i := range t.Steps {
			fmt.Fprintf(out, "    %s %s\n", keyword, actions[i])
			keyword = "And"
			if outcomes[i] != "" {
				fmt.Fprintf(out, "    Then %s\n", outcomes[i])
				keyword = "When"
			}
		}
		if failed(out) {
			break
		}
	}
	return out.Flush()
}

// tag replaces what would end a tag or start another.
func tag(name string) string {
	return "@" + strings.ReplaceAll(strings.Join(strings.Fields(harmless(name)), "_"), "@", "_")
}
