// Package tcas advises an aircraft how to avoid another.
package tcas

type Advice int

const (
	Unresolved Advice = iota
	Climb
	Descend
)

// An Encounter has altitudes and separations in feet.
type Encounter struct {
	VerticalSeparation                  int
	HighConfidence, ReportsValid        bool
	OwnAltitude, OwnRate, OtherAltitude int
	Layer                               int
	UpSeparation, DownSeparation        int
	OtherIntent                         int
	OtherEquipped, ClimbInhibited       bool
}

const (
	maxRate       = 600
	maxSeparation = 600
	minSeparation = 300
	inhibitBias   = 100
)

func Advise(e Encounter) Advice {
	if e.Layer < 0 || e.Layer > 3 {
		return Unresolved
	}
	enabled := e.HighConfidence && e.OwnRate <= maxRate && e.VerticalSeparation > maxSeparation
	intentUnknown := e.ReportsValid && e.OtherIntent == 0
	if !enabled || e.OtherEquipped && !intentUnknown {
		return Unresolved
	}
	threshold := [4]int{400, 500, 640, 740}[e.Layer]
	up := e.UpSeparation
	if e.ClimbInhibited {
		up += inhibitBias
	}
	below, above := e.OwnAltitude < e.OtherAltitude, e.OtherAltitude < e.OwnAltitude
	var climb, descend bool
	if up > e.DownSeparation {
		climb = !below || e.DownSeparation < threshold
		descend = below && e.VerticalSeparation >= minSeparation && e.DownSeparation >= threshold
	} else {
		climb = above && e.VerticalSeparation >= minSeparation && e.UpSeparation >= threshold
		descend = !above || e.UpSeparation >= threshold
	}
	if climb && below {
		return Climb
	}
	if descend && above {
		return Descend
	}
	return Unresolved
}
