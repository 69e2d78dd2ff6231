package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/project"
)

// corridor has so many events in a row, and after the last any of its rooms, each of which leads back to that event.
func corridor(t *testing.T, length, rooms int, options string) *project.Project {
	t.Helper()
	var events, arcs []string
	arc := func(from, to string) { arcs = append(arcs, fmt.Sprintf(`{"from": %q, "to": %q}`, from, to)) }
	last := "["
	for i := range length + rooms {
		id := fmt.Sprint("e", i)
		events = append(events, fmt.Sprintf(`{"id": %q}`, id))
		if arc(last, id); i < length {
			last = id
		} else {
			arc(id, last)
		}
	}
	arc(last, "]")
	p, err := project.Parse(fmt.Appendf(nil, `{"format": 1, "graphs": [{"name": "G", "events": [%s], "arcs": [%s]}], "options": {"generate": {%s}}}`,
		strings.Join(events, ","), strings.Join(arcs, ","), options))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTestsAreBoundedUnlessToldOtherwise(t *testing.T) {
	for _, c := range []struct {
		length, rooms int
		options, want string
	}{
		{2, 3, ``, "1 test, 8 steps, the fewest that cover all 9 pairs."},
		{2, 20, ``, "2 tests, 44 steps, none longer than 30, covering all 43 pairs; 4.8% more than the 42 steps that tests of any length need."},
		{2, 20, `"maxLength": 0`, "1 test, 42 steps, the fewest that cover all 43 pairs."},
		{2, 20, `"maxLength": 50`, "1 test, 42 steps, none longer than 50, the fewest that cover all 43 pairs."},
		{40, 2, ``, "2 tests, 84 steps, none longer than 42 (30 is too few for this graph), covering all 45 pairs; 90.9% more than the 44 steps that tests of any length need."},
	} {
		saved, err := project.Marshal(corridor(t, c.length, c.rooms, c.options))
		if err != nil {
			t.Fatal(err)
		}
		p, err := project.Parse(saved)
		if err != nil {
			t.Fatal(err)
		}
		if a, err := app.Generate(t.Context(), p, nil); err != nil {
			t.Error(err)
		} else if a.Suite.Guarantee != c.want {
			t.Errorf("%+v: got %q", c, a.Suite.Guarantee)
		}
	}
	if _, err := app.Generate(t.Context(), corridor(t, 40, 2, `"maxLength": 30`), nil); err == nil {
		t.Error("a bound that was asked for gave way")
	}
}
