package chart

import "eventour/prioritize/sample"

// Allocation shows how many tests were drawn from each group, beside its exact share.
func Allocation(s *sample.Sample) Chart {
	drawn, share := Series{Name: "drawn"}, Series{Name: "exact share"}
	rate := float64(len(s.Tests)) / float64(s.Population())
	for _, g := range s.Groups {
		drawn.Y, share.Y = append(drawn.Y, float64(g.Drawn)), append(share.Y, rate*float64(g.Size))
	}
	return Bars("Group", "Tests", []Series{drawn, share})
}

// Spread is [Allocation] for a sample whose groups say little: it cuts the suite, as it was made, into equal parts.
func Spread(s *sample.Sample) Chart {
	whole := s.Population()
	parts := sample.Sample{Groups: make([]sample.Group, min(10, whole)), Tests: s.Tests}
	start := func(part int) int { return (part*whole + len(parts.Groups) - 1) / len(parts.Groups) }
	for part := range parts.Groups {
		parts.Groups[part].Size = start(part+1) - start(part)
	}
	for _, t := range s.Tests {
		// A record that was read from a file may hold any position.
		parts.Groups[min(max(t.Position, 0), whole-1)*len(parts.Groups)/whole].Drawn++
	}
	c := Allocation(&parts)
	c.xLabel = "Part of the suite"
	return c
}
