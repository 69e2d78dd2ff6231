package reimport

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

type failer interface{ Fatal(...any) }

func drawn(t failer, text string) *project.Project {
	opened, err := format.Paste(text)
	if err != nil || opened == nil {
		t.Fatal(err, text)
	}
	return opened.Project
}

func edited(t *testing.T, p *project.Project, edits ...edit.Edit) *project.Project {
	t.Helper()
	change, err := edit.Apply(p, edit.Batch(edits))
	if err != nil {
		t.Fatal(err)
	}
	return change.Project
}

func updated(t failer, ours *project.Project, text string) (*project.Project, []string) {
	before, _ := project.Marshal(ours)
	p, changes, err := Update(ours, drawn(t, text))
	if after, _ := project.Marshal(ours); err != nil || string(after) != string(before) {
		t.Fatal("the update fails, or changes the old project: ", err)
	}
	return p, changes
}

// arrows spells the first model by its nodes' names.
func arrows(p *project.Project) string {
	outline := p.Outline(p.Sources[0].Model)
	names := map[string]string{"[": "[", "]": "]"}
	for _, n := range outline.Nodes {
		names[n.ID] = n.Name
	}
	var all []string
	for _, e := range outline.Edges {
		all = append(all, names[e.From]+" "+e.Label+"> "+names[e.To])
	}
	return strings.Join(slices.Sorted(slices.Values(all)), ", ")
}

const shop = "flowchart TD\nA[Browse] --> B[Check out] --> Q{Member?}\nQ -->|yes| C[Pay]\nQ -->|no| D[Sign up] --> C\nC --> E[Rate us]\n"

func TestTheTestersWorkStays(t *testing.T) {
	ours := edited(t, drawn(t, shop), edit.RenameModel{Model: "Pasted diagram", Name: "Shop"}, edit.Rename{Model: "Shop", Node: "A", Name: "Look round"})
	g := ours.Graph("Shop")
	g.Events = append(g.Events, esg.Event{ID: "help", Name: "Ask for help"})
	g.Arcs = append(g.Arcs, esg.Arc{From: "A", To: "help"}, esg.Arc{From: "help", To: "A"})
	for i := range g.Events {
		g.Events[i].Action = "Do " + g.Events[i].ID
	}
	g.Arcs[slices.IndexFunc(g.Arcs, func(a esg.Arc) bool { return a.Label == "Member? yes" })].Guard = "1 < 2"
	g.Events[1].Table = &esg.Table{Rules: []esg.Rule{{Then: []string{"C"}}}}

	// The author has put in a step, relettered the others, reworded one and dropped another.
	const newer = "flowchart TD\nA[Browse] --> B[Go to the till] --> Q{Member?}\nQ -->|yes| C[Log in] --> D[Pay]\nQ -->|no| F[Sign up] --> D\n"
	p, changes := updated(t, ours, newer)
	const want = "Ask for help > Look round, Go to the till Member? no> Sign up, Go to the till Member? yes> Log in, Log in > Pay, " +
		"Look round > Ask for help, Look round > Go to the till, Pay > ], Sign up > Pay, [ > Look round"
	if arrows(p) != want {
		t.Fatalf("%s\n%q", arrows(p), changes)
	}
	g = p.Graph("Shop")
	var got []string
	for _, e := range g.Events {
		got = append(got, e.ID+":"+e.Action)
	}
	guarded := g.Arcs[slices.IndexFunc(g.Arcs, func(a esg.Arc) bool { return a.Guard == "1 < 2" })]
	if fmt.Sprint(got) != "[A:Do A B:Do B C:Do C D:Do D help:Do help C-2:]" || guarded.To != "C-2" || g.Events[1].Table.Rules[0].Then[0] != "C-2" {
		t.Errorf("the events are %q, the guard is on %+v, and the table is %+v", got, guarded, g.Events[1].Table)
	}
	if said := strings.Join(changes, "\n"); !strings.Contains(g.Notes, `"Rate us", which had`) || !strings.Contains(g.Notes, "Do E") ||
		!strings.Contains(said, `Shop: "Log in" is new.`) || !strings.Contains(said, `"Check out" is now "Go to the till"`) {
		t.Errorf("the notes are %q, and the changes %s", g.Notes, said)
	}
	if again, changes := updated(t, p, newer); changes != nil || !reflect.DeepEqual(again, p) {
		t.Errorf("the same version again changes %q", changes)
	}
}

func TestWhatTheTesterRemovedOrConfirmedStaysSo(t *testing.T) {
	const text = "flowchart TD\nStart --> a --> b --> End\na --> c\na --> d --> End\n"
	ours := drawn(t, text)
	name := ours.Graphs[0].Name
	ours = edited(t, ours, edit.Delete{Model: name, Selection: edit.Selection{Nodes: []string{"d"}}}, edit.Confirm{Model: name, Message: catalog.Check(ours)[0].Message})
	p, changes := updated(t, ours, text+"b --> d\nb --> a\n")
	if arrows(p) != "[ > a, a > b, a > c, b > ], b > a, c > ]" || catalog.Check(p) != nil || !strings.Contains(strings.Join(changes, "\n"), `to "d" is left out`) {
		t.Errorf("%s, %+v, %q", arrows(p), catalog.Check(p), changes)
	}
}

func TestAMachineKeepsItsGuardsAndParameters(t *testing.T) {
	ours := drawn(t, "stateDiagram\n[*] --> Shut\nShut --> Open : coin\nOpen --> Shut : push\n")
	m := &ours.Machines[0]
	m.Inputs[0].Params, m.Functions[0].Guard = []xmachine.Param{{Name: "cents", Type: "int", Min: "0", Max: "99"}}, "cents > 49"
	p, _ := updated(t, ours, "stateDiagram\n[*] --> Off\nOff --> Shut : plug in\nShut --> Open : pay / click\nOpen --> Shut : push\n")
	m = &p.Machines[0]
	f := m.Functions[functionAt(m, "pay / click")]
	if f.Guard != "cents > 49" || f.Input != "pay" || m.Initial != "Off" || catalog.Check(p) != nil || len(m.Inputs) != 3 {
		t.Errorf("%+v, %+v", m, catalog.Check(p))
	}
}

func TestAnotherDrawingIsNoUpdate(t *testing.T) {
	ours, other := drawn(t, shop), drawn(t, "flowchart TD\nA[Wake] --> B[Wash] --> C[Dress]\n")
	if _, _, err := Update(ours, other); !errors.Is(err, errUnrelated) {
		t.Error(err)
	}
	if p, first := Add(ours, other); first != "Pasted diagram 2" || len(p.Graph(first).Events) != 3 || len(ours.Graphs) != 1 {
		t.Errorf("%s of %+v", first, p)
	}
}

func randomDiagram(t *rapid.T, states bool) string {
	text := "flowchart TD\nStart --> n0 --> k1 --> k2\n"
	if states {
		text = "stateDiagram\n[*] --> n0\nn0 --> k1 : on\nk1 --> k2 : on\n"
	}
	for range rapid.IntRange(0, 7).Draw(t, "arrows") {
		node, label := rapid.IntRange(0, 4), rapid.SampledFrom([]string{"x", "y", "z/w"}).Draw(t, "label")
		if from, to := node.Draw(t, "from"), node.Draw(t, "to"); states {
			text += fmt.Sprintf("n%d --> n%d : %s\n", from, to, label)
		} else {
			text += fmt.Sprintf("n%d -->|%s| n%d\n", from, label, to)
		}
	}
	return text
}

// TestAnUntouchedProjectBecomesTheNewDrawing holds through a row of versions.
func TestAnUntouchedProjectBecomesTheNewDrawing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := rapid.Bool().Draw(t, "states")
		p := drawn(t, randomDiagram(t, states))
		for range 3 {
			text := randomDiagram(t, states)
			p, _ = updated(t, p, text)
			if got, want := behaviour(p), behaviour(drawn(t, text)); got != want {
				t.Fatalf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	})
}

// behaviour is arrows with each function's input and output in place of its name.
func behaviour(p *project.Project) string {
	for _, m := range p.Machines {
		m.Transitions = slices.Clone(m.Transitions)
		for i, t := range m.Transitions {
			f := m.Functions[functionAt(&m, t.Function)]
			m.Transitions[i].Function = f.Input + "/" + f.Output
		}
		p = &project.Project{Machines: []xmachine.Machine{m}, Sources: p.Sources}
	}
	return arrows(p)
}
