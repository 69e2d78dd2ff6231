package esg_test

import (
	"context"
	"fmt"
	"log"

	"eventour/esg"
)

func Example() {
	login := esg.Graph{
		Name:   "Login",
		Events: []esg.Event{{ID: "enter"}, {ID: "reject"}, {ID: "accept"}},
		Arcs: []esg.Arc{
			{From: esg.Entry, To: "enter"}, {From: "enter", To: "reject"}, {From: "reject", To: "enter"},
			{From: "enter", To: "accept"}, {From: "accept", To: esg.Exit},
		},
	}
	model, err := esg.Compile([]esg.Graph{login}, "Login")
	if err != nil {
		log.Fatal(err)
	}
	suite, err := model.Generate(context.Background(), esg.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range suite.Tests[0].Events {
		fmt.Println(model.ID(event))
	}
	// Output:
	// enter
	// reject
	// enter
	// accept
}
