package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
)

const returns = "../format/drawio/testdata/returns.drawio"

func TestASloppyDrawingIsMended(t *testing.T) {
	sloppy := tempFile(t, "sloppy.txt", "flowchart TD\nStart --> a --> End\nb --> c --> a\na --> d\n")
	if out := eventour("check", sloppy); out.status != statusFailed || !strings.Contains(out.stdout, `"b" cannot be reached`) || !strings.Contains(out.stdout, `No arrow leaves "d"`) {
		t.Errorf("%+v", out)
	}
	mended := filepath.Join(t.TempDir(), "mended.eventour.json")
	if out := eventour("convert", sloppy, mended, "--mend"); strings.Count(out.stderr, "mended: ") != 2 || succeed(t, "check", mended) != "No problems.\n" {
		t.Errorf("%+v", out)
	}
}

func TestANewerDiagramKeepsActionsAndTestIDs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "returns.eventour.json")
	succeed(t, "convert", returns, path)
	p, err := project.Parse([]byte(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	p.Graphs[0].Events[0].Action = "Press Return"
	if err := project.Save(path, p); err != nil {
		t.Fatal(err)
	}
	lastSteps := func() (tests []string) {
		for _, test := range asJSON[jsonSuite](t, "generate", path).Tests {
			tests = append(tests, test.ID+" "+test.Steps[len(test.Steps)-1].ID)
		}
		return tests
	}
	before, saved := lastSteps(), readFile(t, path)
	newer := tempFile(t, "v2.drawio", strings.NewReplacer("Get the refund", "Get the money back", "</root>", `<mxCell id="ask" value="Ask a question" vertex="1" parent="1"/>
		<mxCell edge="1" source="start" target="ask"/><mxCell edge="1" source="ask" target="end"/></root>`).Replace(readFile(t, returns)))
	if out := eventour("convert", newer, path); out.status != statusUsage || !strings.Contains(out.stderr, "--from") {
		t.Errorf("convert gives %+v", out)
	}
	if out := eventour("update", path, "--from", newer, "--check"); out.status != statusFailed || readFile(t, path) != saved {
		t.Errorf("--check gives %+v", out)
	}
	if out := eventour("update", path, "--from", newer); out.status != 0 || !strings.Contains(out.stderr, `"Ask a question" is new`) {
		t.Fatalf("%+v", out)
	}
	if got, text := lastSteps(), readFile(t, path); !slices.Equal(got, append(before, "T4 ask")) || !strings.Contains(text, "Press Return") || !strings.Contains(text, "money back") {
		t.Errorf("the tests were %q and are %q, of %s", before, got, text)
	}
	succeed(t, "update", path, "--from", newer, "--check")
	if out := eventour("update", path, "--from", "../format/bpmn/testdata/order.bpmn"); out.status != statusUsage || !strings.Contains(out.stderr, "no version of") {
		t.Errorf("another diagram gives %+v", out)
	}
}

func TestMermaidIsWrittenAndReadBack(t *testing.T) {
	want := asJSON[jsonSuite](t, "generate", "example:hotel")
	for name, flags := range map[string][]string{"hotel.mmd": nil, "hotel.md": {"--format", "mermaid-md"}} {
		path := filepath.Join(t.TempDir(), name)
		succeed(t, append([]string{"convert", "example:hotel", path}, flags...)...)
		if got := asJSON[jsonSuite](t, "generate", path); got.steps() != want.steps() || len(got.Tests) != len(want.Tests) {
			t.Errorf("%s gives %d tests of %d steps", name, len(got.Tests), got.steps())
		}
	}
}
