package report

import (
	"fmt"
	"html/template"
	"path/filepath"
	"strconv"
	"strings"

	"eventour/app"
	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/output"
	"eventour/app/sampling"
	"eventour/app/trace"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

type resultsSection struct {
	Tally    string
	Verdict  *sampling.Verdict
	Suspects []trace.Suspect
	Stories  []export.Story
	// Failures are those without a story.
	Failures, Attachments []string
}

func newResults(tested sampling.Tested, suspects []trace.Suspect) (section *resultsSection, err error) {
	if tested.Results == nil {
		return nil, nil
	}
	section = &resultsSection{Tally: export.Count(tested.Results).String(), Suspects: suspects[:min(3, len(suspects))]}
	for _, r := range tested.Results {
		if (r.Status == suite.Failed || r.Status == suite.Error) && len(r.Shrunk) == 0 {
			section.Failures = append(section.Failures, strings.TrimSuffix(fmt.Sprintf("%s, %s. %s", r.ID, export.StatusText(r), export.Explain(r)), " "))
		}
		for _, a := range r.Attachments {
			section.Attachments = append(section.Attachments, r.ID+": "+filepath.Base(a.Path))
		}
	}
	for _, form := range suite.Forms(tested.Results) {
		section.Stories = append(section.Stories, export.StoryOf(form))
	}
	section.Attachments = firstOf(section.Attachments, 200)
	section.Failures = firstOf(section.Failures, 200)
	if tested.Sample != nil {
		section.Verdict, err = tested.Sample.Verdict(tested.Results)
	}
	return section, err
}

type sampleSection struct {
	Summary []string
	Tables  []table
	Chart   *figure
}

func newSample(s *sampling.Sample) (*sampleSection, error) {
	if s == nil {
		return nil, nil
	}
	section := &sampleSection{Summary: s.Summary()}
	for _, t := range s.Tables() {
		section.Tables = append(section.Tables, newTable(t))
	}
	if s.Method != sample.Proportional {
		return section, nil
	}
	allocation, err := chartFigure("Tests drawn from each group", chart.Allocation(&s.Sample))
	section.Chart = &allocation
	return section, err
}

type requirementsSection struct {
	Summary string
	Trace   trace.Trace
}

type clustersSection struct {
	Summary              string
	Charts               []figure
	Centres, Memberships table
	Attributes           []fact
}

func newClusters(a *app.Analysis) (*clustersSection, error) {
	if a.Clusters == nil {
		return nil, nil
	}
	tables := output.ClusterTables(a)
	section := &clustersSection{Memberships: newTable(tables[0]), Centres: newTable(tables[1]), Summary: fmt.Sprintf("The %s fall into %s by their attributes.",
		words.Count(len(a.Events), "event"), words.Count(len(a.Clusters.Centres), "cluster"))}
	for i, row := range section.Memberships.Rows {
		memberships := a.Clusters.Memberships[i]
		for k, share := range memberships {
			c := diagram.Light.ClusterColor(k + 1)
			row[len(row)-len(memberships)+k].Style = template.CSS(fmt.Sprintf("background:rgba(%d,%d,%d,%.2f)", c.R, c.G, c.B, 0.6*share))
		}
	}
	for column, name := range a.Attributes.Names {
		section.Attributes = append(section.Attributes, fact{name, app.AttributeMeaning(column)})
	}
	scattered, err := chart.Scatter(a.Scaled, a.Clusters)
	if err != nil {
		return nil, err
	}
	plane, err := chartFigure("The events, by the two main components of their attributes", scattered.Chart())
	if section.Charts = []figure{plane}; err != nil || len(a.Clusters.Validity) == 0 {
		return section, err
	}
	validity, err := chartFigure("How the number of clusters was chosen", chart.Validity(a.Clusters))
	section.Charts = append(section.Charts, validity)
	return section, err
}

type table struct {
	Name, Note string
	Header     []cell
	Rows       [][]cell
}

type cell struct {
	Text   string
	Number bool
	Style  template.CSS
}

// newTable rounds each column that has fractions to two decimals.
func newTable(from export.Table) table {
	const mostRows = 1000
	t := table{Name: from.Name}
	if len(from.Rows) > mostRows {
		t.Note = fmt.Sprintf("The first %s of %s; the workbook holds them all.", words.Number(mostRows), words.Count(len(from.Rows), "row"))
		from.Rows = from.Rows[:mostRows]
	}
	t.Rows = make([][]cell, len(from.Rows))
	for column, name := range from.Header {
		numbers, decimals := false, 0
		for _, row := range from.Rows {
			if x, ok := row[column].Number(); ok {
				if numbers = true; x != float64(int64(x)) {
					decimals = 2
				}
			}
		}
		t.Header = append(t.Header, cell{Text: name, Number: numbers})
		for i, row := range from.Rows {
			text := row[column].String()
			if x, ok := row[column].Number(); ok {
				text = strconv.FormatFloat(x, 'f', decimals, 64)
			}
			t.Rows[i] = append(t.Rows[i], cell{Text: text, Number: numbers})
		}
	}
	return t
}
