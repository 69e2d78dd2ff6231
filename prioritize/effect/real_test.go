package effect

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"eventour/prioritize/internal/reference"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// ofLines makes a test of each line, with its words as steps.
func ofLines(text string) *suite.Suite {
	s, words := &suite.Suite{}, map[string]int32{}
	for line := range strings.Lines(text) {
		test := suite.Test{ID: strconv.Itoa(len(s.Tests) + 1)}
		for word := range strings.FieldsSeq(line) {
			if _, ok := words[word]; !ok {
				words[word], s.Steps = int32(len(s.Steps)), append(s.Steps, suite.Step{Name: word})
			}
			test.Steps = append(test.Steps, words[word])
		}
		s.Tests = append(s.Tests, test)
	}
	return s
}

func contender(name string, rank func(context.Context, *suite.Suite, order.Options) (order.Ranking, error)) Contender {
	return Contender{name, func(ctx context.Context, t Trial) (order.Ranking, error) {
		return rank(ctx, t.Suite, order.Options{Seed: t.Seed})
	}}
}

var byChance = contender("random", func(_ context.Context, s *suite.Suite, o order.Options) (order.Ranking, error) {
	return order.Random(s, o.Seed), nil
})

func TestOrdersOnRealPrograms(t *testing.T) {
	contenders := []Contender{byChance, contender("diverse", order.Diverse), contender("dm", order.DM)}
	means := make([]float64, len(contenders))
	for _, program := range []string{"gzip", "sed", "flex"} {
		s := ofLines(string(reference.Read(t, "suites/"+program+"/tests.txt")))
		faults := make([][]int32, len(s.Tests))
		for _, row := range reference.Numbers(t, "suites/"+program+"/faults.csv", 2) {
			faults[int(row[0])-1] = append(faults[int(row[0])-1], int32(row[1]))
		}
		c, err := Compare(t.Context(), s, faults, contenders, Options{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		for i, box := range c.Standing(APFD).Boxes {
			t.Logf("%s, %s: APFD %.4f", program, contenders[i].Name, box.Mean)
			means[i] += box.Mean / 3
		}
	}
	// Random's exact expectation is 0.875.
	if random, diverse, dm := means[0], means[1], means[2]; diverse < 0.945 || dm <= max(random, 0.875) {
		t.Errorf("mean APFD: random %.4f, diverse %.4f, dm %.4f", random, diverse, dm)
	}
}
