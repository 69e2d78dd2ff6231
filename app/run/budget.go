package run

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Budget ends a run early. Once Time has passed no further test starts, and only the first Tests tests run at all.
// Zero means no bound.
type Budget struct {
	Time  time.Duration
	Tests int
}

// ParseBudget reads a time such as "90s", "10 min" or "1h30m", or a number of tests such as "200". Blank text is no bound.
func ParseBudget(text string) (Budget, error) {
	bare := strings.Join(strings.Fields(strings.ToLower(text)), "")
	if bare == "" {
		return Budget{}, nil
	}
	if n, err := strconv.Atoi(strings.NewReplacer("tests", "", "test", "").Replace(bare)); err == nil && n > 0 {
		return Budget{Tests: n}, nil
	}
	units := strings.NewReplacer("hours", "h", "hour", "h", "minutes", "m", "minute", "m", "mins", "m", "min", "m",
		"seconds", "s", "second", "s", "secs", "s", "sec", "s")
	if d, err := time.ParseDuration(units.Replace(bare)); err == nil && d > 0 {
		return Budget{Time: d}, nil
	}
	return Budget{}, fmt.Errorf("%q is not a budget; give a time such as 90s or 1h30m, or a number of tests such as 200", text)
}

// ParseTime reads a time above 0 as [ParseBudget] does, and a bare number as seconds.
func ParseTime(text string) (time.Duration, error) {
	typed := strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		typed += "s"
	}
	budget, err := ParseBudget(typed)
	if err != nil || budget.Time <= 0 {
		return 0, fmt.Errorf("%q is not a time; write it like 500ms, 30s or 2m", text)
	}
	return budget.Time, nil
}
