package cli

import (
	"slices"
	"strings"
	"testing"
)

const graphWalkerCases = "../format/graphwalker/testdata/"

// inputs returns each test as its inputs, and fails at a step that expects a refusal.
func inputs(t *testing.T, args ...string) (tests []string) {
	t.Helper()
	for _, test := range asJSON[jsonSuite](t, args...).Tests {
		var calls []string
		for _, step := range test.Steps {
			if calls = append(calls, step.Input); step.Refused {
				t.Errorf("%q expects a refusal after %q", args, calls)
			}
		}
		tests = append(tests, strings.Join(calls, ", "))
	}
	return tests
}

func TestSuitesOfGraphWalkerModels(t *testing.T) {
	for _, method := range [][]string{nil, {"--method=w"}, {"--method=wp"}, {"--method=hsi"}, {"--method=short"}, {"--method=tour"}} {
		generate := func(file string) []string {
			return inputs(t, append([]string{"generate", graphWalkerCases + file}, method...)...)
		}
		if tests := generate("predefined-path.json"); !slices.Contains(tests, "e_1, e_3, e_3, e_2") {
			t.Errorf("%q lacks the predefined path: %q", method, tests)
		}
		if tests := generate("only-edge-starts.json"); !slices.Equal(tests, []string{"e_Go"}) {
			t.Errorf("%q gives %q", method, tests)
		}
		for file, first := range map[string]string{"start-vertex-named.json": "e_Arrive", "two-models-one-start.json": "e_Launch"} {
			tests := generate(file)
			if len(tests) == 0 || slices.ContainsFunc(tests, func(test string) bool { return !strings.HasPrefix(test, first) }) {
				t.Errorf("%s by %q gives %q", file, method, tests)
			}
		}
	}
	if out := eventour("generate", graphWalkerCases+"only-edge-starts.json"); strings.Contains(out.stdout+out.stderr, "never") {
		t.Errorf("got %+v", out)
	}
}
