package order

import "math"

// farthest is the greatest distance of two objects, and what an unpaired one costs.
const farthest = 2

// likeness returns [farthest] less the distance of two objects, which is the mean distance of their attributes, the
// name among them, plus the Jaccard distance of their methods.
func likeness(a, b *object) float32 {
	alike, names := 0.0, 1+len(a.attributes)+len(b.attributes)
	if a.name == b.name {
		alike++
	}
	for x, y := a.attributes, b.attributes; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0].name < y[0].name:
			x = x[1:]
		case x[0].name > y[0].name:
			y = y[1:]
		default:
			if apart := math.Abs(x[0].number - y[0].number); !math.IsNaN(apart) {
				alike += 1 - apart
			} else if x[0].code == y[0].code {
				alike++
			}
			x, y, names = x[1:], y[1:], names-1
		}
	}
	common := 0
	for x, y := a.methods, b.methods; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			x, y, common = x[1:], y[1:], common+1
		}
	}
	return float32(alike/float64(names) + 1 - jaccard(common, len(a.methods), len(b.methods)))
}

// jaccard returns the distance of two sets from their sizes and the size of what they have in common.
func jaccard(common, a, b int) float64 { return float64(a+b-2*common) / float64(max(1, a+b-common)) }
