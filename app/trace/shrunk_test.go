package trace

import (
	"testing"

	"eventour/app"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

func TestSuspectsGoByTheShrunkSteps(t *testing.T) {
	loop := func(name string) suite.Step { return suite.Step{Name: name, Input: name, From: "s", To: "s"} }
	start, bad, detour, look := loop("start"), loop("bad"), loop("detour"), loop("look")
	s := new(suite.Suite).With(suite.Test{ID: "T1"}, []suite.Step{start, bad, detour, look})
	s = s.With(suite.Test{ID: "T2"}, []suite.Step{look})
	results := []suite.Result{{ID: "T1", Status: suite.Failed, Step: 4}, {ID: "T2", Status: suite.Passed}}
	for _, want := range []string{"detour from s to s", "bad from s to s"} {
		suspects, err := Suspects(t.Context(), app.FromSuite(s, project.Options{}), results)
		if err != nil || suspects[0].Name != want {
			t.Errorf("got %v, %v; want %s first", suspects, err, want)
		}
		results[0].Shrunk = []suite.Step{start, bad, look}
	}
}
