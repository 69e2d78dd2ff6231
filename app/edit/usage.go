package edit

// SetUsage says how often real users take the arcs of some graphs, by each graph's name and each arc's position.
// The other arcs of those graphs get none.
type SetUsage map[string]map[int]int

func (e SetUsage) apply(d *draft) error {
	for _, named := range d.Project.Graphs {
		usage, given := e[named.Name]
		if !given {
			continue
		}
		shown := d.Model
		g, err := d.graph(named.Name)
		if d.Model = shown; err != nil {
			return err
		}
		for i := range g.Arcs {
			g.Arcs[i].Usage = float64(usage[i])
		}
	}
	return nil
}
