package augment

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"eventour/app/internal/words"
)

// maxListed bounds the branches and the mutants that the text lists. The JSON has them all.
const maxListed = 15

// WriteText writes the report for a person: the findings, the targets, what is left, and the scores.
func (r *Report) WriteText(w io.Writer) error {
	if len(r.Targets) == 0 {
		_, err := fmt.Fprintf(w, "No function of %s is new or has changed.\n", r.Package)
		return err
	}
	var out strings.Builder
	section := func(title string, lines []string, most int) {
		if len(lines) > most {
			lines = append(lines[:most:most], fmt.Sprintf("and %d more; --format json lists them all", len(lines)-most))
		}
		if len(lines) > 0 {
			fmt.Fprintf(&out, "%s:\n  %s\n\n", title, strings.Join(lines, "\n  "))
		}
	}
	var differences, failures, skipped, notes, untaken, survivors []string
	for _, f := range r.Findings {
		text := f.Call + "\n    now:    " + f.Now
		if f.Before != "" {
			text += "\n    before: " + f.Before
		}
		if f.Kind == differs {
			differences = append(differences, text)
		} else {
			failures = append(failures, text)
		}
	}
	section("The old and the new version differ", differences, len(differences))
	section("These calls panic, crash or hang", failures, len(failures))
	section("These existing tests fail on the new version", r.Failing, maxListed)

	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "function\twhy\tbranches taken\tmutants killed\ttest")
	for _, t := range r.Targets {
		test := map[bool]string{true: "skipped", false: "-"}[t.Skipped != ""]
		if t.Test != "" {
			test = t.Test
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", t.Name, t.Why, t.Branches, t.Mutants, test)
		for _, note := range t.Notes {
			notes = append(notes, t.Name+": "+note)
		}
		if t.Skipped != "" {
			skipped = append(skipped, t.Name+": "+t.Skipped)
		} else {
			untaken, survivors = append(untaken, t.Untaken...), append(survivors, t.Survivors...)
		}
	}
	_ = table.Flush() // it writes to memory
	out.WriteString("\n")
	section("Skipped", skipped, len(skipped))
	section("Notes", notes, len(notes))
	section("No test takes these branches, which may be impossible", untaken, maxListed)
	section("No test kills these mutants, which may behave as the code does", survivors, maxListed)
	fmt.Fprintf(&out, "Branch coverage of the changed code: %s.\n", r.Branches.sentence("branches"))
	fmt.Fprintf(&out, "Mutation score of the changed code: %s.\n", r.Mutants.sentence("mutants"))
	_, err := io.WriteString(w, out.String())
	return err
}

func (s Score) String() string {
	if s.Total == 0 {
		return "-"
	}
	return fmt.Sprintf("%d → %d of %d", s.Before, s.After, s.Total)
}

func (s Score) sentence(things string) string {
	if s.Total == 0 {
		return "there are no " + things + " to count"
	}
	share := func(n int) string { return words.Percent(float64(n) / float64(s.Total)) }
	return fmt.Sprintf("%s before and %s after (%s)", share(s.Before), share(s.After), s)
}
