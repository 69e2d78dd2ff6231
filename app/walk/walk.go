// Package walk takes a model through steps that are in no suite: typed ones, shortest routes and random ones.
package walk

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// A search for routes comes to each place with at most mostVisits different memories, and to mostPositions in all.
const mostVisits, mostPositions = 8, 5000

// Of returns a model as one that can be walked.
func Of(m model.Model) (model.Walkable, error) {
	walkable, ok := m.(model.Walkable)
	if !ok {
		return nil, fmt.Errorf("%s has no model that says what other steps should do; give the model itself", m.Name())
	}
	return walkable, nil
}

// follow returns the steps that the model expects for some requests, and where they lead. Only a machine goes on after
// a refusal.
func follow(at model.Position, requests []model.Request) ([]suite.Step, model.Position, error) {
	steps := make([]suite.Step, len(requests))
	for i, request := range requests {
		var err error
		if steps[i], at, err = at.Take(request); err != nil {
			return nil, nil, fmt.Errorf("at step %d, %w", i+1, err)
		}
		if steps[i].Refused && request.Input == "" && i < len(requests)-1 {
			return nil, nil, fmt.Errorf("at step %d, the model does not allow %q, and only the last step may be refused", i+1, steps[i].Name)
		}
	}
	return steps, at, nil
}

// Test returns a suite of one test, which takes some steps as the model has them now. Where a test may not end after
// them, it goes on by a shortest way to where it may.
func Test(ctx context.Context, m model.Model, steps []suite.Step) (*suite.Suite, error) {
	walkable, err := Of(m)
	if err == nil {
		steps, err = complete(ctx, walkable, steps)
	}
	if err != nil {
		return nil, err
	}
	return new(suite.Suite).With(suite.Test{}, steps), nil
}

func complete(ctx context.Context, m model.Walkable, steps []suite.Step) ([]suite.Step, error) {
	requests := make([]model.Request, len(steps))
	for i := range steps {
		requests[i] = model.RequestOf(&steps[i])
	}
	steps, at, err := follow(m.Start(), requests)
	if err != nil || steps[len(steps)-1].Refused {
		return steps, err
	}
	for route := range Routes(ctx, at) {
		if route.End.Ends() {
			return append(steps, route.Steps()...), nil
		}
	}
	return nil, errors.Join(ctx.Err(), errors.New("no way was found from the last step to the exit"))
}

// A Route is a way from one position to another.
type Route struct {
	End    model.Position
	Length int
	// Last is its last step, and Before the route up to that. The empty route has neither.
	Last   suite.Step
	Before *Route
}

// Steps returns the route's steps.
func (r *Route) Steps() (steps []suite.Step) {
	for ; r.Before != nil; r = r.Before {
		steps = append(steps, r.Last)
	}
	slices.Reverse(steps)
	return steps
}

// Routes yields routes from a position by rising length, the empty one first. The search is bounded, so it may miss a
// place that is far away or needs a certain memory.
func Routes(ctx context.Context, from model.Position) iter.Seq[*Route] {
	return func(yield func(*Route) bool) {
		queue := []*Route{{End: from}}
		memories := map[string][]string{from.Place(): {from.Memory()}}
		for i := 0; i < len(queue) && ctx.Err() == nil && yield(queue[i]); i++ {
			if len(queue) >= mostPositions {
				continue
			}
			for _, way := range queue[i].End.Ways(ctx) {
				place, memory := way.Next.Place(), way.Next.Memory()
				if seen := memories[place]; len(seen) < mostVisits && !slices.Contains(seen, memory) {
					memories[place] = append(seen, memory)
					queue = append(queue, &Route{way.Next, queue[i].Length + 1, way.Step, queue[i]})
				}
			}
		}
	}
}
