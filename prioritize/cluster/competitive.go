package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/seeded"
)

const (
	// The learning rate η falls geometrically from firstRate to lastRate in each training.
	firstRate, lastRate = 0.3, 0.01
	// A training shows each input epochs times, in between minShown and maxShown presentations.
	epochs             = 3
	minShown, maxShown = 300, 8000
)

// competitive is adaptive competitive learning: of 2c neurons of unit length, the one with the least error is
// deleted after each training, until c remain.
type competitive struct {
	points kmeans.Points
	// inputs are the distinct directions of the points. A zero point has none.
	inputs kmeans.Points
	// input is each point's direction, or -1.
	input []int
	// deck names each input as often as it occurs.
	deck []int
}

func newCompetitive(points kmeans.Points) *competitive {
	a := &competitive{points: points, input: make([]int, len(points.Rows))}
	units := kmeans.Table(len(points.Rows), len(points.Rows[0]))[:0]
	for i, row := range points.Rows {
		a.input[i] = -1
		if length := floats.Norm(row, 2); length > 0 {
			a.input[i], units = len(units), units[:len(units)+1]
			for j, v := range row {
				// Rounding lets multiples of one row come out equal.
				units[a.input[i]][j] = math.Round(v/length*1e6) / 1e6
			}
		}
	}
	var of []int
	a.inputs, of = kmeans.Distinct(units)
	clear(a.inputs.Counts)
	for i, unit := range a.input {
		if unit >= 0 {
			a.input[i] = of[unit]
			a.inputs.Counts[of[unit]] += points.Counts[i]
			for range int(points.Counts[i]) {
				a.deck = append(a.deck, of[unit])
			}
		}
	}
	for _, input := range a.inputs.Rows {
		normalize(input)
	}
	return a
}

// most counts the zero point as a direction of its own.
func (a *competitive) most() int {
	if slices.Contains(a.input, -1) {
		return len(a.inputs.Rows) + 1
	}
	return len(a.inputs.Rows)
}

// learn returns c clusters, or nothing once ctx is cancelled.
func (a *competitive) learn(ctx context.Context, c int, seed uint64) partition {
	var won []int
	if neurons := min(c, len(a.inputs.Rows)); neurons > 0 {
		won = a.compete(ctx, neurons, seeded.New(seed, "acl"+strconv.Itoa(c)))
	}
	if ctx.Err() != nil {
		return partition{}
	}
	p := partition{cluster: make([]int, len(a.input))}
	for i, input := range a.input {
		if input >= 0 {
			p.cluster[i] = won[input]
		}
	}
	// The zero point excites no neuron. It joins the cluster with the shortest mean, which may be an empty one.
	if zero := slices.Index(a.input, -1); zero >= 0 {
		others := kmeans.Points{Rows: a.points.Rows, Counts: slices.Clone(a.points.Counts)}
		others.Counts[zero] = 0
		means, _ := others.Means(p.cluster, c)
		p.cluster[zero], _ = kmeans.Nearest(a.points.Rows[zero], means)
	}
	p.centres, _ = a.points.Means(p.cluster, c)
	return p
}

// compete returns which of c neurons wins each input.
func (a *competitive) compete(ctx context.Context, c int, random *rand.Rand) []int {
	deck := slices.Clone(a.deck)
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	var neurons [][]float64
	for used, i := map[int]bool{}, 0; i < len(deck) && len(neurons) < 2*c; i++ {
		if !used[deck[i]] {
			used[deck[i]] = true
			neurons = append(neurons, slices.Clone(a.inputs.Rows[deck[i]]))
		}
	}
	for a.train(neurons, deck, random); len(neurons) > c; a.train(neurons, deck, random) {
		if ctx.Err() != nil {
			return nil
		}
		errors := make([]float64, len(neurons))
		for _, i := range deck[:min(len(deck), maxShown)] {
			k, dot := winner(neurons, a.inputs.Rows[i])
			errors[k] += 2 - 2*dot // the squared distance of two unit vectors
		}
		least := floats.MinIdx(errors)
		neurons = slices.Delete(neurons, least, least+1)
	}
	won, fit := make([]int, len(a.inputs.Rows)), make([]float64, len(a.inputs.Rows))
	for range c {
		for i, input := range a.inputs.Rows {
			won[i], fit[i] = winner(neurons, input)
		}
		// A neuron that wins nothing takes over the input that is served worst.
		idle := 0
		for idle < c && slices.Contains(won, idle) {
			idle++
		}
		if idle == c || ctx.Err() != nil {
			break
		}
		copy(neurons[idle], a.inputs.Rows[floats.MinIdx(fit)])
	}
	return won
}

func (a *competitive) train(neurons [][]float64, deck []int, random *rand.Rand) {
	shown := min(max(epochs*len(deck), minShown), maxShown)
	rate, decay := firstRate, math.Pow(lastRate/firstRate, 1/float64(shown))
	for i := range shown {
		// One step of a Fisher-Yates shuffle, so that each epoch has an order of its own.
		at := i % len(deck)
		other := at + random.IntN(len(deck)-at)
		deck[at], deck[other] = deck[other], deck[at]
		x := a.inputs.Rows[deck[at]]
		k, _ := winner(neurons, x)
		w := neurons[k][:len(x)]
		for j, v := range x {
			w[j] += rate * (v - w[j])
		}
		normalize(w)
		rate *= decay
	}
}

func winner(neurons [][]float64, x []float64) (best int, greatest float64) {
	greatest = math.Inf(-1)
	for k, w := range neurons {
		if dot := floats.Dot(w, x); dot > greatest {
			best, greatest = k, dot
		}
	}
	return best, greatest
}

func normalize(w []float64) { floats.Scale(1/math.Sqrt(floats.Dot(w, w)), w) }
