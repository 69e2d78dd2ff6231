package nextdate

import "testing"

func TestNext(t *testing.T) {
	for today, want := range map[Date]Date{{2021, 3, 14}: {2021, 3, 15}, {2021, 4, 30}: {2021, 5, 1}} {
		if got, err := Next(today); err != nil || got != want {
			t.Errorf("%v: got %v, %v", today, got, err)
		}
	}
}
