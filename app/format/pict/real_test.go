package pict

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"eventour/app/internal/testfiles"
	"eventour/assets/shareddata"
)

// A reference reads a model by pattern matching, and leaves its constraints to expr-lang's own interpreter.
// All its texts are in lower case.
type reference struct {
	names  []string
	values [][]string
	checks []check
}

type check struct {
	columns []int
	program *vm.Program
	// answers are keyed by the values of the columns.
	answers map[string]bool
}

func readReference(t *testing.T, text string) (r reference) {
	text = regexp.MustCompile(`(?m)^\s*#.*$`).ReplaceAllString(strings.ToLower(text), "")
	start := append(regexp.MustCompile(`(?m)^\s*(if\s|\[)`).FindStringIndex(text), len(text))[0]
	for line := range strings.Lines(text[:start]) {
		name, list, ok := strings.Cut(line, ":")
		if !ok {
			name, list, ok = strings.Cut(line, ",")
		}
		if !ok || strings.HasPrefix(name, "{") {
			continue
		}
		var values []string
		for item := range strings.SplitSeq(list, ",") {
			if first := strings.TrimSpace(strings.Split(item, "|")[0]); !strings.HasPrefix(first, "~") {
				values = append(values, first)
			}
		}
		r.names, r.values = append(r.names, strings.TrimSpace(name)), append(r.values, values)
	}
	for source := range strings.SplitSeq(text[start:], ";") {
		c := check{answers: map[string]bool{}}
		source = regexp.MustCompile(`\[.*?\]`).ReplaceAllStringFunc(strings.Join(strings.Fields(source), " "), func(name string) string {
			c.columns = append(c.columns, slices.Index(r.names, name[1:len(name)-1]))
			return "c" + strconv.Itoa(c.columns[len(c.columns)-1])
		})
		if c.columns == nil {
			continue
		}
		source = strings.NewReplacer("<>", "!=", "<=", "<=", ">=", ">=", "=", "==", "{", "[", "}", "]").Replace(source)
		source = regexp.MustCompile(`^if(.*) ?then(.*) else(.*)$`).ReplaceAllString(source, "($1) ? ($2) : ($3)")
		source = regexp.MustCompile(`^if(.*) ?then(.*)$`).ReplaceAllString(source, "($1) ? ($2) : true")
		var err error
		if c.program, err = expr.Compile(source); err != nil {
			t.Fatal(err)
		}
		r.checks = append(r.checks, c)
	}
	return r
}

func isText(value string) bool {
	_, err := strconv.ParseFloat(value, 64)
	return err != nil
}

// allows reports whether the checks hold whose columns all have a value. Unless it is -1, it asks only those of one column.
func (r reference) allows(t *testing.T, row map[int]string, only int) bool {
	for _, c := range r.checks {
		if only >= 0 && !slices.Contains(c.columns, only) || slices.ContainsFunc(c.columns, func(column int) bool { _, set := row[column]; return !set }) {
			continue
		}
		key := ""
		for _, column := range c.columns {
			key += row[column] + "\n"
		}
		if holds, known := c.answers[key]; holds {
			continue
		} else if known {
			return false
		}
		env := map[string]any{}
		for _, column := range c.columns {
			name := "c" + strconv.Itoa(column)
			if env[name] = row[column]; !slices.ContainsFunc(r.values[column], isText) {
				env[name], _ = strconv.ParseFloat(row[column], 64)
			}
		}
		if holds, err := expr.Run(c.program, env); err != nil {
			t.Fatal(err)
		} else if c.answers[key] = holds == true; holds == false {
			return false
		}
	}
	return true
}

// completes reports whether the columns that constraints tie to those of an allowed partial row can be given values. It
// tries the column with the fewest values left first.
func (r reference) completes(t *testing.T, row map[int]string) bool {
	next, left := -1, []string(nil)
	asked := map[int]bool{}
	for _, c := range r.checks {
		if !slices.ContainsFunc(c.columns, func(column int) bool { _, set := row[column]; return set }) {
			continue
		}
		for _, column := range c.columns {
			if _, set := row[column]; set || asked[column] {
				continue
			}
			asked[column] = true
			values := slices.DeleteFunc(slices.Clone(r.values[column]), func(value string) bool {
				row[column] = value
				return !r.allows(t, row, column)
			})
			if delete(row, column); next < 0 || len(values) < len(left) {
				next, left = column, values
			}
		}
	}
	return next < 0 || slices.ContainsFunc(left, func(value string) bool {
		more := maps.Clone(row)
		more[next] = value
		return r.completes(t, more)
	})
}

func TestRealModelsAreCoveredInFewerRowsThanPICT(t *testing.T) {
	table := shareddata.Path(t, "pict/expected.tsv")
	models := regexp.MustCompile(`(?m)^(\S+)\t(\d+)`).FindAllStringSubmatch(string(testfiles.Read(t, table)), -1)
	ratios := 0.0
	for _, model := range models {
		text := testfiles.Read(t, filepath.Join(filepath.Dir(table), model[1]))
		r, made := readReference(t, string(text)), rows(t, text)
		type pair struct {
			a, b int
			x, y string
		}
		covered := map[pair]bool{}
		for _, values := range made {
			row, valid := map[int]string{}, true
			for i, value := range values {
				row[i] = strings.ToLower(value)
				valid = valid && slices.Contains(r.values[i], row[i])
			}
			if !r.allows(t, row, -1) {
				t.Errorf("%s: %v breaks a constraint", model[1], values)
			}
			for a := range values {
				for b := range a {
					covered[pair{a, b, row[a], row[b]}] = covered[pair{a, b, row[a], row[b]}] || valid
				}
			}
		}
		for a := range r.names {
			for b := range a {
				for n := range len(r.values[a]) * len(r.values[b]) {
					x, y := r.values[a][n%len(r.values[a])], r.values[b][n/len(r.values[a])]
					if row := (map[int]string{a: x, b: y}); !covered[pair{a, b, x, y}] && r.allows(t, row, -1) && r.completes(t, row) {
						t.Fatalf("%s: no row has %s %q and %s %q", model[1], r.names[a], x, r.names[b], y)
					}
				}
			}
		}
		theirs, _ := strconv.Atoi(model[2])
		ratios += float64(len(made)) / float64(theirs)
	}
	mean := ratios / float64(len(models))
	if t.Logf("%.3f times PICT's rows, over %d models", mean, len(models)); !(mean <= 0.95) {
		t.Error("want at most 0.95")
	}
}
