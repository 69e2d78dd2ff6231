package evaluate

import (
	"fmt"
	"strings"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/model"
)

// Summary gives the score, and what it leaves open, in a few sentences.
func (m *Mutation) Summary() string {
	if m.Mutants == 0 {
		return "The model has no mutants, since nothing in it can happen."
	}
	text := fmt.Sprintf("Mutation score %s: the tests kill %s of %s", words.Percent(m.Score), words.Number(m.Killed), words.Count(m.Killed+m.Survived, "mutant"))
	if m.Equivalent > 0 {
		text += fmt.Sprintf(", not counting %s proved equivalent to the model", words.Number(m.Equivalent))
	}
	sentences, needs := []string{text + "."}, map[string]int{}
	for _, s := range m.Survivors {
		if !s.Equivalent {
			needs[s.Needs]++
		}
	}
	if n := needs[""]; n > 0 {
		sentences = append(sentences, fmt.Sprintf("They miss %s not proved equivalent, which other tests may kill.", words.Count(n, "mutant")))
	}
	if n := needs[model.NeedsFaulty]; n > 0 {
		sentences = append(sentences, fmt.Sprintf("Only tests of faulty pairs can kill the %s.", words.Count(n, "extra arc")))
	}
	if n := needs[model.NeedsComplete]; n > 0 {
		sentences = append(sentences, fmt.Sprintf("It takes complete sequences to kill the %s.", words.Count(n, "survivor")))
	}
	if m.Made > m.Mutants {
		sentences = append(sentences, fmt.Sprintf("The model has %s, and the seed drew %s of them.", words.Count(m.Made, "mutant"), words.Number(m.Mutants)))
	}
	return strings.TrimSpace(strings.Join(append(sentences, m.Omitted), " "))
}

// kindTable has a row for each kind of mutant, and one for all.
func (m *Mutation) kindTable() export.Table {
	t := export.Table{Name: "Mutants", Header: []string{"Kind", "Mutants", "Killed", "Survived", "Equivalent", "Score"}}
	add := func(kind string, c MutantCount) {
		t.Rows = append(t.Rows, []export.Cell{
			export.Text(kind), export.Int(c.Mutants), export.Int(c.Killed), export.Int(c.Survived), export.Int(c.Equivalent), export.Number(c.Score),
		})
	}
	for _, c := range m.Kinds {
		add(c.Kind, c)
	}
	add("all", m.MutantCount)
	return t
}

// survivorTable has a row for each survivor. Unless most is 0, it lists so many and counts the rest.
func (m *Mutation) survivorTable(most int) export.Table {
	t := export.Table{Name: "Survivors", Header: []string{"Kind", "Why", "Mutant"}}
	for i, s := range m.Survivors {
		if i == most && most > 0 {
			t.Rows = append(t.Rows, []export.Cell{{}, {}, export.Text(fmt.Sprintf("and %s more, which the mutants command lists", words.Number(len(m.Survivors)-i)))})
			break
		}
		t.Rows = append(t.Rows, []export.Cell{export.Text(s.Kind), export.Text(s.Why()), export.Text(s.Description)})
	}
	return t
}

// Tables returns the result as a format shows it. CSV, which holds one table, has the survivors.
func (m *Mutation) Tables(format export.Format) []export.Table {
	switch {
	case format == export.CSV:
		return []export.Table{m.survivorTable(0)}
	case format != export.Aligned:
		return []export.Table{sentenceTable([]string{m.Summary()}), m.kindTable(), m.survivorTable(0)}
	case len(m.Survivors) == 0:
		return []export.Table{m.kindTable()}
	}
	return []export.Table{m.survivorTable(0), m.kindTable()}
}

func sentenceTable(sentences []string) export.Table {
	t := export.Table{Name: "Summary", Header: []string{"In words"}}
	for _, s := range sentences {
		t.Rows = append(t.Rows, []export.Cell{export.Text(s)})
	}
	return t
}
