package diagram

// An Overlay shows results on a scene without moving anything. The zero value shows none.
// Nodes are named by id and edges by index; those that the scene lacks are ignored.
type Overlay struct {
	// Clusters gives nodes a cluster's number, from 1: they take its colour, and a badge with the number.
	Clusters map[string]int
	// EdgeClusters does the same for edges, which are a machine's events; the number stands where a count would.
	EdgeClusters map[int]int
	// Lit, unless empty, is drawn in the accent colour and everything else is dimmed. Current stands out further.
	Lit, Current Selection
	// Counts, unless empty, says how often each edge is walked.
	Counts    []int
	NodeMarks map[string]Mark
	EdgeMarks map[int]Mark
}

// A Mark draws attention to a node or an edge, by a colour and a sign.
type Mark uint8

// The marks of problems, of a failed test, and of a comparison between two models.
const (
	NoMark Mark = iota
	Warning
	Error
	Failed
	Added
	Changed
	Removed
)
