package scaffold

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"eventour/app/internal/words"
)

// A Report says what [Write] did, and what is left to the tester.
type Report struct {
	Language         *Language
	Dir              string
	Tests, Functions int
	// Fresh is true if the steps file is new.
	Fresh bool
	// Missing names the functions that the steps file lacks, and Changed those that do not name the model's parameters
	// in the model's order. Stubs is the source of both.
	Missing, Changed []string
	Stubs            string
	// Unused names the functions that the last scaffold called, and this one does not.
	Unused []string
}

// compare reads the steps file as text, which is enough for a hint. The tests find out for certain.
func (r *Report) compare(functions []function, source string, before []function) {
	signatures := map[string]string{}
	for _, found := range regexp.MustCompile(`(?m)^[ \t]*`+r.Language.declares+`([\pL\pN_]+)\s*\(([^)]*)`).FindAllStringSubmatch(source, -1) {
		if _, seen := signatures[found[1]]; !seen {
			signatures[found[1]] = found[2]
		}
	}
	var stubs []string
	for _, f := range functions {
		switch signature, declared := signatures[f.Name]; {
		case !declared:
			r.Missing, stubs = append(r.Missing, f.Name), append(stubs, f.Stub)
		case !namesInOrder(signature, f.Params):
			r.Changed, stubs = append(r.Changed, f.Name), append(stubs, f.Stub)
		}
		delete(signatures, f.Name)
	}
	for _, f := range before {
		if _, declared := signatures[f.Name]; declared {
			r.Unused = append(r.Unused, f.Name)
		}
	}
	r.Stubs = strings.Join(stubs, "\n")
}

func namesInOrder(signature string, params []param) bool {
	rest := strings.FieldsFunc(signature, func(r rune) bool { return r != '_' && !inIdentifier(r) })
	for _, p := range params {
		i := slices.Index(rest, p.As)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// Paragraphs puts the report into sentences, without the stubs.
func (r *Report) Paragraphs() []string {
	const mostNamed = 20
	steps := filepath.Join(r.Dir, r.Language.StepsFile)
	text := []string{fmt.Sprintf("Wrote %s for %s, beside %s.", words.Count(r.Tests, "test"), r.Language.Framework, steps)}
	if r.Fresh {
		return append(text, fmt.Sprintf("Fill in the %s of that file. Then, in the project's folder, run: %s",
			words.Count(r.Functions, "step"), strings.Join(r.Language.Test, " && ")),
			"The steps are also an adapter, whose command there is: "+r.Language.Adapter)
	}
	for _, list := range []struct {
		label string
		names []string
	}{
		{"Missing from that file", r.Missing},
		{"With other parameters than in the model", r.Changed},
		{"No longer called", r.Unused},
	} {
		if len(list.names) > 0 {
			text = append(text, list.label+": "+words.List(list.names, mostNamed)+".")
		}
	}
	if r.Stubs == "" {
		text = append(text, "That file has a function for every step.")
	}
	return text
}
