package nextdate

import "testing"

func Fuzz(f *testing.F) {
	f.Add(2021, 3, 14)
	f.Add(2021, 4, 30)
	f.Fuzz(func(_ *testing.T, year, month, day int) { Next(Date{year, month, day}) })
}
