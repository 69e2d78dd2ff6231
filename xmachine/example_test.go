package xmachine_test

import (
	"context"
	"fmt"
	"log"

	"eventour/xmachine"
)

func Example() {
	model, err := xmachine.Compile(&xmachine.Machine{
		Name:    "Safe",
		Initial: "locked",
		States:  []xmachine.State{{ID: "locked"}, {ID: "open"}},
		Memory:  []xmachine.Variable{{Name: "secret", Initial: "73519"}},
		Inputs: []xmachine.Input{
			{Name: "dial", Params: []xmachine.Param{{Name: "code", Type: "int", Min: "0", Max: "999999"}}},
			{Name: "shut"},
		},
		Functions: []xmachine.Function{
			{Name: "UNLOCK", Input: "dial", Guard: "code == secret", Output: "Click"},
			{Name: "LOCK", Input: "shut", Output: "Thud"},
		},
		Transitions: []xmachine.Transition{{From: "locked", Function: "UNLOCK", To: "open"}, {From: "open", Function: "LOCK", To: "locked"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	suite, err := model.Generate(ctx, xmachine.Options{Method: xmachine.Tour})
	if err != nil {
		log.Fatal(err)
	}
	err = suite.Each(ctx, func(test []int32) bool {
		for _, i := range test {
			fmt.Println(suite.Steps[i].Call, "gives", suite.Steps[i].Output)
		}
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// dial(code=73519) gives Click
	// shut gives Thud
}
