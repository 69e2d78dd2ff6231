package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"eventour/prioritize/suite"
)

// A Run is the results of a suite from one file or several, such as those of its shards.
type Run struct {
	// Results has one for each test, in the suite's order: the worst in any file, or else skipped. After them come
	// those of random walks.
	Results []suite.Result
	// Missing counts the tests that no file has a result for.
	Missing  int
	Warnings []string
}

// ReadRun joins files that [ReadResults] reads. Some may hold no result, as that of a shard without tests does.
func ReadRun(s *suite.Suite, paths ...string) (Run, error) {
	index := newTestIndex(s)
	all := newCollector(index)
	var w warnings
	var stale error
	for _, path := range paths {
		c := newCollector(index)
		_, said, err := read(path, func(data []byte, w *warnings) (*collector, error) { return c, c.read(data, w) })
		switch {
		case errors.Is(err, errNoResults) && len(paths) > 1:
			w.add("%s: no test has a result here", path)
		case errors.Is(err, errAllStale) && len(paths) > 1:
			w.add("%v", err)
			stale = err
		case err != nil:
			return Run{}, err
		}
		for _, warning := range said {
			w.add("%s: %s", path, warning)
		}
		for _, walk := range c.walks {
			// Shards number their walks alike.
			for slices.ContainsFunc(all.walks, func(other suite.Result) bool { return other.ID == walk.ID }) {
				walk.ID += "+"
			}
			all.walks = append(all.walks, walk)
		}
		for position, r := range c.results {
			all.keep(position, r)
			all.outdated[position] = all.outdated[position] || c.outdated[position]
		}
	}
	missing := all.missing()
	if len(missing.seen) == len(s.Tests) {
		return Run{}, cmp.Or(stale, fmt.Errorf("in these %d files, %w", len(paths), errNoResults))
	}
	w.list("these tests have a result in several files, of which the worst was kept", all.repeated)
	w.list("these tests have no result, and count as skipped", missing)
	for position, r := range all.results {
		if r.Status != "" {
			continue
		}
		all.results[position] = suite.Result{ID: s.Tests[position].ID, Status: suite.Skipped, Fingerprint: index.fingerprints[position]}
		if all.outdated[position] {
			all.results[position].Message = "the result under this id is for other steps"
		}
	}
	return Run{append(all.results, all.walks...), len(missing.seen), w}, nil
}
