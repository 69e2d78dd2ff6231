package project

// Options are the choices that turn a model into a ranked suite. Each zero value stands for the default.
type Options struct {
	// Model is the root graph or machine to work on; by default, the first.
	Model string `json:"model,omitempty"`
	// Seed is 1 when nil.
	Seed     *uint64         `json:"seed,omitempty"`
	Generate GenerateOptions `json:"generate,omitzero"`
	Cluster  ClusterOptions  `json:"cluster,omitzero"`
	Rank     RankOptions     `json:"rank,omitzero"`
	Sample   SampleOptions   `json:"sample,omitzero"`
}

// GenerateOptions mirror the flags of the generate command.
type GenerateOptions struct {
	Length    int  `json:"length,omitempty"`
	MaxLength int  `json:"maxLength,omitempty"`
	Faulty    bool `json:"faulty,omitempty"`
	Layered   bool `json:"layered,omitempty"`

	Method       string   `json:"method,omitempty"`
	ExtraStates  int      `json:"extraStates,omitempty"`
	W            []string `json:"w,omitempty"`
	Cover        string   `json:"cover,omitempty"`
	KeepPrefixes bool     `json:"keepPrefixes,omitempty"`

	// Limit is the most steps a suite may have.
	Limit int `json:"limit,omitempty"`
}

// ClusterOptions mirror the flags of the cluster command.
type ClusterOptions struct {
	By       string `json:"by,omitempty"`
	Clusters int    `json:"clusters,omitempty"`
	Scale    string `json:"scale,omitempty"`
	// Weights are keyed by attribute: x1 to x13, or one of the tester's own.
	Weights map[string]float64 `json:"weights,omitempty"`
}

// RankOptions mirror the flags of the rank command.
type RankOptions struct {
	By string `json:"by,omitempty"`
	// TestClusters is K, for the orders that cluster tests.
	TestClusters int `json:"testClusters,omitempty"`
	// A test costs StartCost to start and StepCost for each step; each is 1 when nil.
	StartCost *float64 `json:"startCost,omitempty"`
	StepCost  *float64 `json:"stepCost,omitempty"`
}

// SampleOptions mirror the flags of the sample command.
type SampleOptions struct {
	By         string  `json:"by,omitempty"`
	Groups     string  `json:"groups,omitempty"`
	Size       int     `json:"size,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	Accuracy   float64 `json:"accuracy,omitempty"`
	Margin     float64 `json:"margin,omitempty"`
	Rounds     int     `json:"rounds,omitempty"`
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
