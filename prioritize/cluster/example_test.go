package cluster_test

import (
	"context"
	"fmt"
	"log"

	"eventour/prioritize/cluster"
)

func Example() {
	// Each event has two attributes: its arcs, and its occurrences in the tests.
	events := [][]float64{{2, 1}, {2, 2}, {3, 1}, {8, 40}, {9, 45}}
	scaled, err := cluster.Scale(events, cluster.Scaling{})
	if err != nil {
		log.Fatal(err)
	}
	found, err := cluster.Find(context.Background(), scaled, cluster.Options{Clusters: 2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.RowImportance())
	// Output: [1 1 1 2 2]
}
