package compare_test

import (
	"slices"
	"strings"
	"testing"

	"eventour/app/compare"
	"eventour/app/project"
	"eventour/assets"
)

// version returns an example with some of its text replaced.
func version(t *testing.T, example string, replacements ...string) *project.Project {
	t.Helper()
	data, err := assets.Examples.ReadFile("examples/" + example + project.Extension)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(string(data), pair[0]) {
			t.Fatalf("%s has no %s", example, pair[0])
		}
	}
	p, err := project.Parse([]byte(strings.NewReplacer(replacements...).Replace(string(data))))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestChanges(t *testing.T) {
	for _, c := range []struct {
		example, want string
		replace       []string
	}{
		{"shop", "", []string{`"id": "pay",`, `"id": "pay", "notes": "n",`}},
		{"shop", "", []string{`"pay"`, `"settle"`}},
		{"shop", "", []string{`"pay"`, `"add"`, `"add"`, `"pay"`}},
		{"shop", "", []string{`"Login"`, `"Sign in"`, `"Shop"`, `"Store"`}},
		{"shop", "renamed event Settle", []string{`"Pay"`, `"Settle"`}},
		{"shop", "changed event Add to cart", []string{"one more item", "the item"}},
		{"shop", "added event Settle; added arc Log in → Settle; added arc Settle → exit; removed event Pay; removed arc Log in → Pay; removed arc Pay → exit",
			[]string{`"pay"`, `"settle"`, `"Pay"`, `"Settle"`}},
		{"shop", "added arc See the error message → exit; removed arc See the error message → Enter credentials",
			[]string{`"reject", "to": "enter"`, `"reject", "to": "]"`}},
		{"microwave", "", []string{"minutes < 100", "(minutes<100)"}},
		{"microwave", "renamed variable t; renamed parameter m", []string{"currentTime", "t", "minutes", "m"}},
		{"microwave", "renamed function SET; renamed state READY", []string{"TSET", "SET", "IDLE", "READY"}},
		{"microwave", "renamed input go", []string{`"run"`, `"go"`}},
		{"microwave", "renamed state COOKING; renamed state IDLE", []string{"IDLE", "COOKING", "COOKING", "IDLE"}},
		{"microwave", "changed function TSET", []string{"minutes < 100", "minutes <= 100"}},
		{"microwave", "changed function TSET", []string{`"setTime": "minutes"`, `"setTime": "minutes + 1"`}},
		{"microwave", "changed input tset", []string{"120", "150"}},
		{"microwave", "changed state COOKING", []string{`"initial": "IDLE"`, `"initial": "COOKING"`}},
		{"microwave", "changed transition TOUT in COOKING", []string{`"TOUT", "to": "IDLE"`, `"TOUT", "to": "DOOR_OPEN"`}},
		{"microwave", "added transition OPEN in COOKING; removed transition INTERRUPT in COOKING", []string{`"function": "INTERRUPT"`, `"function": "OPEN"`}},
	} {
		after := version(t, c.example, c.replace...)
		var name string
		if len(after.Graphs) > 0 {
			name = after.Graphs[0].Name
		} else {
			name = after.Machines[0].Name
		}
		d, err := compare.Models(t.Context(), version(t, c.example), after, name)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, change := range d.Changes {
			got = append(got, string(change.Kind)+" "+change.Element+" "+change.Name)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("replacing %q gave %q, want %q", c.replace, got, c.want)
		}
		if harmless := c.want == "" || strings.HasPrefix(c.want, "renamed"); harmless != strings.HasPrefix(d.Summary(), "No change") {
			t.Errorf("replacing %q is summed up as %q", c.replace, d.Summary())
		}
	}
}

func TestAGraphIsNoVersionOfAMachine(t *testing.T) {
	if _, err := compare.Models(t.Context(), version(t, "shop"), version(t, "microwave"), "Microwave"); err == nil || !strings.Contains(err.Error(), "has none") {
		t.Errorf("got %v", err)
	}
}
