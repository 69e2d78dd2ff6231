package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const porch, shed = graphWalkerCases + "porch.graphml", graphWalkerCases + "shed.graphml"

func TestGraphWalkerFilesOpenTogether(t *testing.T) {
	attic := tempFile(t, "attic.json", `{"models": [{"vertices": [{"id": "n0", "name": "v_Porch", "sharedState": "Porch"}],
		"edges": [{"id": "e0", "name": "e_Climb", "sourceVertexId": "n0", "targetVertexId": "n0"}]}]}`)
	saved := filepath.Join(t.TempDir(), "house.eventour.json")
	succeed(t, "convert", porch, shed, attic, saved)
	for _, files := range [][]string{{porch, shed, attic}, {attic, shed, porch, shed}, {saved}} {
		tests := inputs(t, append([]string{"generate", "--method=tour"}, files...)...)
		for _, input := range []string{"e_ToPorch", "e_Sit, e_Stand", "e_Climb"} {
			if all := strings.Join(tests, "\n"); !strings.Contains(all, input) || strings.Count(all, "e_Arrive") != len(tests) {
				t.Errorf("%q give %q", files, tests)
			}
		}
		if out := eventour(append([]string{"check"}, files...)...); out.status != 0 || strings.Contains(out.stderr, "shared") {
			t.Errorf("%q give %+v", files, out)
		}
	}
	for want, files := range map[string][]string{"Porch of porch, Shed of porch\n": {porch}, "together: Porch of porch\n": {porch, shed}} {
		if out := eventour(append([]string{"check"}, files...)...); !strings.Contains(out.stderr, want) {
			t.Errorf("%q give %q", files, out.stderr)
		}
	}

	var shown []string
	Program{Stdout: io.Discard, Stderr: io.Discard, Window: func(paths []string, _ string) error {
		shown = paths
		return nil
	}}.Run(t.Context(), []string{porch, shed})
	if !slices.Equal(shown, []string{porch, shed}) {
		t.Errorf("the window shows %q", shown)
	}
}

func TestOnlyGraphWalkerFilesOpenTogether(t *testing.T) {
	second := tempFile(t, "second.graphml", readFile(t, shed))
	for want, args := range map[string][]string{
		"unexpected argument":      {"check", "example:shop", shed},
		"nowhere.graphml: no such": {"check", porch, "nowhere.graphml"},
		"broken.graphml: ":         {"check", porch, tempFile(t, "broken.graphml", "<graphml>")},
		"would overwrite":          {"generate", porch, second, "--format=json", "-o", second},
	} {
		if out := eventour(args...); out.status != statusUsage || !strings.Contains(out.stderr, want) {
			t.Errorf("%q gives %+v", args, out)
		}
	}
	if got := succeed(t, "augment", porch, second); got == "" {
		t.Error("two versions are not compared")
	}
}
