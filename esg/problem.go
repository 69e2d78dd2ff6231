package esg

import "fmt"

// Severity says whether a problem stops tests from being generated.
type Severity string

// An Error stops generation; a Warning does not. A Note is a fact that needs no change.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Problem is something wrong with a graph, and how to mend it.
type Problem struct {
	Severity Severity
	// Code names the kind of problem for programs, such as "unreachable".
	Code  string
	Graph string
	// Event is the id of the event concerned, [Entry] or [Exit]; it is empty for an arc or the whole graph.
	Event string
	// Arc points to the arc concerned, if any, among the graph's own.
	Arc *Arc
	// Field is spelt as in the project file, such as "guard". Key names a variable, a parameter, a condition or a rule in it.
	Field, Key string
	// From and To bound the place in an expression, in characters from 0. To is exclusive, and 0 where there is none.
	From, To int
	// Unknown marks a search that was cut short, so that the problem is neither shown nor ruled out.
	Unknown bool
	// Message names the element and what is wrong with it; Remedy says what to do.
	Message, Remedy string
}

// An InvalidError lists the errors that keep a graph from being compiled.
type InvalidError struct{ Problems []Problem }

func (e *InvalidError) Error() string {
	first := e.Problems[0]
	text := fmt.Sprintf("%s: %s %s", first.Graph, first.Message, first.Remedy)
	if more := len(e.Problems) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}
