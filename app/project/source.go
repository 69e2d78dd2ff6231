package project

// A Source records what a drawing gave to one graph or machine. A newer version of the drawing is compared with it,
// so that the drawing's changes are told from the tester's.
type Source struct {
	Model string `json:"model"` // the graph or machine
	File  string `json:"file"`  // the drawing's file, without its folder
	// Page is the id of the page, process or container in that file.
	Page   string       `json:"page"`
	Notes  string       `json:"notes,omitempty"`
	Nodes  []SourceNode `json:"nodes,omitempty"`
	Edges  []SourceEdge `json:"edges,omitempty"`
	Doubts []Doubt      `json:"doubts,omitempty"`
}

// A SourceNode is an event or a state as it was imported.
type SourceNode struct {
	ID    string `json:"id"`
	Shape string `json:"shape,omitempty"` // its id in the drawing, if that is another
	Name  string `json:"name"`
	Notes string `json:"notes,omitempty"`
}

// A SourceEdge is an arc or a transition as it was imported.
type SourceEdge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Label string `json:"label,omitempty"` // an arc's label, or a transition's function
	// Input and Output are that function's.
	Input  string `json:"input,omitempty"`
	Output string `json:"output,omitempty"`
}

// A Doubt is a place where a drawing was unclear. It is a warning until the tester confirms it or removes its element.
type Doubt struct {
	// From and To are the ends of the arc or transition in doubt. With From alone it is about that node, and with
	// neither about the model.
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
	Message string `json:"message"`
	// Confirmed keeps a later version of the drawing from raising it again.
	Confirmed bool `json:"confirmed,omitempty"`
}

// Source returns the record of the named model's drawing, or nil.
func (p *Project) Source(model string) *Source {
	for i := range p.Sources {
		if p.Sources[i].Model == model {
			return &p.Sources[i]
		}
	}
	return nil
}

// Outline returns a model's notes, nodes and edges as a [Source] has them, in their order.
func (p *Project) Outline(model string) Source {
	s := Source{Model: model}
	if g := p.Graph(model); g != nil {
		s.Notes = g.Notes
		for _, e := range g.Events {
			s.Nodes = append(s.Nodes, SourceNode{ID: e.ID, Name: e.Label(), Notes: e.Notes})
		}
		for _, a := range g.Arcs {
			s.Edges = append(s.Edges, SourceEdge{From: a.From, To: a.To, Label: a.Label})
		}
	} else if m := p.Machine(model); m != nil {
		s.Notes = m.Notes
		for _, state := range m.States {
			s.Nodes = append(s.Nodes, SourceNode{ID: state.ID, Name: state.Label(), Notes: state.Notes})
		}
		functions := make(map[string]SourceEdge, len(m.Functions))
		for _, f := range m.Functions {
			functions[f.Name] = SourceEdge{Input: f.Input, Output: f.Output}
		}
		for _, t := range m.Transitions {
			e := functions[t.Function]
			e.From, e.To, e.Label = t.From, t.To, t.Function
			s.Edges = append(s.Edges, e)
		}
	}
	return s
}
