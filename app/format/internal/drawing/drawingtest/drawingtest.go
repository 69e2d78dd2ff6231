// Package drawingtest helps to test the readers of drawings.
package drawingtest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
)

// Arrows spells a model's arcs or transitions by their ends' names, sorted, as in "[ > Pay, Pay -ok> ]".
func Arrows(p *project.Project, model string) string {
	outline := p.Outline(model)
	names := map[string]string{esg.Entry: esg.Entry, esg.Exit: esg.Exit}
	for _, n := range outline.Nodes {
		names[n.ID] = n.Name
	}
	var arrows []string
	for _, e := range outline.Edges {
		if e.Label != "" {
			e.Label = "-" + e.Label
		}
		arrows = append(arrows, names[e.From]+" "+e.Label+"> "+names[e.To])
	}
	slices.Sort(arrows)
	return strings.Join(arrows, ", ")
}

// Problems returns the messages of the project's problems, a line for each.
func Problems(p *project.Project) string {
	var messages []string
	for _, problem := range catalog.Check(p) {
		messages = append(messages, problem.Message)
	}
	return strings.Join(messages, "\n")
}

// A failer is a test, or one case of a property test.
type failer interface {
	Helper()
	Errorf(format string, args ...any)
}

// Sound fails the test if a project has a fault that is an import's and no drawing's, or cannot be saved.
func Sound(t failer, p *project.Project) {
	t.Helper()
	for _, problem := range catalog.Check(p) {
		if problem.Severity == esg.Error && !slices.Contains([]string{"unreachable", "empty", "no-initial"}, problem.Code) {
			t.Errorf("%s: %s (%s)", problem.Model, problem.Message, problem.Code)
		}
	}
	data, err := project.Marshal(p)
	if err == nil {
		_, err = project.Parse(data)
	}
	if err != nil {
		t.Errorf("the project cannot be saved: %v", err)
	}
}

// Node runs a script with some texts as JSON on its standard input, and decodes what it prints. The script's argument
// is the folder of npm's packages. The test skips without the one that it needs.
func Node[T any](t *testing.T, script, needs string, texts []string) (result T) {
	t.Helper()
	cache, _ := os.UserCacheDir()
	modules := filepath.Join(cache, "eventour", "npm", "node_modules")
	if _, err := os.Stat(filepath.Join(modules, needs)); err != nil {
		t.Skipf("npm's %s is missing; make test installs it", needs)
	}
	input, _ := json.Marshal(texts)
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "node", script, modules)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil {
		t.Fatalf("%v: %s", err, &log)
	}
	return result
}
