// Package report writes one self-contained HTML page about a suite, for a reader without Eventour.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"io"
	"slices"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/sampling"
	"eventour/app/trace"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
)

// A page is everything that the template shows. A section that is empty is left out.
type page struct {
	Title, Notes, Guarantee string
	Style                   template.CSS
	Facts                   []fact
	Gaps                    []string
	Results                 *resultsSection
	History                 *historySection
	Sample                  *sampleSection
	Diagrams                []figure
	Tests                   testsSection
	Requirements            *requirementsSection
	Clusters                *clustersSection
}

type fact struct{ Value, Name string }

// A figure is a picture, or the reason why there is none.
type figure struct {
	Caption, Note string
	SVG           template.HTML
}

// Write writes the page for an analysis, which should be clustered and ranked, and for what was tested of it.
// A model without positions is laid out first. The same input gives the same bytes.
func Write(ctx context.Context, w io.Writer, a *app.Analysis, tested sampling.Tested) error {
	s := a.Best()
	p := page{Title: cmp.Or(a.Model.Name(), "Suite"), Guarantee: s.Guarantee, Style: template.CSS(style), Gaps: firstOf(s.Gaps, 100), Tests: newTests(a, tested)}
	p.Facts = []fact{{words.Number(len(s.Tests)), "tests"}, {words.Number(s.Length()), "steps"}}
	if a.Project != nil {
		p.Notes = a.Project.Notes
	}
	suspects, err := trace.Suspects(ctx, a, tested.Results)
	if err != nil {
		return err
	}
	if p.Diagrams, err = diagrams(ctx, a, suspects); err != nil {
		return err
	}
	if p.Results, err = newResults(tested, suspects); err != nil {
		return err
	}
	if p.History, err = newHistory(a, tested.History); err != nil {
		return err
	}
	if p.Sample, err = newSample(tested.Sample); err != nil {
		return err
	}
	if p.Clusters, err = newClusters(a); err != nil {
		return err
	}
	if trace := tested.Trace(a); len(trace) > 0 {
		p.Requirements = &requirementsSection{trace.Summary(), trace}
		p.Facts = append(p.Facts, fact{words.Number(len(trace)-len(trace.Uncovered())) + " of " + words.Number(len(trace)), "requirements covered"})
	}
	if tested.Sample != nil {
		p.Facts = append(p.Facts, fact{words.Number(len(tested.Sample.Tests)), "tests in the sample"})
	}
	if tested.Results != nil {
		tally := export.Count(tested.Results)
		p.Facts = append(p.Facts, fact{words.Number(tally.Passed), "passed"}, fact{words.Number(tally.Failed), "failed"})
		if tally.Simulated > 0 {
			p.Facts = append(p.Facts, fact{words.Number(tally.Simulated), "of these results simulated"})
		}
	}
	t, err := template.New("page").Funcs(template.FuncMap{"list": words.List}).Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// firstOf keeps a list readable, and ends it with how many items were left out.
func firstOf(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(slices.Clone(items[:most]), "And "+words.Number(len(items)-most)+" more.")
}
