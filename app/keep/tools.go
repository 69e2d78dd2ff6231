package keep

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/export"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// Tools are the formats of the tools that keep test cases under ids of their own.
var Tools = []export.Format{export.TestRail, export.Xray, export.Azure}

// WasExported reports whether a tool has been given any of the tests.
func (s *Suite) WasExported() bool {
	return slices.ContainsFunc(s.lines, func(t store.Test) bool { return len(t.Exported)+len(t.External) > 0 })
}

// Retired names the tests that a tool still has, though they are obsolete or excluded. No import can remove them there.
func (s *Suite) Retired(tool export.Format) (notes []string) {
	gone := slices.Concat(s.dropped, slices.DeleteFunc(slices.Clone(s.lines), func(t store.Test) bool { return !t.Excluded }))
	if s.Base != nil {
		gone = append(gone, s.Base.Obsolete...)
	}
	for _, t := range gone {
		if t.Exported[string(tool)] != "" {
			notes = append(notes, fmt.Sprintf("%s is no longer in the suite; retire %q there", t.ID, cmp.Or(t.External[string(tool)], t.Title)))
		}
	}
	return notes
}

// WithOldCopies returns some of the suite's tests with a mark on those that are still kept with other steps, or that a tool
// was last given with other steps.
func (s *Suite) WithOldCopies(tests *suite.Suite) *suite.Suite {
	lines := make(map[string]*store.Test, len(s.lines))
	for i := range s.lines {
		lines[s.lines[i].ID] = &s.lines[i]
	}
	marked := *tests
	marked.Tests = slices.Clone(tests.Tests)
	for i, fingerprint := range tests.Fingerprints() {
		if t, line := &marked.Tests[i], lines[tests.Tests[i].ID]; line != nil {
			t.HasOldCopy = line.Fingerprint != "" && line.Fingerprint != fingerprint
			for _, digest := range line.Exported {
				t.HasOldCopy = t.HasOldCopy || !strings.HasPrefix(digest, fingerprint)
			}
		}
	}
	return &marked
}

// exportDigests stand for what another tool shows of each test. Each starts with the test's fingerprint.
func exportDigests(s *suite.Suite) []string {
	digests := s.Fingerprints()
	for i, t := range s.Tests {
		digests[i] = fmt.Sprintf("%s-%.4x", digests[i], sha256.Sum256(fmt.Appendf(nil, "%q %q", t.Title, s.Requirements(t))))
	}
	return digests
}

// ChangedSinceExport returns those of the tests that a tool has not been given as they are now. Base may be nil.
func ChangedSinceExport(base *store.Suite, tool export.Format, tests *suite.Suite) *suite.Suite {
	if base == nil {
		return tests
	}
	exported := map[string]string{}
	for _, t := range base.Tests {
		exported[t.ID] = t.Exported[string(tool)]
	}
	var positions []int
	for i, digest := range exportDigests(tests) {
		if exported[tests.Tests[i].ID] != digest {
			positions = append(positions, i)
		}
	}
	return tests.Pick(positions)
}

// Exported records that some of the suite's tests have been written in a format, if that is a tool's.
func Exported(base *store.Suite, format export.Format, tests *suite.Suite) *store.Suite {
	if !slices.Contains(Tools, format) {
		return base
	}
	tool := string(format)
	digests := map[string]string{}
	for i, digest := range exportDigests(tests) {
		digests[tests.Tests[i].ID] = digest
	}
	next := *base
	next.Tests = slices.Clone(base.Tests)
	for i, t := range next.Tests {
		if digest, ok := digests[t.ID]; ok {
			next.Tests[i].Exported = with(t.Exported, tool, digest)
		}
	}
	return &next
}
