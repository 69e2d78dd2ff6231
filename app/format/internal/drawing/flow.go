package drawing

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A flow follows the arrows from step to step. It runs parallel branches one after another, each to its end, which is
// one of the orders that the drawing allows. A step is then visited once for each set of branches that are still to run.
type flow struct {
	*builder
	// forksChoose takes one branch of a fork, for a drawing whose branches never stop multiplying.
	forksChoose bool
	// ways counts those out of all forks. More branches than that are under way only where a loop adds them.
	ways int
	// rank numbers the nodes so that each comes before those that it leads to, loops apart.
	rank   map[*Node]int
	visits []*visit
	known  map[place]*visit
	// passing holds the places on the way from the last step, so that a loop without a step is left.
	passing map[place]bool
	// from is the visit whose moves are being found, and stuck the joins that had to go on without all their branches.
	from         *visit
	stuck, loops []*Node
}

// A visit is a step with what is left to run after it. The entry's has no node.
type visit struct {
	node  *Node
	rest  marking
	moves []move
}

// A move leads to a visit, or to the exit for nil.
type move struct {
	edges []*Edge
	to    *visit
}

type place struct {
	node *Node
	rest string
}

// A marking holds the branches beside the one that is running. It is never changed in place.
type marking struct {
	// pending have yet to start, the last first, and waiting are the edges by which others have reached a join.
	pending []branch
	waiting []*Edge
	// ended is set once a branch has come to an end.
	ended bool
}

// A branch is a way out of a fork, by its position. Of an inclusive fork it stands for the later ways too, and taken
// says whether an earlier one was.
type branch struct {
	fork  *Node
	way   int
	taken bool
}

func (m marking) key() string {
	if len(m.pending)+len(m.waiting) == 0 {
		return ""
	}
	key := binary.AppendUvarint(nil, uint64(2*len(m.pending)+oneIf(m.ended)))
	for _, b := range m.pending {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(b.fork.index)), uint64(2*b.way+oneIf(b.taken)))
	}
	for _, e := range m.waiting {
		key = binary.AppendUvarint(key, uint64(e.index))
	}
	return string(key)
}

func (m marking) with(b branch) marking {
	m.pending = append(slices.Clip(m.pending), b)
	return m
}

// maxCopies bounds the visits of a graph beyond one for each step.
const maxCopies = 2000

var errUnbounded = errors.New("the branches multiply")

// follow returns the entry's visit and then those of the steps, even of the ones that the starts do not lead to.
func (b *builder) follow(starts, nodes []*Node) (*flow, error) {
	before := b.work
	f := &flow{builder: b}
	err := f.explore(starts, nodes)
	if err != nil && slices.ContainsFunc(nodes, isFork) {
		b.work = before + (b.work-before)/4
		f = &flow{builder: b, forksChoose: true}
		err = f.explore(starts, nodes)
	}
	return f, err
}

func isFork(n *Node) bool { return (n.Kind == Parallel || n.Kind == Inclusive) && len(n.out) > 1 }

func (f *flow) explore(starts, nodes []*Node) error {
	f.from, f.known, f.passing, f.rank = &visit{}, map[place]*visit{}, map[place]bool{}, ranks(slices.Concat(starts, nodes))
	f.visits = []*visit{f.from}
	for _, n := range nodes {
		if isFork(n) {
			f.ways += len(n.out)
		}
	}
	for _, n := range starts {
		if err := f.reach(n, marking{}, nil); err != nil {
			return err
		}
	}
	steps, visited := ofKind(nodes, Step), map[*Node]bool{}
	unvisited := slices.SortedStableFunc(slices.Values(steps), func(a, b *Node) int { return f.rank[a] - f.rank[b] })
	for next := 1; ; next++ {
		for ; next == len(f.visits) && len(unvisited) > 0; unvisited = unvisited[1:] {
			if !visited[unvisited[0]] {
				f.visit(unvisited[0], marking{})
			}
		}
		if next == len(f.visits) {
			return f.mergeCopies(len(steps))
		}
		if f.from = f.visits[next]; len(f.visits) > len(steps)+min(maxCopies, 100*len(steps)) {
			return errUnbounded
		}
		visited[f.from.node] = true
		if err := f.leave(f.from.node, f.from.rest, nil); err != nil {
			return err
		}
	}
}

// ranks gives the reverse of the order in which a depth-first search is done with the nodes.
func ranks(nodes []*Node) map[*Node]int {
	rank, next := map[*Node]int{}, 0
	var search func(*Node)
	search = func(n *Node) {
		if _, seen := rank[n]; !seen {
			rank[n] = 0
			for _, e := range n.out {
				search(e.To)
			}
			next--
			rank[n] = next
		}
	}
	for _, n := range nodes {
		search(n)
	}
	return rank
}

func (f *flow) visit(n *Node, rest marking) *visit {
	at := place{n, rest.key()}
	if f.known[at] == nil {
		rest.ended = rest.ended && at.rest != ""
		f.known[at] = &visit{node: n, rest: rest}
		f.visits = append(f.visits, f.known[at])
	}
	return f.known[at]
}

func (f *flow) arrive(to *visit, t *trail) error {
	edges := t.edges()
	f.from.moves = append(f.from.moves, move{edges, to})
	return f.spend(cost(edges))
}

// reach takes the running branch to a node.
func (f *flow) reach(n *Node, m marking, t *trail) error {
	if err := f.spend(1 + len(m.pending) + len(m.waiting)); err != nil {
		return err
	}
	if len(m.pending)+len(m.waiting) > f.ways+1 {
		return errUnbounded
	}
	if n.Kind == Step {
		return f.arrive(f.visit(n, m), t)
	}
	at := place{n, m.key()}
	if f.passing[at] {
		f.loops = append(f.loops, n)
		return nil
	}
	f.passing[at] = true
	defer delete(f.passing, at)
	if f.forksChoose || n.Kind != Parallel && n.Kind != Inclusive || len(n.in) < 2 || t == nil {
		return f.leave(n, m, t)
	}
	m.waiting = append(slices.Clone(m.waiting), t.edge)
	slices.SortFunc(m.waiting, func(a, b *Edge) int { return a.index - b.index })
	if n.Kind == Parallel && !slices.ContainsFunc(n.in, func(e *Edge) bool { return !slices.Contains(m.waiting, e) }) {
		return f.pass(n, m, t)
	}
	return f.resume(m, t)
}

// pass takes one waiting branch from each way into a join, and goes on from it.
func (f *flow) pass(join *Node, m marking, t *trail) error {
	m.waiting = slices.Clone(m.waiting)
	for _, e := range join.in {
		if i := slices.Index(m.waiting, e); i >= 0 {
			m.waiting = slices.Delete(m.waiting, i, i+1)
		}
	}
	return f.leave(join, m, t)
}

// leave takes the running branch out of a node, in each way that it can go.
func (f *flow) leave(n *Node, m marking, t *trail) error {
	switch {
	case len(n.out) == 0:
		m.ended = true
		return f.resume(m, t)
	case isFork(n) && !f.forksChoose:
		return f.resume(m.with(branch{fork: n}), t)
	}
	for _, e := range n.out {
		if err := f.reach(e.To, m, t.then(e)); err != nil {
			return err
		}
	}
	return nil
}

// resume runs the next branch, now that the last one has ended or waits.
func (f *flow) resume(m marking, t *trail) error {
	if last := len(m.pending) - 1; last >= 0 {
		b := m.pending[last]
		m.pending = m.pending[:last]
		return f.start(b, m, t)
	}
	if len(m.waiting) == 0 {
		return f.arrive(nil, t)
	}
	// Nothing more can reach the first of the joins.
	join := slices.MinFunc(m.waiting, func(a, b *Edge) int { return cmp.Compare(f.rank[a.To], f.rank[b.To]) }).To
	if join.Kind == Parallel && m.ended {
		return f.arrive(nil, t)
	} else if join.Kind == Parallel {
		f.stuck = append(f.stuck, join)
	}
	return f.pass(join, m, t)
}

func (f *flow) start(b branch, m marking, t *trail) error {
	ways := b.fork.out
	if err := f.spend(1); err != nil {
		return err
	}
	if b.way == len(ways) {
		if i := slices.IndexFunc(ways, func(e *Edge) bool { return e.Default }); !b.taken && i >= 0 {
			return f.reach(ways[i].To, m, t.then(ways[i]))
		} else if !b.taken {
			return nil
		}
		return f.resume(m, t)
	}
	e, optional := ways[b.way], b.fork.Kind == Inclusive
	if !optional || !e.Default {
		rest := m
		if b.way+1 < len(ways) {
			rest = m.with(branch{b.fork, b.way + 1, true})
		}
		if err := f.reach(e.To, rest, t.then(e)); err != nil || !optional {
			return err
		}
	}
	return f.start(branch{b.fork, b.way + 1, b.taken}, m, t)
}

// mergeCopies joins the visits of one step after which the same can happen, by refining a partition.
func (f *flow) mergeCopies(steps int) error {
	if len(f.visits) <= steps+1 {
		return nil
	}
	class := map[*visit]int{}
	for _, v := range f.visits[1:] {
		class[v] = 1 + v.node.index
	}
	for count := 0; ; {
		numbers, refined := map[string]int{}, map[*visit]int{}
		for _, v := range f.visits[1:] {
			ways := make([]string, len(v.moves))
			for i, m := range v.moves {
				ways[i] = fmt.Sprint(class[m.to], " ", labelOf(m.edges))
			}
			if err := f.spend(1 + len(ways)); err != nil {
				return err
			}
			slices.Sort(ways)
			key := fmt.Sprintf("%d %q", class[v], slices.Compact(ways))
			numbers[key] = cmp.Or(numbers[key], len(numbers)+1)
			refined[v] = numbers[key]
		}
		if class = refined; len(numbers) == count {
			break
		}
		count = len(numbers)
	}
	kept := map[int]*visit{}
	f.visits = slices.DeleteFunc(f.visits, func(v *visit) bool {
		if v.node != nil {
			kept[class[v]] = cmp.Or(kept[class[v]], v)
		}
		return v.node != nil && kept[class[v]] != v
	})
	for _, v := range f.visits {
		for i := range v.moves {
			v.moves[i].to = kept[class[v.moves[i].to]]
		}
	}
	return nil
}
