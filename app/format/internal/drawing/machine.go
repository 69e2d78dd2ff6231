package drawing

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/xmachine"
)

// A machineBuilder makes a state of each configuration that a chart can be in.
type machineBuilder struct {
	*chart
	machine xmachine.Machine
	// configurations has that of each state, and states finds a state's position by the key of its own.
	configurations []configuration
	states         map[string]int
	ids, names     names.Set
	// shapes has the drawing's id for each state.
	shapes []string
	// stateOf has the id of the first state in which a node is active.
	stateOf map[*Node]string
	arrows  []arrow
	doubts  []project.Doubt
}

// An arrow is a transition before its function has a name.
type arrow struct {
	xmachine.Transition
	input, action, target, notes string
}

func (b *builder) addMachine(p *Page) error {
	b.nameSteps(p, "state")
	m := &machineBuilder{chart: newChart(b, p), states: map[string]int{}, ids: names.Set{}, names: names.Set{}, stateOf: map[*Node]string{}}
	// A state diagram says what can be done, and nothing of what must be refused.
	m.machine = xmachine.Machine{Name: b.taken.Unique(p.Name, " "), Notes: p.Notes, NoRefusals: true}
	if err := m.explore(); err != nil {
		return err
	}
	m.addFunctions()
	for _, n := range p.Nodes {
		if len(n.children) > 0 && n.Notes != "" {
			AddNote(&m.machine.Notes, n.Name+": "+n.Notes)
		}
	}
	for _, d := range p.doubts {
		m.doubts = append(m.doubts, project.Doubt{From: m.stateOf[d.node], Message: d.message})
	}
	b.project.Machines = append(b.project.Machines, m.machine)
	nodes := b.record(m.machine.Name, p.ID, m.doubts).Nodes
	for i, shape := range m.shapes {
		if shape != nodes[i].ID {
			nodes[i].Shape = shape
		}
	}
	return nil
}

// explore finds the states that the start leads to, and then those that it does not.
func (m *machineBuilder) explore() error {
	if err := m.begin(); err != nil {
		return err
	}
	unvisited := ofKind(m.page.Nodes, Step)
	for next := 0; ; next++ {
		for ; next == len(m.configurations) && len(unvisited) > 0; unvisited = unvisited[1:] {
			if n := unvisited[0]; len(n.children) == 0 && m.stateOf[n] == "" {
				var found []outcome
				if err := m.settle(m.enter(nil, n), nil, &found); err != nil {
					return err
				}
				for _, o := range found {
					m.state(o.configuration)
				}
			}
		}
		if next == len(m.configurations) {
			return nil
		}
		if len(m.configurations) > MaxShapes {
			return fmt.Errorf("the regions of %q combine to more than the limit of %s states; draw them as diagrams of their own", m.page.Name, words.Number(MaxShapes))
		}
		if now := m.configurations[next]; now[0].index != startIndex {
			found, err := m.outcomes(now)
			if err != nil {
				return err
			}
			m.addArrows(next, found)
		}
	}
}

// startIndex marks the node of a state that stands for the start itself.
const startIndex = -1

// begin sets the initial state. That is the start itself where a label or a choice lies beyond it.
func (m *machineBuilder) begin() error {
	top := m.page.inside(nil)
	starts := slices.DeleteFunc(ofKind(top, Start), func(n *Node) bool { return len(n.out) == 0 })
	if len(starts) == 0 {
		named := slices.DeleteFunc(slices.Clone(top), func(n *Node) bool { return !startWord.MatchString(n.Name) })
		chosen := cmp.Or(first(named), first(sources(top)), first(top))
		if chosen == nil {
			return nil
		}
		starts = []*Node{chosen}
		m.report.Add("no state is marked as the first, so tests begin in", chosen.String())
	}
	var found []outcome
	for _, n := range starts {
		if err := m.settle(configuration{n}, nil, &found); err != nil {
			return err
		}
	}
	if len(found) == 1 && labelOf(found[0].edges) == "" {
		m.machine.Initial = m.state(found[0].configuration).ID
		for _, e := range found[0].edges {
			if e.Doubt != "" {
				m.doubts = append(m.doubts, project.Doubt{From: m.machine.Initial, Message: e.Doubt})
			}
		}
		return nil
	}
	m.machine.Initial = m.state(configuration{&Node{ID: starts[0].ID, Kind: Start, At: starts[0].At, index: startIndex}}).ID
	m.addArrows(0, found)
	return nil
}

// state returns that of a configuration, and adds it if it is new.
func (m *machineBuilder) state(c configuration) xmachine.State {
	key := c.key()
	if i, known := m.states[key]; known {
		return m.machine.States[i]
	}
	var s xmachine.State
	ids, labels := make([]string, len(c)), make([]string, len(c))
	for i, n := range c {
		ids[i], labels[i] = idOf(n), m.stateName(n)
		if AddNote(&s.Notes, n.Notes); m.around(n) != nil {
			AddNote(&s.Notes, "In "+m.around(n).Name)
		}
	}
	if s.Name = strings.Join(labels, " + "); m.names[s.Name] > 0 && m.around(c[0]) != nil {
		s.Name = m.around(c[0]).Name + ": " + s.Name
	}
	// Tests name states by their ids, and a drawing's own mean nothing to a reader.
	s.Name = m.names.Unique(s.Name, " ")
	s.ID, m.shapes = s.Name, append(m.shapes, m.ids.Unique(strings.Join(ids, "+"), "-"))
	if len(c) == 1 {
		s.X, s.Y = coordinates(c[0].At)
	} else {
		m.report.Add("parts that are active together give a state for each of their combinations, in", fmt.Sprintf("%q", m.machine.Name))
	}
	for _, n := range c {
		m.stateOf[n] = cmp.Or(m.stateOf[n], s.ID)
	}
	m.work += 20 + (len(s.Name)+len(s.Notes))/16
	m.states[key], m.configurations, m.machine.States = len(m.configurations), append(m.configurations, c), append(m.machine.States, s)
	return s
}

// around returns the composite state that holds a node, or nil.
func (m *machineBuilder) around(n *Node) *Node {
	if m.regions[n.Parent] {
		return n.Parent.Parent
	}
	return n.Parent
}

func (m *machineBuilder) stateName(n *Node) string {
	switch {
	case n.Name != "":
		return n.Name
	case n.Kind == Start:
		return "Start"
	case m.around(n) != nil:
		return "End of " + m.around(n).Name
	}
	return "End"
}

// addArrows adds the transitions of a state, each with an input of its own.
func (m *machineBuilder) addArrows(from int, found []outcome) {
	source := m.configurations[from][0]
	if source.index == startIndex && len(found) > 0 && len(found[0].edges) > 0 {
		source = found[0].edges[0].From
	}
	var arrows []arrow
	uses, known := map[string]int{}, map[[3]string]bool{}
	for _, o := range found {
		to := m.state(o.configuration)
		a := arrow{Transition: xmachine.Transition{From: m.machine.States[from].ID, To: to.ID}, target: to.Name, notes: notesOf(o.edges)}
		if a.input, a.action = trigger(o.edges); len(o.configuration)+len(m.configurations[from]) == 2 {
			a.Via = waypoints(source, o.edges, o.configuration[0])
		}
		for _, e := range o.edges {
			if e.Doubt != "" {
				m.doubts = append(m.doubts, project.Doubt{From: a.From, To: a.To, Message: e.Doubt})
			}
		}
		if strings.TrimSpace(guards.ReplaceAllString(a.input, "")) == "" {
			a.input = strings.TrimSpace("to " + to.Name + " " + a.input)
			m.report.Add("arrows without a trigger have an input named after where they lead", fmt.Sprintf("%.80q", a.input))
		}
		if key := [3]string{a.input, a.action, a.To}; !known[key] {
			known[key], arrows = true, append(arrows, a)
			uses[a.input]++
		}
	}
	inputs := names.Set{}
	for _, a := range arrows {
		if uses[a.input] > 1 {
			m.doubts = append(m.doubts, project.Doubt{From: a.From, Message: fmt.Sprintf(
				"Several arrows leave %.80q on %.80q, so each has an input of its own, which names where it leads.", m.machine.States[from].Name, a.input)})
			a.input += " (to " + a.target + ")"
		}
		a.input = inputs.Unique(a.input, " #")
		m.arrows = append(m.arrows, a)
	}
}

var (
	guards   = regexp.MustCompile(`\[[^\]]*\]`)
	brackets = regexp.MustCompile(`\[[^\]]*\]|\([^)]*\)`)
)

// cutAction splits a label such as "coin [enough] / unlock" at its slash. One with spaces around it wins, and none in
// brackets counts.
func cutAction(label string) (input, action string) {
	masked := " " + brackets.ReplaceAllStringFunc(label, func(part string) string { return strings.Repeat("_", len(part)) })
	for _, slash := range []string{" / ", " /", "/"} {
		if i := strings.Index(masked, slash); i >= 0 {
			i += strings.IndexByte(slash, '/')
			return strings.TrimSpace(label[:i-1]), strings.TrimSpace(label[i:])
		}
	}
	return label, ""
}

// trigger returns what makes the edges be taken, and what they do. Guards are prose, so they stay part of the input.
func trigger(edges []*Edge) (input, action string) {
	var inputs, actions []string
	for _, e := range edges {
		text, does := cutAction(answer(e))
		if text != "" && (e.From.Kind == Decision || e.From.Kind == Inclusive) && !strings.HasSuffix(text, "]") {
			text = "[" + text + "]"
		}
		if text != "" && !slices.Contains(inputs, text) {
			inputs = append(inputs, text)
		}
		if does != "" {
			actions = append(actions, does)
		}
	}
	return strings.Join(inputs, " "), strings.Join(actions, "; ")
}

// addFunctions makes one for each input and output. An arrow that does nothing answers with the state that it reaches.
func (m *machineBuilder) addFunctions() {
	outputs := map[string]map[string]bool{}
	for _, a := range m.arrows {
		if outputs[a.input] == nil {
			outputs[a.input] = map[string]bool{}
			m.machine.Inputs = append(m.machine.Inputs, xmachine.Input{Name: a.input})
		}
		outputs[a.input][cmp.Or(a.action, a.target)] = true
	}
	functions, taken := map[[2]string]int{}, names.Set{}
	for _, a := range m.arrows {
		f := xmachine.Function{Name: a.input, Input: a.input, Output: cmp.Or(a.action, a.target)}
		i, known := functions[[2]string{f.Input, f.Output}]
		if !known {
			if a.action != "" || len(outputs[a.input]) > 1 {
				f.Name += " / " + f.Output
			}
			f.Name, i = taken.Unique(f.Name, " "), len(m.machine.Functions)
			functions[[2]string{f.Input, f.Output}], m.machine.Functions = i, append(m.machine.Functions, f)
		}
		if notes := &m.machine.Functions[i].Notes; !strings.Contains(*notes, a.notes) {
			AddNote(notes, a.notes)
		}
		a.Function = m.machine.Functions[i].Name
		m.machine.Transitions = append(m.machine.Transitions, a.Transition)
	}
}
