package learn

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/format/suitefile"
	"eventour/app/internal/testfiles"
	"eventour/app/keep"
	"eventour/app/project"
)

func compared(t rapid.TB, p *project.Project, f *suitefile.File) *Comparison {
	t.Helper()
	c, err := Compare(context.Background(), observe(f), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func example(t *testing.T, name string) *project.Project {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func forbiddenIn(c *Comparison) (whats []string) {
	for _, f := range c.Forbidden {
		whats = append(whats, f.What)
	}
	return whats
}

func TestALogAgainstAGraphAgreesWithTheirSetsOfPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		modelled, _ := somePaths(t, "model")
		modelled = append(modelled, "a,b,c")
		paths, cases := somePaths(t, "log")
		p := draw(t, observe(file(modelled)), Options{}).Project
		c, allowed, seen := compared(t, p, file(paths, cases...)), pairsIn(modelled), pairsIn(paths, cases...)
		forbidden, uncovered, usage := 0, 0, map[string]int{}
		for pair := range seen {
			forbidden += 1 - min(allowed[pair], 1)
		}
		gap := pairsIn(pathsIn(c.Gap))
		for pair := range allowed {
			if usage[pair] = seen[pair]; seen[pair] == 0 && gap[pair] == 0 {
				t.Fatalf("%s is in neither the log nor %q", pair, pathsIn(c.Gap))
			}
			uncovered += 1 - min(seen[pair], 1)
		}
		if len(c.Forbidden) != forbidden || len(c.Uncovered) != uncovered || c.Goals != len(allowed) || len(c.Gap.Tests) > uncovered {
			t.Fatalf("want %d forbidden and %d uncovered, got %+v", forbidden, uncovered, c)
		}
		if change, _ := edit.Apply(p, edit.SetUsage(c.Usage)); !maps.Equal(usageIn(change.Project.Graphs[0]), usage) {
			t.Fatalf("the usage is %v, want %v", c.Usage, usage)
		}
	})
}

func TestTheGapTakesTheFewestSteps(t *testing.T) {
	p := draw(t, observe(file([]string{"a,a,b,b,c", "a,b,c"})), Options{}).Project
	c := compared(t, p, file([]string{"A,a.,b,c", "a,b,c", "a,c", "a,x,b"}))
	if got := pathsIn(c.Gap); !slices.Equal(got, []string{"a,b,b,c"}) || c.FittingTests != 2 || c.Redundant[0].ID != "C2" {
		t.Errorf("got %q and %+v", got, c)
	}
	if want := []string{"“c” follows “a”.", "The model has no step “x”.", "It ends after “b”."}; !slices.Equal(forbiddenIn(c), want) {
		t.Errorf("got %q", forbiddenIn(c))
	}
	base, added := c.Pin(keep.Empty(p, c.Model))
	if _, again := c.Pin(base); added != 2 || again != 0 {
		t.Errorf("%d tests were pinned, and then %d", added, again)
	}
	_, err := Compare(t.Context(), observe(file([]string{"y"})), p, nil)
	testfiles.Refused(t, err, "none of these steps")
}

func TestEachExampleAllowsItsOwnSuiteAndMissesWhatIsTakenFromIt(t *testing.T) {
	for _, e := range app.Examples() {
		p := example(t, e.Name)
		p.Options.Generate.Method = "tour"
		a, err := app.Generate(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		if c := compared(t, p, &suitefile.File{Suite: a.Suite}); len(c.Forbidden)+len(c.Uncovered)+len(c.Gap.Tests) > 0 || c.FittingTests != len(a.Suite.Tests) {
			t.Errorf("%s: %q %v", e.Name, c.Summary(), forbiddenIn(c))
		}
		part := &suitefile.File{Suite: a.Suite.Pick([]int{0})}
		gap := &suitefile.File{Suite: compared(t, p, part).Gap}
		if c, err := Compare(t.Context(), observe(part, gap), p, nil); err != nil || len(c.Forbidden)+len(c.Uncovered) > 0 {
			t.Errorf("%s, with its gap filled: %+v, %v", e.Name, c, err)
		}
	}
}

func TestALogAgainstAMachine(t *testing.T) {
	p, err := project.Parse([]byte(`{"format": 1, "machines": [{"name": "Till", "initial": "shut", "states": [{"id": "shut"}, {"id": "open"}],
		"memory": [{"name": "n", "initial": 0}], "inputs": [{"name": "open"}, {"name": "sell"}, {"name": "shut"}],
		"functions": [{"name": "OPEN", "input": "open", "output": "ok"}, {"name": "SHUT", "input": "shut", "output": "ok"},
			{"name": "SELL", "input": "sell", "guard": "n < 2", "update": {"n": "n + 1"}, "output": "ok"}],
		"transitions": [{"from": "shut", "function": "OPEN", "to": "open"}, {"from": "open", "function": "SELL", "to": "open"},
			{"from": "open", "function": "SHUT", "to": "shut"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	c := compared(t, p, file([]string{"Open,Sell", "Open,Sell,Sell,Sell", "Sell"}, 5, 2, 1))
	if want := []string{"The model refuses “Sell” in open.", "“Sell” comes first."}; !slices.Equal(forbiddenIn(c), want) || c.FittingCases != 5 {
		t.Errorf("got %q and %+v", forbiddenIn(c), c)
	}
	if len(c.Uncovered) != 1 || !strings.HasPrefix(c.Uncovered[0].Name, "SHUT") || !slices.Equal(pathsIn(c.Gap), []string{"open,shut"}) {
		t.Errorf("got %v and %q", c.Uncovered, pathsIn(c.Gap))
	}
}

func TestALogAgainstAGraphWithRules(t *testing.T) {
	c := compared(t, example(t, "checkout"), file([]string{
		"cart,guest,address,card,confirm,done", "cart,guest,address,card,done", "cart,login/right,address,bad,address,invoice,done",
		"cart,login/wrong,login/wrong,login/wrong,See the account locked", "cart,guest,address,invoice,done", "cart,login/wrong,See the account locked",
	}, 1, 1, 1, 1, 1, 1))
	if c.FittingCases != 4 || len(c.Forbidden) != 2 || c.Forbidden[0].Kind != BrokenRule || c.Forbidden[1].Examples[0] != "C6" {
		t.Errorf("got %+v", c)
	}
	if !strings.HasPrefix(c.Forbidden[0].What, "“Pay by invoice” cannot follow") || len(c.Uncovered) != 1 || len(c.Gap.Tests) != 1 {
		t.Errorf("got %v, %v and %q", c.Forbidden, c.Uncovered, pathsIn(c.Gap))
	}
}
