package keep

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/model"
	"eventour/app/store"
)

// nextID returns the number of the first id that the suite has never used, even after a merge took the lower count.
func nextID(s *store.Suite) int {
	next := max(s.NextID, 1)
	for _, t := range slices.Concat(s.Tests, s.Obsolete) {
		next = max(next, model.TestNumber(t.ID)+1)
	}
	return next
}

func (s *Suite) newID() string {
	s.nextID++
	return model.TestID(s.nextID - 1)
}

// distinctTests returns the base's tests after a merge in which two branches each added one under the same id or title.
// The later gets another, unless the two are the same test.
func (s *Suite) distinctTests() []store.Test {
	lines := make([]store.Test, 0, len(s.Base.Tests))
	first, titles := map[string]int{}, map[string]bool{}
	for _, line := range s.Base.Tests {
		at, taken := first[strings.ToUpper(line.ID)]
		if taken && slices.Equal(lines[at].Steps, line.Steps) {
			lines[at] = merged(lines[at], line)
			continue
		}
		if taken {
			reason := fmt.Sprintf("Two branches each added a %s. Results follow the steps, so each test has its own.", line.ID)
			line.ID = s.newID()
			s.Changes = append(s.Changes, Change{line.ID, line.Title, statusRenumbered, reason})
		}
		if titles[line.Title] && !line.Named {
			line.Title = ""
		}
		first[strings.ToUpper(line.ID)], titles[line.Title], lines = len(lines), true, append(lines, line)
	}
	return lines
}

// merged joins two lines of one test, keeping what a tester gave either.
func merged(a, b store.Test) store.Test {
	if b.Named && !a.Named {
		a.Title, a.Named = b.Title, true
	}
	if a.Preconditions != b.Preconditions {
		a.Preconditions = strings.TrimSpace(a.Preconditions + "\n" + b.Preconditions)
	}
	a.Pinned, a.Excluded = a.Pinned || b.Pinned, a.Excluded || b.Excluded
	for tool, id := range b.External {
		if a.External[tool] == "" {
			a.External = with(a.External, tool, id)
		}
	}
	return a
}
