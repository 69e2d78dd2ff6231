package app_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"eventour/app"
	"eventour/app/augment"
	"eventour/app/evaluate"
	"eventour/app/project"
	"eventour/esg"
)

// BenchmarkCancel cancels each job at seven moments spread over its run, and reports the longest wait for it to stop.
func BenchmarkCancel(b *testing.B) {
	measure := func(name string, job func(context.Context) error) {
		b.Run(name, func(b *testing.B) {
			start := time.Now()
			if err := job(b.Context()); err != nil {
				b.Fatal(err)
			}
			whole, longest := time.Since(start), time.Duration(0)
			for b.Loop() {
				for eighths := range time.Duration(7) {
					moment := time.Now().Add(whole * (eighths + 1) / 8)
					ctx, cancel := context.WithDeadline(b.Context(), moment)
					_ = job(ctx) // It may end before the moment comes.
					longest = max(longest, time.Since(moment))
					cancel()
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(whole.Seconds(), "whole-s")
			b.ReportMetric(float64(longest.Milliseconds()), "wait-ms")
		})
	}
	graph := bushyGraph(10_000)
	a, err := app.Analyze(b.Context(), graph, nil)
	if err != nil {
		b.Fatal(err)
	}
	measure("graph", func(ctx context.Context) error { return errorOf(app.Analyze(ctx, graph, nil)) })
	for _, by := range []string{"acl", "gain", "diverse", "additional"} {
		o := project.Options{Rank: project.RankOptions{By: by}}
		measure(by, func(ctx context.Context) error { return errorOf(a.With(o).Rank(ctx, nil)) })
	}
	measure("mutants", func(ctx context.Context) error { return errorOf(evaluate.Mutants(ctx, a, 0, nil)) })
	measure("evaluate", func(ctx context.Context) error {
		return errorOf(evaluate.Orders(ctx, a, evaluate.Options{Runs: 2}, nil))
	})
	grown := bushyGraph(10_100)
	measure("augment", func(ctx context.Context) error {
		return errorOf(augment.Suite(ctx, augment.Baseline{Project: graph, Suite: a.Suite}, grown, nil))
	})
	machine := sharedMachine(b, "mealy/esm-0.dot", project.GenerateOptions{Method: "short"})
	measure("machine", func(ctx context.Context) error { return errorOf(app.Analyze(ctx, machine, nil)) })
}

func errorOf[T any](_ T, err error) error { return err }

// bushyGraph has layers of 2,500 events, each with 40 arcs into the next layer, so its suite has 100,000 tests or more.
func bushyGraph(events int) *project.Project {
	const layer, arcs = 2500, 40
	random, g := rand.New(rand.NewPCG(1, 1)), esg.Graph{Name: "G"}
	for v := range events {
		id := strconv.Itoa(v)
		g.Events = append(g.Events, esg.Event{ID: id})
		if v < layer || v >= 4*layer {
			g.Arcs = append(g.Arcs, esg.Arc{From: esg.Entry, To: id})
		}
		if v >= 3*layer {
			g.Arcs = append(g.Arcs, esg.Arc{From: id, To: esg.Exit})
			continue
		}
		next := (v/layer + 1) * layer
		for _, to := range random.Perm(layer)[:arcs] {
			g.Arcs = append(g.Arcs, esg.Arc{From: id, To: strconv.Itoa(next + to)})
		}
	}
	return &project.Project{Format: project.Format, Graphs: []esg.Graph{g}}
}
