package sample

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Method is a way to draw.
type Method string

const (
	// Random is random cluster sampling: every test is as likely as any other.
	Random Method = "random"
	// Proportional shares the sample among groups of tests by the Basic Maximin Algorithm.
	Proportional Method = "proportional"
	// Refined is optimally refined proportional sampling: one test from each of as many equal groups as are drawn.
	Refined Method = "orps"
)

// MaxIndependentRounds is the most that can be asked for.
const MaxIndependentRounds = 100

// Options steer [Draw]. The zero value is one random round of 23 tests.
type Options struct {
	Method Method `json:"by"`
	// Size is the number of tests in a round, or 0 for what [Size] gives.
	Size int `json:"size"`
	// Confidence is that of the size, the bounds and the interval; 0 stands for 0.95.
	Confidence float64 `json:"confidence"`
	// Accuracy is the share of tests expected to pass; 0 stands for 0.985.
	Accuracy float64 `json:"accuracy"`
	// Margin is the margin of error, and the greatest fault rate that is accepted; 0 stands for 0.05.
	Margin float64 `json:"margin"`
	// Rounds is the number of rounds; 0 stands for 1.
	Rounds int `json:"rounds"`
	// Independent makes each round a sample of the whole suite, so that two may share tests, and lets most of them decide.
	Independent bool   `json:"independent,omitempty"`
	Seed        uint64 `json:"seed"`
}

// WithDefaults fills in every zero value but Size and Seed.
func (o Options) WithDefaults() Options {
	o.Method, o.Rounds = cmp.Or(o.Method, Random), cmp.Or(o.Rounds, 1)
	o.Confidence, o.Accuracy, o.Margin = cmp.Or(o.Confidence, 0.95), cmp.Or(o.Accuracy, 0.985), cmp.Or(o.Margin, 0.05)
	return o
}

func (o Options) check() error {
	switch {
	case o.Method != Random && o.Method != Proportional && o.Method != Refined:
		return fmt.Errorf("there is no way to sample named %q; choose %s, %s or %s", o.Method, Random, Proportional, Refined)
	case o.Size < 0:
		return fmt.Errorf("the size is %d; give 1 or more, or leave it to be worked out", o.Size)
	case o.Rounds < 1:
		return fmt.Errorf("the number of rounds is %d; give 1 or more", o.Rounds)
	case o.Independent && o.Rounds > MaxIndependentRounds:
		return fmt.Errorf("%d independent rounds were asked for, and the limit is %d", o.Rounds, MaxIndependentRounds)
	}
	return checkShares(o.Confidence, o.Accuracy, o.Margin)
}

func checkShares(confidence, accuracy, margin float64) error {
	switch {
	case !(confidence >= 0.5 && confidence < 1):
		return fmt.Errorf("the confidence is %g; give a share from 0.5 to below 1, such as 0.95 for 95%%", confidence)
	case !(accuracy > 0 && accuracy < 1):
		return fmt.Errorf("the accuracy is %g; give a share between 0 and 1, such as 0.985 for 98.5%%", accuracy)
	case !(margin > 0 && margin < 1):
		return fmt.Errorf("the margin is %g; give a share between 0 and 1, such as 0.05 for 5%%", margin)
	}
	return nil
}

// Size returns ⌈t² p (1 − p) ÷ m²⌉ for the accuracy p and the margin m, with t the two-sided normal quantile of the
// confidence.
func Size(confidence, accuracy, margin float64) (int, error) {
	if err := checkShares(confidence, accuracy, margin); err != nil {
		return 0, err
	}
	t := distuv.UnitNormal.Quantile((1 - confidence) / 2)
	return int(min(math.Ceil(t*t*accuracy*(1-accuracy)/margin/margin), math.MaxInt32)), nil
}
