package order_test

import (
	"context"
	"fmt"
	"log"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

var shop = &suite.Suite{
	Steps: []suite.Step{{ID: "browse"}, {ID: "add"}, {ID: "pay"}, {ID: "help/search"}, {ID: "help/chat"}},
	Tests: []suite.Test{
		{ID: "buy", Steps: []int32{0, 1, 2}},
		{ID: "buy two", Steps: []int32{0, 1, 1, 2}},
		{ID: "buy three", Steps: []int32{0, 1, 1, 1, 2}},
		{ID: "ask", Steps: []int32{3, 4}},
	},
}

func ExampleDiverse() {
	ranking, err := order.Diverse(context.Background(), shop, order.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, test := range ranking.Apply(shop, "diverse").Tests[:2] {
		fmt.Println(test.Rank, test.ID, test.Score)
	}
	// Output:
	// 1 buy two 5.5
	// 2 ask 4
}

func ExampleDM() {
	ranking, err := order.DM(context.Background(), shop, order.Options{Seed: 1, Clusters: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, cluster := range ranking.Clusters {
		fmt.Printf("%d like %q\n", len(cluster.Members), shop.Tests[cluster.Medoid].ID)
	}
	// Unordered output:
	// 3 like "buy two"
	// 1 like "ask"
}
