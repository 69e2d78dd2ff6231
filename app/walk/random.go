package walk

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

const (
	// A walk's length is drawn between shortest and a bound that grows from firstLongest to longest, by one a walk.
	shortest, firstLongest, longest = 5, 30, 500
	// draws is how often arguments are drawn for a way, before those that the model offers are taken.
	draws = 8
	// refusalShare is the share of steps that try any operation, whether or not the model accepts it.
	refusalShare = 0.1
	// invalidShare is the chance of an invalid value, for a parameter that has some.
	invalidShare = 0.1
)

// A Walker makes random walks through a model. Any goroutine may use it.
type Walker struct {
	start    model.Position
	seed     uint64
	requests []model.Request
	params   map[string][]data.Param
	refusals map[bool]bool
}

// NewWalker returns a walker that expects only such refusals as the steps of s do, since a system, or its adapter, need
// not know of others.
func NewWalker(m model.Walkable, seed uint64, s *suite.Suite) *Walker {
	operations := m.Operations()
	params := Params(operations)
	return &Walker{m.Start(), seed, requestsOf(operations), params, Refusals(params, s.Steps)}
}

func requestsOf(operations []model.Operation) (requests []model.Request) {
	for _, o := range operations {
		if o.Input != "" {
			requests = append(requests, model.Request{Input: o.Input})
		}
		for _, event := range o.Events {
			requests = append(requests, model.Request{Event: event})
		}
	}
	return requests
}

// Walk returns the walk of some number, counted from 1. It depends on nothing but the model, the seed and the number.
func (w *Walker) Walk(ctx context.Context, number int) (steps []suite.Step) {
	d := drawing{Walker: w, random: rand.New(rand.NewPCG(w.seed, uint64(number)))}
	bound := float64(min(firstLongest+number, longest))
	length := int(shortest * math.Pow(bound/shortest, d.random.Float64()))
	if number%2 == 0 {
		d.likings = map[string]float64{}
	}
	for at := w.start; len(steps) < length && ctx.Err() == nil; {
		way, ok := d.next(ctx, at)
		if !ok {
			break
		}
		steps, at = append(steps, way.Step), way.Next
		if way.Step.Refused && way.Step.Input == "" {
			break
		}
		d.remember(&way.Step)
	}
	return steps
}

// A drawing is one walk in the making.
type drawing struct {
	*Walker
	random *rand.Rand
	// likings, if not nil, make the walk favour some operations and shun others (swarm testing), so that it can fill a
	// queue that an even walk would keep emptying.
	likings map[string]float64
	// seen has the arguments and results so far. Faults gather where a value meets an earlier one.
	seen []json.RawMessage
	// ids has the placeholders of the ids that the system has made.
	ids []string
}

func (d *drawing) next(ctx context.Context, at model.Position) (way model.Way, ok bool) {
	if d.refusals[false] && d.random.Float64() < refusalShare {
		request := d.requests[d.random.IntN(len(d.requests))]
		request.Args = d.args(request.Input+request.Event, nil)
		if step, next, err := at.Take(request); err == nil && step.Refused && d.refusals[HasInvalid(d.params, &step)] {
			return model.Way{Step: step, Next: next}, true
		}
	}
	ways := at.Ways(ctx)
	if len(ways) == 0 {
		return way, false
	}
	way = ways[d.choose(ways)]
	request := model.RequestOf(&way.Step)
	for i := 0; i < draws && len(request.Args) > 0; i++ {
		request.Args = d.args(Key(&way.Step), way.Step.Args)
		step, next, err := at.Take(request)
		if err == nil && (!step.Refused && step.Name == way.Step.Name || step.Refused && d.refusals[true] && HasInvalid(d.params, &step)) {
			return model.Way{Step: step, Next: next}, true
		}
	}
	return way, true
}

// choose follows the weights as GraphWalker does: the ways without one share what the others leave.
func (d *drawing) choose(ways []model.Way) int {
	left, unweighted := 1.0, 0
	for _, way := range ways {
		if left -= way.Weight; way.Weight == 0 {
			unweighted++
		}
	}
	bounds, total := make([]float64, len(ways)), 0.0
	for i, way := range ways {
		switch {
		case way.Weight > 0:
			total += way.Weight
		case unweighted == len(ways):
			total += d.liking(way.Step.Name)
		default:
			total += max(left, 0) / float64(unweighted)
		}
		bounds[i] = total
	}
	drawn := d.random.Float64() * total
	return max(0, slices.IndexFunc(bounds, func(bound float64) bool { return drawn < bound }))
}

func (d *drawing) liking(name string) float64 {
	if d.likings == nil {
		return 1
	}
	if d.likings[name] == 0 {
		d.likings[name] = []float64{0.01, 1}[d.random.IntN(2)]
	}
	return d.likings[name]
}

func (d *drawing) remember(step *suite.Step) {
	for _, name := range slices.Sorted(maps.Keys(step.Args)) {
		d.seen = append(d.seen, step.Args[name])
	}
	for _, id := range step.IDs {
		if !slices.Contains(d.ids, id) {
			d.ids = append(d.ids, id)
		}
	}
	if len(step.Returns) > 0 {
		d.seen = append(d.seen, step.Returns)
	}
}

// args draws arguments, which the model may yet reject. Example has those for parameters that cannot be drawn.
func (d *drawing) args(key string, example map[string]json.RawMessage) map[string]json.RawMessage {
	args, valid := map[string]json.RawMessage{}, true
	maps.Copy(args, example)
	for _, p := range d.params[key] {
		if valid && len(p.Invalid) > 0 && d.random.Float64() < invalidShare {
			args[p.Name], valid = json.RawMessage(p.Invalid[d.random.IntN(len(p.Invalid))]), false
		} else if value := d.value(p); value != nil {
			args[p.Name] = value
		}
	}
	return args
}

func (d *drawing) value(p data.Param) json.RawMessage {
	if strings.EqualFold(p.Type, "id") && len(d.ids) > 0 {
		return Text(d.ids[d.random.IntN(len(d.ids))])
	}
	if values := Values(p); values != nil {
		return json.RawMessage(values[d.random.IntN(len(values))])
	}
	low, high, ok := Range(p)
	if !ok {
		return nil
	}
	x := low + d.random.Float64()*(high-low)
	switch near := float64(d.random.IntN(3) - 1); d.random.IntN(6) {
	case 0:
		x = []float64{low, high, 0}[d.random.IntN(3)] + near
	case 1, 2:
		if recent := d.seen[max(0, len(d.seen)-4):]; len(recent) > 0 {
			if earlier, err := strconv.ParseFloat(string(recent[d.random.IntN(len(recent))]), 64); err == nil {
				x = earlier + near
			}
		}
	case 3: // each order of magnitude is as likely as any other
		x = max(low, 0) + math.Pow(max(high-max(low, 0), 1), d.random.Float64())
	}
	if x = math.Round(x*100) / 100; !strings.EqualFold(p.Type, "float") {
		x = math.Round(x)
	}
	return Number(min(max(x, low), high))
}
