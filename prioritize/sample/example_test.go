package sample_test

import (
	"fmt"
	"log"

	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

func Example() {
	s := &suite.Suite{}
	for i := range 500 {
		s.Tests = append(s.Tests, suite.Test{ID: fmt.Sprint("T", i+1)})
	}
	drawn, err := sample.Draw(s, nil, sample.Options{Rounds: 3, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d rounds of %d; if all pass, at most %d of 500 fail\n", drawn.Rounds, drawn.Size, drawn.Clean().Failing)

	var results []suite.Result
	for _, test := range s.Pick(drawn.Positions()).Tests {
		results = append(results, suite.Result{ID: test.ID, Status: suite.Passed})
	}
	results[0].Status = suite.Failed
	verdict, err := drawn.Judge(results)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %.1f%% failed, %.1f%% to %.1f%% of the suite\n", verdict.Outcome, 100*verdict.Rate, 100*verdict.Low, 100*verdict.High)
	// Output:
	// 3 rounds of 23; if all pass, at most 19 of 500 fail
	// accepted: 1.4% failed, 0.2% to 7.2% of the suite
}
