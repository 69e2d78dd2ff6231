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
