package eventlog

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"eventour/app/format/suitefile"
	"eventour/app/internal/names"
	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// A collector counts the cases that take each path. An event is its activity's number, doubled, plus 1 if it only
// marks a stage of the activity before its completion.
type collector struct {
	activities []string
	// numbers finds an activity by its name, and by each way in which that was written.
	numbers   map[string]int32
	completes []bool
	paths     []path
	positions map[string]int
	key       []byte

	events, nameless, empty int
	warnings                []string
}

type path struct {
	// events holds them as varints.
	events string
	// first is the least id of its cases, so that the order of the file does not matter.
	first string
	cases int
}

func newCollector() *collector {
	return &collector{numbers: map[string]int32{}, positions: map[string]int{}}
}

var errEncoding = errors.New(`this is not text in UTF-8; save the file again with that encoding, which Excel calls "CSV UTF-8"`)

// event returns the event for an activity in a stage of its life cycle, which may be empty. It is -1 without a name.
func (c *collector) event(name, stage string) (int32, error) {
	if c.events++; c.events > maxEvents {
		return 0, fmt.Errorf("the log has more than the limit of %s events; export a shorter period", words.Number(maxEvents))
	}
	number, known := c.numbers[name]
	if !known {
		var err error
		if number, err = c.addActivity(name); err != nil {
			return 0, err
		}
	}
	switch {
	case number < 0:
		c.nameless++
		return -1, nil
	case !isEarlyStage(stage):
		c.completes[number] = true
		return 2 * number, nil
	}
	return 2*number + 1, nil
}

// isEarlyStage knows the transitions of XES's standard life cycle after which an activity goes on.
func isEarlyStage(stage string) bool {
	return slices.ContainsFunc([]string{"start", "schedule", "assign", "reassign", "suspend", "resume"},
		func(early string) bool { return len(stage) == len(early) && strings.EqualFold(stage, early) })
}

func (c *collector) addActivity(written string) (int32, error) {
	switch {
	case len(written) > maxName:
		return 0, fmt.Errorf("the activity %.40q… has %s bytes, and the limit is %s; shorten it", written, words.Number(len(written)), words.Number(maxName))
	case len(c.numbers) >= maxActivities:
		return 0, fmt.Errorf("the log has more than the limit of %s activities; take ids and values out of their names", words.Number(maxActivities))
	case !utf8.ValidString(written) || strings.Contains(written, "\x00"):
		return 0, errEncoding
	}
	written = strings.Clone(written)
	name := names.OneLine(norm.NFC.String(written))
	number, known := c.numbers[name]
	if name == "" {
		number = -1
	} else if !known {
		number, c.activities, c.completes = int32(len(c.activities)), append(c.activities, name), append(c.completes, false)
	}
	c.numbers[written], c.numbers[name] = number, number
	return number, nil
}

// add counts cases that have the same events.
func (c *collector) add(id string, events []int32, cases int) {
	if len(events) == 0 {
		c.empty += cases
		return
	}
	c.key = c.key[:0]
	for _, e := range events {
		c.key = binary.AppendUvarint(c.key, uint64(e))
	}
	at, known := c.positions[string(c.key)]
	if !known {
		at, c.paths = len(c.paths), append(c.paths, path{events: string(c.key), first: id})
		c.positions[c.paths[at].events] = at
	}
	p := &c.paths[at]
	p.first, p.cases = min(p.first, id), p.cases+cases
}

func (p path) decode(events []int32) []int32 {
	for rest := []byte(p.events); len(rest) > 0; {
		e, n := binary.Uvarint(rest)
		events, rest = append(events, int32(e)), rest[n:]
	}
	return events
}

func (c *collector) warn(count int, noun, format string) {
	if count > 0 {
		c.warnings = append(c.warnings, fmt.Sprintf(format, words.Count(count, noun)))
	}
}

// dropStages leaves one event, its completion, of an activity that the log also shows starting, waiting and so on.
// It numbers the activities by name, so that the order of the file does not matter.
func (c *collector) dropStages() {
	sorted, renumbered := slices.Sorted(slices.Values(c.activities)), make([]int32, len(c.activities))
	for i, name := range sorted {
		renumbered[c.numbers[name]] = int32(i)
	}
	paths, dropped := c.paths, 0
	c.activities, c.paths, c.positions = sorted, make([]path, 0, len(paths)), make(map[string]int, len(paths))
	var events []int32
	for _, p := range paths {
		events = p.decode(events[:0])
		kept := slices.DeleteFunc(events, func(e int32) bool { return e%2 == 1 && c.completes[e/2] })
		for i, e := range kept {
			kept[i] = renumbered[e/2]
		}
		dropped += p.cases * (len(events) - len(kept))
		c.add(p.first, kept, p.cases)
	}
	c.warn(dropped, "event", `an activity counts once, when it is complete, so %s of other stages in its life cycle were left out`)
}

// file returns the paths as tests, the commonest first, each under the id of one of its cases.
func (c *collector) file() (*suitefile.File, error) {
	c.dropStages()
	c.warn(c.nameless, "event", "left out: %s without an activity")
	c.warn(c.empty, "case", "left out: %s without events")
	if len(c.paths) == 0 {
		return nil, errors.New(strings.Join(append([]string{"there is no case with a named event in this log"}, c.warnings...), "; "))
	}
	slices.SortFunc(c.paths, func(a, b path) int {
		return cmp.Or(b.cases-a.cases, strings.Compare(a.first, b.first), strings.Compare(a.events, b.events))
	})
	s := &suite.Suite{Seed: 1, Steps: make([]suite.Step, len(c.activities)), Tests: make([]suite.Test, len(c.paths))}
	for i, name := range c.activities {
		s.Steps[i].Name = name
	}
	f, ids := &suitefile.File{Suite: s, Cases: make([]int, len(c.paths)), Warnings: c.warnings}, make(names.Set, len(c.paths))
	for i, p := range c.paths {
		id := ids.Unique(cmp.Or(strings.ToValidUTF8(p.first, "?"), strconv.Itoa(i+1)), "-")
		s.Tests[i], f.Cases[i] = suite.Test{ID: id, Steps: p.decode(make([]int32, 0, len(p.events)))}, p.cases
	}
	return f, nil
}
