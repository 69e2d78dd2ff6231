package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// eventour runs a command line as on a machine without a display.
func eventour(args ...string) outcome { return eventourWith(context.Background(), "", args...) }

func eventourWith(ctx context.Context, stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	p := Program{Version: "9.8.7", Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
		Window: func([]string, string) error { return ErrNoWindow }}
	status := p.Run(ctx, args)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed returns what a command line prints.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	out := eventour(args...)
	if out.status != 0 {
		t.Fatalf("eventour %q: status %d: %s", args, out.status, out.stderr)
	}
	return out.stdout
}

// asJSON returns what a command line prints with --format json.
func asJSON[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	text := succeed(t, append([]string{args[0], "--format", "json"}, args[1:]...)...)
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		t.Fatalf("eventour %q: %v in %s", args, err, text)
	}
	return result
}

// jsonSuite spells out the promised fields, apart from the types that write them.
type jsonSuite struct {
	Format int        `json:"format"`
	Model  string     `json:"model"`
	Seed   int        `json:"seed"`
	Tests  []jsonTest `json:"tests"`
}

type jsonTest struct {
	ID     string     `json:"id"`
	Rank   *int       `json:"rank"`
	Score  *float64   `json:"score"`
	Status string     `json:"status"`
	Steps  []jsonStep `json:"steps"`
}

type jsonStep struct {
	ID      string                     `json:"id"`
	Name    string                     `json:"name"`
	Input   string                     `json:"input"`
	Args    map[string]json.RawMessage `json:"args"`
	Output  string                     `json:"output"`
	From    string                     `json:"from"`
	Refused bool                       `json:"refused"`
}

func (s jsonSuite) steps() (n int) {
	for _, t := range s.Tests {
		n += len(t.Steps)
	}
	return n
}

func (s jsonSuite) ids() (ids []string) {
	for _, t := range s.Tests {
		ids = append(ids, t.ID)
	}
	return ids
}

// tempFile writes a file into a folder of its own and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
