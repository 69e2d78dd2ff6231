package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
	"eventour/xmachine/data"
)

// A Clip is copied nodes with the arcs between them, and all that they need in another project.
type Clip struct {
	Events []esg.Event `json:"events,omitempty"`
	Arcs   []esg.Arc   `json:"arcs,omitempty"`
	// Graphs are the refinements beneath the events.
	Graphs []esg.Graph `json:"graphs,omitempty"`
	// Variables are those that the events, the arcs and the refinements use.
	Variables []data.Variable `json:"variables,omitempty"`
	// Machine holds the states and transitions, with their functions, inputs and memory.
	Machine xmachine.Machine `json:"machine,omitzero"`
}

type clipText struct {
	Clip Clip `json:"eventourClip"`
}

// Copy returns some nodes of a graph or a machine as a clip.
func Copy(p *project.Project, model string, nodes []string) Clip {
	var c Clip
	in := setOf(nodes)
	if g := p.Graph(model); g != nil {
		c.Events = without(slices.Clone(g.Events), func(_ int, e esg.Event) bool { return !in[e.ID] })
		c.Arcs = without(slices.Clone(g.Arcs), func(_ int, a esg.Arc) bool {
			return !in[a.From] || !in[a.To] || terminal(a.From) || terminal(a.To)
		})
		below := beneath(p, c.Events)
		c.Graphs = without(slices.Clone(p.Graphs), func(_ int, g esg.Graph) bool { return !below[g.Name] })
		all := append(slices.Clone(c.Graphs), esg.Graph{Events: c.Events, Arcs: c.Arcs})
		c.Variables = without(slices.Clone(p.Variables), func(_ int, v data.Variable) bool {
			return !slices.ContainsFunc(all, func(g esg.Graph) bool { return !Using(&g, v.Name).Empty() })
		})
	} else if m := p.Machine(model); m != nil {
		part := machineSheet{&c.Machine}
		part.States = without(slices.Clone(m.States), func(_ int, s xmachine.State) bool { return !in[s.ID] })
		part.Transitions = without(slices.Clone(m.Transitions), func(_ int, t xmachine.Transition) bool { return !in[t.From] || !in[t.To] })
		part.Functions = without(slices.Clone(m.Functions), func(_ int, f xmachine.Function) bool { return !part.fires(f.Name) })
		part.Inputs, part.Memory = m.Inputs, m.Memory
	}
	return c
}

// Empty reports whether the clip has no nodes.
func (c Clip) Empty() bool { return len(c.Events)+len(c.Machine.States) == 0 }

// Text returns the clip as it goes on the system's clipboard.
func (c Clip) Text() (string, error) {
	text, err := json.Marshal(clipText{c})
	return string(text), err
}

// ParseClip reads what [Clip.Text] wrote. Any other text gives an empty clip.
func ParseClip(text string) Clip {
	var t clipText
	if json.Unmarshal([]byte(text), &t) != nil {
		return Clip{}
	}
	return t.Clip
}

// Centre returns the middle of the clip's nodes.
func (c Clip) Centre() esg.Point {
	var box bounds
	for _, at := range c.centres() {
		box.add(&at.X, &at.Y)
	}
	return box.centre()
}

// Paste adds a clip, moved By some distance. Its nodes keep their ids where those are free. A refinement, function,
// input or variable that the project already has under the same name is used as it is there.
type Paste struct {
	Model string
	Clip  Clip
	By    esg.Point
}

func (e Paste) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{})
	if err != nil {
		return err
	}
	d.Made = Selection{}
	return s.paste(d, e.Clip, e.By)
}

func (g graphSheet) paste(d *draft, c Clip, by esg.Point) error {
	if len(c.Events) == 0 {
		return errors.New("Only copied events can be pasted into a graph.")
	}
	renamed := g.adopt(c.Events, by)
	for _, e := range g.Events[len(g.Events)-len(c.Events):] {
		d.Made.Nodes = append(d.Made.Nodes, e.ID)
		// No arc to the exit is copied.
		redirectRules(g.event(e.ID), replacing(esg.Exit))
	}
	for _, v := range c.Variables {
		if !slices.ContainsFunc(d.Project.Variables, func(own data.Variable) bool { return own.Name == v.Name }) {
			d.Project.Variables = append(slices.Clip(d.Project.Variables), v)
		}
	}
	for _, a := range c.Arcs {
		if a.From, a.To = renamed[a.From], renamed[a.To]; a.From != "" && a.To != "" {
			a.Via = shiftedPoints(a.Via, by)
			g.Arcs = append(g.Arcs, a)
		}
	}
	for _, below := range c.Graphs {
		if !d.named(below.Name) {
			d.Project.Graphs = append(d.Project.Graphs, below)
		}
	}
	if beneath(d.Project, c.Events)[d.Model] {
		return errors.New("That would put " + d.Model + " inside itself: a copied event is refined by it, or by a graph above it.")
	}
	return nil
}

// adopt appends events under ids that are free, and returns each one's new id by its old. Their rules lead
// only to each other and to the exit.
func (g graphSheet) adopt(events []esg.Event, by esg.Point) map[string]string {
	ids, renamed := g.ids(), map[string]string{}
	for _, e := range events {
		id := unused(cmp.Or(strings.ReplaceAll(e.ID, "/", "-"), "e"), "-", func(id string) bool { return ids[id] })
		if id != e.ID {
			e.Name = e.Label()
		}
		ids[id], renamed[e.ID], e.ID = true, id, id
		e.X, e.Y = shifted(e.X, e.Y, by)
		g.Events = append(g.Events, e)
	}
	for i := len(g.Events) - len(events); i < len(g.Events); i++ {
		redirectRules(&g.Events[i], func(id string) []string {
			if renamed[id] == "" && id != esg.Exit {
				return nil
			}
			return []string{cmp.Or(renamed[id], id)}
		})
	}
	return renamed
}

func (m machineSheet) paste(d *draft, c Clip, by esg.Point) error {
	part := machineSheet{&c.Machine}
	if len(part.States) == 0 {
		return errors.New("Only copied states can be pasted into a machine.")
	}
	renamed := map[string]string{}
	for _, s := range part.States {
		id := unused(cmp.Or(s.ID, "s"), "-", m.has)
		renamed[s.ID], s.ID = id, id
		s.X, s.Y = shifted(s.X, s.Y, by)
		m.States, m.Initial = append(m.States, s), cmp.Or(m.Initial, id)
		d.Made.Nodes = append(d.Made.Nodes, id)
	}
	for _, t := range part.Transitions {
		if t.From, t.To = renamed[t.From], renamed[t.To]; t.From != "" && t.To != "" {
			t.Via = shiftedPoints(t.Via, by)
			m.Transitions = append(m.Transitions, t)
		}
	}
	needsMemory := false
	for _, f := range part.Functions {
		if m.function(f.Name) >= 0 {
			continue
		}
		m.Functions = append(m.Functions, f)
		needsMemory = needsMemory || f.Guard+f.Returns != "" || len(f.Update) > 0
		if in := part.input(f.Input); in >= 0 && m.input(f.Input) < 0 {
			m.Inputs = append(m.Inputs, part.Inputs[in])
		}
	}
	for _, v := range part.Memory {
		if needsMemory && !slices.ContainsFunc(m.Memory, func(own xmachine.Variable) bool { return own.Name == v.Name }) {
			m.Memory = append(m.Memory, v)
		}
	}
	return nil
}

// bounds is the box around some centres.
type bounds struct {
	min, max esg.Point
	any      bool
}

func (b *bounds) add(x, y *float64) {
	switch {
	case x == nil || y == nil:
	case !b.any:
		*b = bounds{esg.Point{X: *x, Y: *y}, esg.Point{X: *x, Y: *y}, true}
	default:
		b.min = esg.Point{X: min(b.min.X, *x), Y: min(b.min.Y, *y)}
		b.max = esg.Point{X: max(b.max.X, *x), Y: max(b.max.Y, *y)}
	}
}

func (b bounds) centre() esg.Point {
	return esg.Point{X: (b.min.X + b.max.X) / 2, Y: (b.min.Y + b.max.Y) / 2}
}

func boundsOf(events []esg.Event) (box bounds) {
	for _, e := range events {
		box.add(e.X, e.Y)
	}
	return box
}

// Clear returns by plus as many steps as it takes for the pasted clip not to lie exactly on an earlier copy.
func (c Clip) Clear(p *project.Project, model string, by, step esg.Point) esg.Point {
	own, taken := c.centres(), map[esg.Point]bool{}
	if g := p.Graph(model); g != nil {
		taken = setOf(Clip{Events: g.Events}.centres())
	} else if m := p.Machine(model); m != nil {
		taken = setOf(Clip{Machine: *m}.centres())
	}
	for tries := len(taken); len(own) > 0 && tries > 0 && taken[esg.Point{X: round(own[0].X + by.X), Y: round(own[0].Y + by.Y)}]; tries-- {
		by = esg.Point{X: by.X + step.X, Y: by.Y + step.Y}
	}
	return by
}

func (c Clip) centres() []esg.Point {
	var centres []esg.Point
	add := func(x, y *float64) {
		if x != nil && y != nil {
			centres = append(centres, esg.Point{X: round(*x), Y: round(*y)})
		}
	}
	for _, e := range c.Events {
		add(e.X, e.Y)
	}
	for _, s := range c.Machine.States {
		add(s.X, s.Y)
	}
	return centres
}
