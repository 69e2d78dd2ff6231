package tcas

import "testing"

func TestNoAdviceWithoutConfidence(t *testing.T) {
	if got := Advise(Encounter{VerticalSeparation: 900, OwnAltitude: 3000, OtherAltitude: 3900}); got != Unresolved {
		t.Errorf("got %v", got)
	}
}
