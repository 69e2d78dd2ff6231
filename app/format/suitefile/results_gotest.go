package suitefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/prioritize/suite"
)

// goEventStart begins a line of go test -json. Other lines may come before it, where standard error was saved too.
var goEventStart = regexp.MustCompile(`(?m)^\s*\{\s*("(Time|ImportPath)":\s*"[^"]*",\s*)?"Action":`)

func isGoTest(text []byte) bool { return goEventStart.Match(text[:min(len(text), 64<<10)]) }

// A goTest is a test, a subtest or, without a name, a package.
type goTest struct{ pkg, name string }

// maxGoMessage is how much of a test's output its result keeps.
const maxGoMessage = 4000

type goOutcome struct {
	goTest
	suite.Result
	line   int
	output []byte
	// explained is set for a package in which a test failed or never ended.
	explained bool
}

// readGoTest gives a record to each test and subtest, and to each package that failed although none of its tests did.
func (f *resultFile) readGoTest(text []byte) error {
	var outcomes []*goOutcome
	open := map[goTest]*goOutcome{}
	line := 0
	for data := range bytes.Lines(text) {
		var event struct {
			Action, Package, Test, Output string
			Elapsed                       float64
		}
		if line++; !startsWith(data, "{") {
			continue
		}
		if err := json.Unmarshal(data, &event); err != nil {
			return fmt.Errorf("line %d is not an event of go test -json; was the file cut short? %w", line, err)
		}
		key := goTest{event.Package, event.Test}
		if open[key] == nil || event.Action == "run" || event.Action == "start" {
			open[key] = &goOutcome{goTest: key, line: line}
			outcomes = append(outcomes, open[key])
		}
		o := open[key]
		switch printed := strings.TrimSpace(event.Output); {
		case event.Action == "pass", event.Action == "skip", event.Action == "fail":
			o.Status, _ = statusOf(event.Action)
			o.Seconds = event.Elapsed
			top, _, nested := strings.Cut(key.name, "/")
			if parent := open[goTest{key.pkg, top}]; nested && parent != nil && o.Status == suite.Failed && len(o.output) > 0 {
				parent.add(key.name + ": " + strings.TrimSpace(string(o.output)))
			}
		case printed != "" && !strings.HasPrefix(printed, "=== ") && !strings.HasPrefix(printed, "--- "):
			o.add(printed)
		}
	}
	f.addGoOutcomes(outcomes, open)
	return nil
}

func (o *goOutcome) add(line string) {
	if room := maxGoMessage - len(o.output); room > 0 {
		o.output = append(append(o.output, line[:min(len(line), room)]...), '\n')
	}
}

func (f *resultFile) addGoOutcomes(outcomes []*goOutcome, latest map[goTest]*goOutcome) {
	outcomes = slices.DeleteFunc(outcomes, func(o *goOutcome) bool { return o.pkg+o.name == "" || strings.HasPrefix(o.name, "Benchmark") })
	for _, o := range outcomes {
		if pkg := latest[goTest{pkg: o.pkg}]; pkg != nil && o.name != "" && (o.Status == suite.Failed || o.Status == "") {
			pkg.explained = true
		}
	}
	for _, o := range outcomes {
		output := strings.ToValidUTF8(strings.TrimSpace(string(o.output)), "")
		switch {
		case o.name == "" && (o.Status != suite.Failed || o.explained):
			continue
		case o.name == "":
			o.Status, o.Message, o.Seconds = suite.Error, "its package failed outside any test: "+output, 0
		case o.Status == "":
			o.Status, o.Message = suite.Error, strings.TrimSpace("it never ended\n"+output)
		case o.Status != suite.Passed:
			o.Message = output
		}
		o.System = suite.Real
		name := o.name[strings.LastIndexByte(o.name, '/')+1:]
		f.records = append(f.records, record{Result: o.Result, place: fmt.Sprint("line ", o.line), ids: []string{cmp.Or(name, o.pkg)}, goTest: &o.goTest})
	}
}

// nameGoTests gives the records of go test the ids of a suite that was read from Go code, whose tests have their package
// and name as their data. For any other suite, a test's or subtest's own name must be the id.
func (x *testIndex) nameGoTests(records []record) []record {
	if len(records) == 0 || records[0].goTest == nil {
		return records
	}
	positions := map[goTest][]int{}
	for position, t := range x.suite.Tests {
		if dot := strings.LastIndexByte(t.Data, '.'); dot > 0 && strings.HasSuffix(t.ID, t.Data[dot+1:]) {
			for _, key := range []goTest{{t.Data[:dot], t.Data[dot+1:]}, {pkg: t.Data[:dot]}} {
				positions[key] = append(positions[key], position)
			}
		}
	}
	if len(positions) == 0 {
		return records
	}
	var named []record
	for _, r := range records {
		for _, position := range positions[*r.goTest] {
			r.ids, r.Fingerprint = []string{x.suite.Tests[position].ID}, x.fingerprints[position]
			named = append(named, r)
		}
		if positions[*r.goTest] == nil && !strings.Contains(r.goTest.name, "/") {
			r.ids = []string{strings.TrimSuffix(r.goTest.pkg+"."+r.goTest.name, ".")}
			named = append(named, r)
		}
	}
	return named
}
