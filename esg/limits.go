package esg

import (
	"fmt"
	"strconv"
)

// Limits on a model and its suite. Sizes are counted before anything is built.
const (
	MaxEvents = 200_000
	MaxTuples = 2_000_000
	MaxLevels = 32
	// MaxVariables is for a project, MaxParams for an event, and the next two for a table.
	MaxVariables  = 1000
	MaxParams     = 1000
	MaxConditions = 200
	MaxRules      = 1000
	// DefaultStepLimit is the most steps in one suite, unless [Options.Limit] says otherwise.
	DefaultStepLimit = 50_000_000
	// maxSequence is the most that [Options.Length] can be.
	maxSequence = 100
)

// A LimitError refuses work that is past a limit.
type LimitError struct {
	// What has a %s for the size, as in "the graph has %s events".
	what        string
	size, limit float64
	remedy      string
}

func (e *LimitError) Error() string { return e.excess() + "; " + e.remedy }

func (e *LimitError) excess() string {
	return fmt.Sprintf(e.what, count(e.size)) + ", and the limit is " + count(e.limit)
}

func tooManySteps(steps, limit int) error {
	return &LimitError{"the suite would have at least %s steps", float64(steps), float64(limit),
		"cover less, or raise the limit with Options.Limit"}
}

// count writes a size with thousands separators, or roughly once it is past exact counting.
func count(size float64) string {
	if size > 1e15 {
		return fmt.Sprintf("about %.1e", size)
	}
	digits := strconv.Itoa(int(size))
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
