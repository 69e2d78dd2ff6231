package esg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Priority says how soon the tests of an event, or of a machine's function, should run. Empty means normal.
type Priority string

// Priorities returns the priorities in rising order.
func Priorities() []Priority { return []Priority{"low", "normal", "high", "critical"} }

// UnmarshalText ignores letter case and the spaces around a priority.
func (p *Priority) UnmarshalText(text []byte) error {
	*p = Priority(strings.ToLower(strings.TrimSpace(string(text))))
	return nil
}

// Check returns an error unless the priority is empty or one of [Priorities].
func (p Priority) Check() error {
	if p != "" && !slices.Contains(Priorities(), p) {
		return fmt.Errorf("the priority %q is not low, normal, high or critical", p)
	}
	return nil
}

// Within returns the priority of an event inside a compound event: the higher of those that are set.
func (p Priority) Within(compound Priority) Priority {
	if slices.Index(Priorities(), compound) > slices.Index(Priorities(), p) {
		return compound
	}
	return p
}

// Minutes say how long a step takes. A nil *Minutes means that this is unknown.
type Minutes float64

// maxMinutes keeps the sum over any suite finite.
const maxMinutes = 1_000_000

// ParseMinutes reads a number with a decimal point or comma. Blank text gives nil.
func ParseMinutes(text string) (*Minutes, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return nil, fmt.Errorf("the minutes %.60q are not a number", text)
	}
	minutes := new(Minutes(number))
	return minutes, minutes.Check()
}

// String returns the number, or "" for nil.
func (m *Minutes) String() string {
	if m == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*m), 'f', -1, 64)
}

// Check returns an error unless the minutes are nil or a possible time.
func (m *Minutes) Check() error {
	if m != nil && !(*m >= 0 && *m <= maxMinutes) {
		return fmt.Errorf("the minutes are %g, and must be from 0 to 1,000,000", float64(*m))
	}
	return nil
}

// planning checks an event's priority and minutes.
func (c *checker) planning(e Event) {
	if err := e.Priority.Check(); err != nil {
		c.add(Problem{Code: "bad-priority", Event: e.ID, Message: fmt.Sprintf("In %s, %v.", quote(e), err), Remedy: "Choose one of those."})
	}
	if err := e.Minutes.Check(); err != nil {
		c.add(Problem{Code: "bad-minutes", Event: e.ID, Message: fmt.Sprintf("In %s, %v.", quote(e), err), Remedy: "Correct them, or leave them out."})
	} else if e.Minutes != nil && e.Refinement != "" {
		c.add(Problem{Severity: Warning, Code: "compound-minutes", Event: e.ID, Remedy: "Give the minutes to the events inside it.",
			Message: quote(e) + " is no step of its own, so its minutes are not counted."})
	}
}
