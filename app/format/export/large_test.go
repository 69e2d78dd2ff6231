package export

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"eventour/prioritize/suite"
)

// largeSuite has tests of 20 steps.
func largeSuite(tests int) *suite.Suite {
	s, random := &suite.Suite{Model: "Large"}, rand.New(rand.NewPCG(1, 1))
	for n := range 1000 {
		s.Steps = append(s.Steps, suite.Step{ID: fmt.Sprint("e", n), Name: fmt.Sprint("Press button ", n), Expect: fmt.Sprint("Page ", n)})
	}
	for n := range tests {
		t := suite.Test{ID: fmt.Sprint("T", n+1), Rank: n + 1, Score: random.Float64(), Steps: make([]int32, 20)}
		for i := range t.Steps {
			t.Steps[i] = random.Int32N(1000)
		}
		s.Tests = append(s.Tests, t)
	}
	return s
}

var errFull = errors.New("the disk is full")

// A disk fails past its room, unless that is 0.
type disk struct{ room, used, largest int }

func (d *disk) Write(p []byte) (int, error) {
	if d.used, d.largest = d.used+len(p), max(d.largest, len(p)); d.room > 0 && d.used > d.room {
		return 0, errFull
	}
	return len(p), nil
}

var suiteFormats = []Format{CSV, XLSX, JSON, Markdown, Gherkin, JUnit, TestRail, Xray, Azure, Aligned}

func TestEveryFormatStreamsAndStopsAtAFailedWrite(t *testing.T) {
	s := largeSuite(1000)
	for _, format := range suiteFormats {
		d := &disk{room: 100_000}
		if err := WriteSuite(d, format, s, Extras{}); !errors.Is(err, errFull) || d.largest > 128<<10 {
			t.Errorf("%s: %v, with %d bytes written at once", format, err, d.largest)
		}
	}
}

// BenchmarkWriteSuite writes 100,000 tests with 2 million steps.
func BenchmarkWriteSuite(b *testing.B) {
	s := largeSuite(100_000)
	for _, format := range suiteFormats {
		b.Run(string(format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				d := &disk{}
				check(b, WriteSuite(d, format, s, Extras{}))
				b.SetBytes(int64(d.used))
			}
		})
	}
}
