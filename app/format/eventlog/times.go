package eventlog

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A layout is a way to write a time. One whose day and month could change places has the other reading too.
type layout struct{ dayFirst, monthFirst string }

var layouts = sync.OnceValue(func() (all []layout) {
	var dates []layout
	for _, date := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06", "2-Jan-2006", "2-Jan-06", "2/Jan/2006", "2 Jan 2006",
		"2 January 2006", "2. January 2006", "Jan 2 2006", "January 2 2006", "Mon 2 Jan 2006", "Mon Jan 2 2006", "Monday January 2 2006", "Monday 2 January 2006"} {
		dates = append(dates, layout{dayFirst: date})
	}
	dates = append(dates, layout{"2/1/2006", "1/2/2006"}, layout{"2-1-2006", "1-2-2006"}, layout{"2/1/06", "1/2/06"}, layout{"2-1-06", "1-2-06"})
	clocks := []string{""}
	for _, clock := range []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "3:04:05PM", "3:04PM", "15.04.05", "15.04"} {
		all = append(all, layout{dayFirst: clock})
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " MST", " Z0700 MST"} {
			clocks = append(clocks, " "+clock+zone, "T"+clock+zone, ":"+clock+zone)
		}
	}
	for _, date := range dates {
		for _, clock := range clocks {
			l := layout{dayFirst: date.dayFirst + clock}
			if date.monthFirst != "" {
				l.monthFirst = date.monthFirst + clock
			}
			all = append(all, l)
		}
	}
	return append(all, layout{dayFirst: "20060102T150405"}, layout{dayFirst: "20060102T150405Z0700"}, layout{dayFirst: "Mon Jan 2 15:04:05 2006"},
		layout{dayFirst: "Mon Jan 2 15:04:05 MST 2006"})
})

// A timeParser reads the times of one log, as seconds or as the plain numbers that they are.
type timeParser struct {
	// used holds the layouts that have fitted, the latest first.
	used           []layout
	numbers, dates bool
	// differ says that some date has two readings, or only one of them; the others say which some date has ruled out.
	differ, notDayFirst, notMonthFirst bool
	example                            string
}

// maxLayouts bounds the ways of writing a time in one log.
const maxLayouts = 32

var spaces = strings.NewReplacer(", ", " ", "\u00a0", " ", "\u202f", " ", "  ", " ")

func (p *timeParser) parse(text string, line int) (dayFirst, monthFirst float64, err error) {
	if len(text) > 100 {
		return 0, 0, notATime(text)
	}
	if strings.Trim(text, "0123456789.,") == "" {
		if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
			p.numbers = true
			return number, number, p.mixture(text)
		}
	}
	p.dates = true
	written := text
	if strings.ContainsFunc(text, func(r rune) bool { return r == ',' || r >= 'a' }) || strings.Contains(text, "  ") {
		text = strings.ToUpper(spaces.Replace(text))
	}
	for _, candidates := range [][]layout{p.used, layouts()} {
		for _, l := range candidates {
			if dayFirst, monthFirst = l.read(text); !math.IsNaN(dayFirst) || !math.IsNaN(monthFirst) {
				return dayFirst, monthFirst, cmp.Or(p.mixture(written), p.use(l), p.noteReadings(written, line, dayFirst, monthFirst))
			}
		}
	}
	return 0, 0, notATime(written)
}

func notATime(text string) error {
	return fmt.Errorf("%.40q is no time that Eventour knows; write it as 2025-12-31 14:30:00, or as a number", text)
}

// read returns NaN for a reading that does not fit.
func (l layout) read(text string) (dayFirst, monthFirst float64) {
	seconds := func(layout string) float64 {
		t, err := time.ParseInLocation(layout, text, time.UTC)
		if err != nil {
			return math.NaN()
		}
		return float64(t.Unix()) + float64(t.Nanosecond())/1e9
	}
	if dayFirst = seconds(l.dayFirst); l.monthFirst == "" {
		return dayFirst, dayFirst
	}
	return dayFirst, seconds(l.monthFirst)
}

func (p *timeParser) use(l layout) error {
	if len(p.used) == 0 || p.used[0] != l {
		p.used = slices.Insert(slices.DeleteFunc(p.used, func(other layout) bool { return other == l }), 0, l)
	}
	if len(p.used) > maxLayouts {
		return fmt.Errorf("the times are written in more than %d ways; write them all as 2025-12-31 14:30:00", maxLayouts)
	}
	return nil
}

func (p *timeParser) mixture(text string) error {
	if p.numbers && p.dates {
		return fmt.Errorf("some times are dates and some are plain numbers, as at %.40q; write them all in one way", text)
	}
	return nil
}

func (p *timeParser) noteReadings(text string, line int, dayFirst, monthFirst float64) error {
	if dayFirst == monthFirst {
		return nil
	}
	if !p.differ {
		p.differ, p.example = true, fmt.Sprintf("line %d: %q", line, text)
	}
	p.notDayFirst, p.notMonthFirst = p.notDayFirst || math.IsNaN(dayFirst), p.notMonthFirst || math.IsNaN(monthFirst)
	if p.notDayFirst && p.notMonthFirst {
		return fmt.Errorf("%q has its day and month the other way round than an earlier date; write them all as 2025-12-31", text)
	}
	return nil
}

func (p *timeParser) ambiguity() error {
	return fmt.Errorf("%s may have the day or the month first, and the order of the events depends on which; write the dates as 2025-12-31", p.example)
}
