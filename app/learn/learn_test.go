package learn

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/format/suitefile"
	"eventour/app/internal/testfiles"
	"eventour/app/model/catalog"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// file returns tests C1, C2… whose steps are separated by commas. A step may have =>expected after it, or ! before it
// for a refusal. With cases, it is a log.
func file(paths []string, cases ...int) *suitefile.File {
	s := &suite.Suite{Model: "M"}
	var known []string
	for i, path := range paths {
		t := suite.Test{ID: fmt.Sprint("C", i+1), Title: fmt.Sprint("Case ", i+1)}
		for text := range strings.SplitSeq(path, ",") {
			if !slices.Contains(known, text) {
				name, expect, _ := strings.Cut(strings.TrimPrefix(text, "!"), "=>")
				known, s.Steps = append(known, text), append(s.Steps, suite.Step{Name: name, Expect: expect, Refused: text[0] == '!'})
			}
			t.Steps = append(t.Steps, int32(slices.Index(known, text)))
		}
		s.Tests = append(s.Tests, t)
	}
	return &suitefile.File{Suite: s, Cases: cases}
}

func observe(files ...*suitefile.File) (o Observed) {
	for _, f := range files {
		o, _ = o.With(f)
	}
	return o
}

func draw(t rapid.TB, o Observed, options Options) *Drawing {
	t.Helper()
	d, err := Draw(context.Background(), o, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func somePaths(t *rapid.T, label string) (paths []string, cases []int) {
	for _, steps := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 4), 1, 5).Draw(t, label) {
		paths, cases = append(paths, strings.Join(steps, ",")), append(cases, rapid.IntRange(1, 9).Draw(t, "cases"))
	}
	return paths, cases
}

// pairsIn counts each pair, as in "a b", of some paths; without cases, each path counts once.
func pairsIn(paths []string, cases ...int) map[string]int {
	counts := map[string]int{}
	for i, path := range paths {
		steps := strings.Split("[,"+path+",]", ",")
		for k := 1; k < len(steps); k++ {
			if counts[steps[k-1]+" "+steps[k]]++; cases != nil {
				counts[steps[k-1]+" "+steps[k]] += cases[i] - 1
			}
		}
	}
	return counts
}

func usageIn(g esg.Graph) map[string]int {
	usage := map[string]int{}
	for _, a := range g.Arcs {
		usage[a.From+" "+a.To] += int(a.Usage)
	}
	return usage
}

func pathsIn(s *suite.Suite) (paths []string) {
	for _, t := range s.Tests {
		var steps []string
		for _, i := range t.Steps {
			steps = append(steps, s.Steps[i].Label())
		}
		paths = append(paths, strings.Join(steps, ","))
	}
	return paths
}

func TestALogGivesExactlyItsPairsAndHidingLeavesAValidGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths, cases := somePaths(t, "paths")
		o, want := observe(file(paths, cases...)), pairsIn(paths, cases...)
		d := draw(t, o, Options{})
		if got := usageIn(d.Project.Graphs[0]); !maps.Equal(got, want) || d.Arcs != len(want) || d.Kept != nil || d.FittingCases != d.Read.Cases {
			t.Fatalf("got %v, want %v", got, want)
		}
		least := rapid.SampledFrom(d.Levels).Draw(t, "least")
		d = draw(t, o, Options{MinCount: least})
		got := usageIn(d.Project.Graphs[0])
		for pair, count := range want {
			if got[pair] != count && (count >= least || got[pair] != 0) {
				t.Fatalf("%s was seen %d times, and is drawn with %d", pair, count, got[pair])
			}
		}
		if _, err := catalog.Compile(context.Background(), d.Project, d.Model); err != nil || d.Arcs+d.HiddenArcs != len(want) {
			t.Fatal(got, err)
		}
	})
}

func TestHidingDropsTheRareBranchAndSaysWhichTestsNeedIt(t *testing.T) {
	d := draw(t, observe(file([]string{"a,b", "a,c,b"}, 90, 10), file([]string{"a,c,b", "a,b"})), Options{MinCount: 20})
	if d.Events != 2 || d.HiddenArcs != 2 || d.FittingCases != 90 || d.Pinned != 1 || len(d.Unpinned) != 1 || d.Unpinned[0].ID != "C1" {
		t.Errorf("got %+v", d)
	}
	_, err := Draw(t.Context(), observe(file([]string{"a"}, 3)), Options{MinCount: 4}, nil)
	testfiles.Refused(t, err, "4 times")
}

func TestTestsArePinnedAndTheRedundantOnesCanAllGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths, _ := somePaths(t, "paths")
		d := draw(t, observe(file(paths)), Options{})
		if got := pathsIn(d.Kept.Tests); !slices.Equal(got, paths) {
			t.Fatalf("the kept suite has %q", got)
		}
		var staying []string
		for i, test := range d.Kept.Tests.Tests {
			if test.ID != fmt.Sprint("C", i+1) || test.Title != fmt.Sprint("Case ", i+1) || !test.Pinned {
				t.Fatalf("test %d is %+v", i+1, test)
			}
			if !slices.ContainsFunc(d.Redundant, func(r Redundancy) bool { return r.ID == test.ID }) {
				staying = append(staying, paths[i])
			}
		}
		all := len(pairsIn(paths))
		for i := range staying {
			if len(pairsIn(staying)) != all || len(pairsIn(slices.Delete(slices.Clone(staying), i, i+1))) == all {
				t.Fatalf("%q stay, which is too few or too many", staying)
			}
		}
		if steps := strings.Count(strings.Join(staying, ","), ",") + 1; d.Equal.Steps > steps || d.Equal.Steps+d.Equal.Tests < all {
			t.Fatalf("an equal suite has %v, for %d pairs that %d steps cover", d.Equal, all, steps)
		}
	})
}

func TestNoExpectedResultIsLostOrMoved(t *testing.T) {
	d := draw(t, observe(file([]string{"Open,Send=>An error", "Open,Send=>Thanks", "Send,Open"})), Options{})
	var got []string
	for _, test := range d.Kept.Tests.Tests {
		for _, i := range test.Steps {
			got = append(got, d.Kept.Tests.Steps[i].Instruction()+"/"+d.Kept.Tests.Steps[i].Expected())
		}
	}
	if want := []string{"Open/", "Send/An error", "Open/", "Send/Thanks", "Send/", "Open/"}; !slices.Equal(got, want) || len(d.Redundant) > 0 {
		t.Errorf("got %q and %v", got, d.Redundant)
	}
	if name := d.Project.Graphs[0].Events[1].Name; name != "Send → An error" {
		t.Errorf("the event is named %q", name)
	}
}

func TestARefusalIsNoPair(t *testing.T) {
	d := draw(t, observe(file([]string{"a,b", "a,c,!a", "a,!z"})), Options{})
	want := []string{"[ a", "a b", "a c", "b ]", "c ]"}
	if got := slices.Sorted(maps.Keys(usageIn(d.Project.Graphs[0]))); !slices.Equal(got, want) || d.Pinned != 2 || d.Unpinned[0].ID != "C3" {
		t.Errorf("got %q, and %+v", got, d)
	}
	testfiles.Warned(t, d.Warnings, `"c"`)
}

func TestTestsWithTheirOwnDataOrIdsStayApart(t *testing.T) {
	first, second := file([]string{"a", "a"}), file([]string{"a"})
	first.Suite.Tests[1].Data = "an expired card"
	o, warnings := observe(first).With(second)
	testfiles.Warned(t, warnings, "C1-2")
	if d := draw(t, o, Options{}); d.Pinned != 3 || slices.ContainsFunc(d.Redundant, func(r Redundancy) bool { return r.ID == "C2" }) {
		t.Errorf("got %+v", d)
	}
}

func TestMergesThatAreProposed(t *testing.T) {
	for steps, want := range map[string]string{
		"Log in,log in.,LogIn,Log out":                     "spelling: Log in|log in.|LogIn",
		"Open the cart,Open cart":                          "spelling: Open the cart|Open cart",
		"Receive order,Receiev order,Receive orders":       "spelling: Receive order|Receiev order|Receive orders",
		"Pay,pay=>A receipt":                               "expectation: Pay|pay → A receipt",
		`Add 2 items,Add 15 items,Find "tea",Find "a cup"`: `values: Add 2 items|Add 15 items values: Find "tea"|Find "a cup"`,
		"GET /orders/17,GET /orders/18,GET /users/17":      "values: GET /orders/17|GET /orders/18",
		"Enter 5,Enter -5":                                 "values: Enter 5|Enter -5",
		"Lock,Unlock,Export it,Import it,Plan A,Plan B,+,-,a < b,a > b,1,2,Send=>Yes,Send=>No,Add=>1 item,Add=>2 item,Enable,Disable": "",
	} {
		var got []string
		for _, m := range observe(file([]string{steps})).Merges() {
			got = append(got, string(m.Differ)+": "+strings.Join(m.Steps, "|"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", steps, got)
		}
	}
}

func TestMergingSpellings(t *testing.T) {
	o := observe(file([]string{"Log in,Pay", "login,pay=>A receipt", "Log in,Leave"}))
	d := draw(t, o, Options{Merges: o.Merges()})
	if want := []string{"Log in,pay", "Log in,pay", "Log in,Leave"}; d.Events != 3 || !slices.Equal(pathsIn(d.Kept.Tests), want) || d.Redundant[0].ID != "C2" {
		t.Errorf("got %q and %+v", pathsIn(d.Kept.Tests), d)
	}
}

func TestMergedValuesStayWithTheirTestsAndResults(t *testing.T) {
	f := file([]string{"Open,Add 2 and 3 as ann=>5", "Open,Add 2 and 4 as root=>6", "Open,Add 1 and 3 as ann=>4"})
	f.Values = map[int32][]string{1: {"ann"}, 2: {"root"}, 3: {"ann"}}
	o := observe(f)
	d := draw(t, o, Options{Merges: o.Merges()})
	var got []string
	for _, test := range d.Kept.Tests.Tests {
		step := d.Kept.Tests.Steps[test.Steps[1]]
		got = append(got, step.Action+"=>"+step.Expect)
	}
	want := []string{"Add 2 and 3 as ann with expected 5=>5", "Add 2 and 4 as root with expected 6=>6", "Add 1 and 3 as ann with expected 4=>4"}
	if d.Events != 2 || !slices.Equal(got, want) || len(d.Redundant) > 0 || d.Equal != d.Existing {
		t.Errorf("got %q and %+v", got, d)
	}
}

func TestTooManyEventsAreRefusedUntilMerged(t *testing.T) {
	s := &suite.Suite{}
	for i := range int32(maxEvents + 1) {
		s.Steps, s.Tests = append(s.Steps, suite.Step{Name: fmt.Sprint("Get ", i)}), append(s.Tests, suite.Test{Steps: []int32{i}})
	}
	o := observe(&suitefile.File{Suite: s, Cases: slices.Repeat([]int{1}, len(s.Tests))})
	_, err := Draw(t.Context(), o, Options{}, nil)
	testfiles.Refused(t, err, "10,001 events", "merge")
	if e := draw(t, o, Options{Merges: o.Merges()}).Project.Graphs[0].Events; len(e) != 1 || len(e[0].Params[0].Values) != mostUntested {
		t.Errorf("got %+v", e)
	}
}
