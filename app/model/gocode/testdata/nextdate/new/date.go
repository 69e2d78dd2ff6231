// Package nextdate steps through the calendar.
package nextdate

import "errors"

type Date struct{ Year, Month, Day int }

// Next returns the day after d. Ten days of October 1582 never were.
func Next(d Date) (Date, error) {
	if d.Year < 1 || d.Year > 9999 {
		return Date{}, errors.New("no such year")
	}
	if d.Month < 1 || d.Month > 12 {
		return Date{}, errors.New("no such month")
	}
	last := 31
	switch d.Month {
	case 4, 6, 9, 11:
		last = 30
	case 2:
		last = 28
		if d.Year%4 == 0 && (d.Year < 1582 || d.Year%100 != 0 || d.Year%400 == 0) {
			last = 29
		}
	}
	if d.Day < 1 || d.Day > last {
		return Date{}, errors.New("no such day")
	}
	if d.Year == 1582 && d.Month == 10 && d.Day >= 4 && d.Day < 15 {
		if d.Day > 4 {
			return Date{}, errors.New("no such day")
		}
		return Date{1582, 10, 15}, nil
	}
	if d.Day < last {
		return Date{d.Year, d.Month, d.Day + 1}, nil
	}
	if d.Month < 12 {
		return Date{d.Year, d.Month + 1, 1}, nil
	}
	if d.Year == 9999 {
		return Date{}, errors.New("the calendar ends")
	}
	return Date{d.Year + 1, 1, 1}, nil
}
