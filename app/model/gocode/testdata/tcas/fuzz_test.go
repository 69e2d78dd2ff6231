package tcas

import "testing"

func Fuzz(f *testing.F) {
	f.Add(900, false, false, 3000, 0, 3900, 0, 0, 0, 0, false, false)
	f.Fuzz(func(_ *testing.T, separation int, confident, valid bool, own, rate, other, layer, up, down, intent int, equipped, inhibited bool) {
		Advise(Encounter{separation, confident, valid, own, rate, other, layer, up, down, intent, equipped, inhibited})
	})
}
