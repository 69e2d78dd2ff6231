package suitefile

import (
	"errors"
	"fmt"

	"eventour/prioritize/suite"
)

// A Run is the results of a suite from one file or several, such as those of its shards.
type Run struct {
	// Results has one for each test, in the suite's order: the worst in any file, or else skipped.
	Results []suite.Result
	// Missing counts the tests that no file has a result for.
	Missing  int
	Warnings []string
}

// ReadRun joins files that [ReadResults] reads. Some may hold no result, as that of a shard without tests does.
func ReadRun(s *suite.Suite, paths ...string) (Run, error) {
	all := newCollector(s)
	var w warnings
	for _, path := range paths {
		results, said, err := read(path, func(data []byte, w *warnings) ([]suite.Result, error) {
			c := newCollector(s)
			err := c.collect(data, w)
			return c.results, err
		})
		if errors.Is(err, errNoResults) && len(paths) > 1 {
			said = []string{"no test has a result here"}
		} else if err != nil {
			return Run{}, err
		}
		for _, warning := range said {
			w.add("%s: %s", path, warning)
		}
		for position, r := range results {
			all.keep(position, r)
		}
	}
	missing := all.missing()
	if len(missing.seen) == len(s.Tests) {
		return Run{}, fmt.Errorf("in these %d files, %w", len(paths), errNoResults)
	}
	w.list("these tests have a result in several files, of which the worst was kept", all.repeated)
	w.list("these tests have no result, and count as skipped", missing)
	for position, r := range all.results {
		if r.Status == "" {
			all.results[position] = suite.Result{ID: s.Tests[position].ID, Status: suite.Skipped}
		}
	}
	return Run{all.results, len(missing.seen), w}, nil
}
