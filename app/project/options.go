package project

import (
	"encoding/json"
	"strings"

	"eventour/esg"
)

// Options are the choices that turn a model into a ranked suite. One that is missing takes its default.
type Options struct {
	// Model is the root graph or machine to work on; by default, the first.
	Model string `json:"model,omitempty"`
	// Seed starts all random choices; by default, 1.
	Seed     *uint64         `json:"seed,omitempty"`
	Generate GenerateOptions `json:"generate,omitzero"`
	Cluster  ClusterOptions  `json:"cluster,omitzero"`
	Rank     RankOptions     `json:"rank,omitzero"`
	Sample   SampleOptions   `json:"sample,omitzero"`
}

// GenerateOptions mirror the flags of the generate command.
type GenerateOptions struct {
	Length    int  `json:"length,omitempty"`    // cover every sequence of this many events
	MaxLength *int `json:"maxLength,omitempty"` // the most steps in one test, or 0 for no bound; by default, 30 or what the model needs
	Faulty    bool `json:"faulty,omitempty"`    // test the pairs of events that have no arc
	Layered   bool `json:"layered,omitempty"`   // cover each graph on its own

	// Strength is how many of a step's parameters have their values combined; by default, 2. With 0 a graph's tests cover only its arcs.
	Strength *int `json:"strength,omitempty"`

	Method       string   `json:"method,omitempty" examples:"thorough,w,wp,hsi,short,tour"` // the test method for a machine
	ExtraStates  int      `json:"extraStates,omitempty"`                                    // how many more states than the machine the system may have
	W            []string `json:"w,omitempty"`                                              // a characterisation set of the tester's own
	Cover        string   `json:"cover,omitempty" examples:"full,defined"`                  // which transitions to cover
	KeepPrefixes bool     `json:"keepPrefixes,omitempty"`                                   // keep tests that are the start of another
	Refusals     bool     `json:"refusals,omitempty"`                                       // expect refusals even of a machine with noRefusals

	// Limit is the most steps a suite may have.
	Limit int `json:"limit,omitempty"`
}

// ClusterOptions mirror the flags of the cluster command.
type ClusterOptions struct {
	By       string `json:"by,omitempty" examples:"fcm,acl"`        // the clustering method
	Clusters int    `json:"clusters,omitempty"`                     // by default, chosen from the data
	Scale    string `json:"scale,omitempty" examples:"minmax,none"` // how attributes are scaled
	// Fuzziness is the m of fuzzy c-means, above 1; by default, the greatest up to 2 that keeps the centres apart.
	Fuzziness float64 `json:"fuzziness,omitempty"`
	// Weights are keyed by attribute: x1 to x13, or one of the tester's own. Each is 1 by default.
	Weights map[string]float64 `json:"weights,omitempty"`
}

// RankOptions mirror the flags of the rank command.
type RankOptions struct {
	By string `json:"by,omitempty" examples:"fcm,acl,gain,diverse,random"` // the order
	// TestClusters is the number of clusters, for the orders that cluster tests.
	TestClusters int      `json:"testClusters,omitempty"`
	StartCost    *float64 `json:"startCost,omitempty"` // the cost of starting a test; by default, 1
	StepCost     *float64 `json:"stepCost,omitempty"`  // the cost of a step; by default, 1
}

// SampleOptions mirror the flags of the sample command.
type SampleOptions struct {
	By         string  `json:"by,omitempty" examples:"random,proportional,orps"`                        // how to draw
	Groups     string  `json:"groups,omitempty" examples:"cluster,test-cluster,first-step,requirement"` // what groups the tests
	Size       int     `json:"size,omitempty"`                                                          // the tests in a round; by default, from the next three
	Confidence float64 `json:"confidence,omitempty"`                                                    // by default, 0.95
	Accuracy   float64 `json:"accuracy,omitempty"`                                                      // the share of tests expected to pass; by default, 0.985
	Margin     float64 `json:"margin,omitempty"`                                                        // the greatest fault rate that is accepted; by default, 0.05
	Rounds     int     `json:"rounds,omitempty"`                                                        // by default, 1
	// Independent draws each round from the whole suite, and lets most of the rounds decide.
	Independent bool `json:"independent,omitempty"`
	// Seed is that of the draw alone, so that another draw leaves the suite and its order as they are.
	// When nil it is the project's.
	Seed *uint64 `json:"seed,omitempty"`
}

// SeedOrDefault returns the seed that all random choices start from.
func (o Options) SeedOrDefault() uint64 {
	if o.Seed == nil {
		return 1
	}
	return *o.Seed
}

// Bound returns the most steps in one test, or 0 for any number, and whether that gives way where the model needs more.
func (o GenerateOptions) Bound() (steps int, stretch bool) {
	if o.MaxLength == nil {
		return esg.DefaultMaxLength, true
	}
	return *o.MaxLength, false
}

// MethodOrDefault returns the test method for a machine, in lower case. The options that shape the textbook suite
// stand for its method.
func (o GenerateOptions) MethodOrDefault() string {
	switch {
	case o.Method != "":
		return strings.ToLower(o.Method)
	case len(o.W) > 0 || o.Cover != "" || o.KeepPrefixes:
		return "w"
	}
	return "thorough"
}

// Record returns the options as a suite keeps them. The limit has no part in which tests are made.
func (o GenerateOptions) Record() json.RawMessage {
	o.Limit = 0
	text, _ := json.Marshal(o) // plain numbers and text always marshal
	return text
}
