package xmachine

import (
	"reflect"
	"slices"
	"testing"
)

func TestTrialsOfTheCoverReachTheirStatesAndWTellsThemApart(t *testing.T) {
	for _, name := range []string{"microwave", "bank"} {
		m := mustCompile(t, example(t, name))
		basis, err := m.Basis(t.Context(), nil)
		s, _ := generate(t, m, Options{})
		if ofSuite, _ := s.Basis(t.Context()); err != nil || !reflect.DeepEqual(basis, ofSuite) {
			t.Fatalf("%s: the basis is %v, %v, and the suite's is %v", name, basis, err, ofSuite)
		}
		var seen [][]int
		for i, state := range basis.States {
			sequences := [][]string{basis.Cover[i]}
			for _, w := range basis.W {
				sequences = append(sequences, slices.Concat(basis.Cover[i], w))
			}
			trials, err := m.Try(t.Context(), 1, sequences)
			if err != nil {
				t.Fatal(err)
			}
			if end := replay(t, m, trials[0].Steps).State(); end != state {
				t.Errorf("%s: the way to %s ends in %s", name, state, end)
			}
			var fired []int
			for k, trial := range trials[1:] {
				replay(t, m, trial.Steps)
				n := trial.Tried - len(basis.Cover[i])
				if trial.Steps[len(trial.Steps)-1].Function != sequences[k+1][trial.Tried-1] {
					n--
				}
				fired = append(fired, n)
			}
			if slices.ContainsFunc(seen, func(other []int) bool { return slices.Equal(other, fired) }) {
				t.Errorf("%s: %s answers W as another state does: %v", name, state, fired)
			}
			seen = append(seen, fired)
		}
	}
}
