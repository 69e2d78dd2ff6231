// Package probe is what instrumented code calls. Its source is compiled into the user's module through an overlay, so
// it imports only the standard library and keeps to Go 1.22. Eventour imports it too, for the messages that both share.
//
// Points are updated without locks: a lost update in concurrent code costs a little guidance, and a lock would cost
// every test its speed.
package probe

import (
	"math"
	"os"
	"strconv"
)

// The environment of an instrumented test binary.
const (
	// LogVariable names a file that gets what the tests reach.
	LogVariable = "EVENTOUR_PROBE_LOG"
	// MutantVariable holds the [Mutant] to switch on, and StepsVariable the steps after which it counts as hanging.
	MutantVariable, StepsVariable = "EVENTOUR_PROBE_MUTANT", "EVENTOUR_PROBE_STEPS"
)

// testMemory bounds a test binary with a mutant switched on.
const testMemory = 4 << 30

// A Mutant is a fault at a point. The zero Mutant is none.
type Mutant int32

// Altered is the mutant that negates a condition, replaces an operator or deletes a statement.
func Altered(point int) Mutant { return Mutant(2*point + 1) }

// Shifted is the mutant that moves the boundary of a comparison, as from < to <=.
func Shifted(point int) Mutant { return Mutant(2*point + 2) }

// A Reading says how near a point came to being false, to being true and to having equal operands. 0 means that it was.
// A point that is no condition is true when it is reached.
type Reading struct {
	Point              int
	False, True, Equal float64
}

type point struct {
	Reading
	count, logged int64
	recorded      int
}

var (
	points []point
	mutant Mutant
	// steps counts the points passed, up to mostSteps.
	steps     int64
	mostSteps int64 = math.MaxInt64
)

// OutOfSteps is the panic that ends code which has passed too many points.
const OutOfSteps = "eventour: out of steps"

// Start is called before any instrumented code runs.
func Start(count int) {
	points = make([]point, count)
	reset()
	openLog(os.Getenv(LogVariable))
	if n, err := strconv.Atoi(os.Getenv(MutantVariable)); err == nil {
		mutant = Mutant(n)
		limitMemory(testMemory)
	}
	if n, err := strconv.ParseInt(os.Getenv(StepsVariable), 10, 64); err == nil {
		mostSteps = n
	}
}

func reset() {
	far := math.Inf(1)
	for i := range points {
		points[i] = point{Reading: Reading{i, far, far, far}}
	}
	steps = 0
}

// Step counts a turn of a loop.
func Step() {
	if steps++; steps > mostSteps {
		panic(OutOfSteps)
	}
	if log != nil && steps&(steps-1) == 0 {
		writeEvent(Event{Steps: steps})
	}
}

// note records a point's outcome, and how far it was from the other.
func note(id int, outcome bool, distance float64) {
	Step()
	p := &points[id]
	taken, other := &p.True, &p.False
	if !outcome {
		taken, other = other, taken
	}
	first := *taken != 0
	if *taken = 0; distance < *other {
		*other = distance
	}
	// Counts are logged as they grow by a tenth, since a test may end at any time.
	if p.count++; log != nil && (first || p.count > p.logged+p.logged/10) {
		p.logged = p.count
		writeEvent(Event{Point: id, Outcome: outcome, Count: p.count})
	}
}

// Hit notes that a point was reached.
func Hit(id int) { note(id, true, 1) }

// On notes that a point was reached, and reports whether its mutant is switched on.
func On(id int) bool {
	Hit(id)
	return mutant == Altered(id)
}

// Bool stands for a condition that has no distance.
func Bool(id int, outcome bool) bool { return decide(id, outcome, 1) }

func decide(id int, outcome bool, distance float64) bool {
	note(id, outcome, distance)
	return outcome != (mutant == Altered(id))
}
