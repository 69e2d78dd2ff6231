package search

// Unexplored returns a space that holds only the start, for a caller that knows runs of its own.
func Unexplored(s *Solver) *Space {
	space := newSpace(s)
	space.deep = true
	space.At, space.Fired, space.seen = make([][]*Run, len(s.Machine.Out)), make([]*Run, len(s.Machine.Arcs)), map[string]bool{}
	space.admit(Start(s.Machine))
	return space
}

// Admit adds a run and its beginnings to the space.
func (s *Space) Admit(r *Run) { s.admitAll(r) }

// FindInvariants does ahead of time what the first proof would. Unlike the rest, it may run beside other calls.
func (s *Space) FindInvariants() { s.invariants() }
