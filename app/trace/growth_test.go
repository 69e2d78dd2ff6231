package trace

import (
	"testing"

	"eventour/app"
	"eventour/app/model"
)

func TestGrowthEndsAtWhatTheModelHas(t *testing.T) {
	for name, events := range map[string]int{"shop": 7, "hotel": 51, "microwave": 8} {
		p, _ := app.OpenExample(name)
		a, err := app.Generate(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		growth, err := Growth(t.Context(), a, a.Suite)
		if err != nil {
			t.Fatal(err)
		}
		tests, steps, all := len(a.Suite.Tests), a.Suite.Length(), growth[len(growth)-1]
		if growth[0] != (Covered{}) || growth[1].Steps != len(a.Suite.Tests[0].Steps) ||
			all.Tests != tests || all.Cost != float64(tests+steps) || all.Events != events || all.Requirements != len(Requirements(a, a.Suite, nil)) {
			t.Errorf("%s grows from %+v to %+v", name, growth[1], all)
		}
		if view, _ := a.Model.View(a.Suite); a.Model.Kind() == model.Graph && all.Pairs != view.Graph.Arcs() {
			t.Errorf("%s has %d pairs and %d arcs", name, all.Pairs, view.Graph.Arcs())
		}
	}
}
