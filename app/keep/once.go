package keep

import (
	"reflect"
	"slices"

	"eventour/app/model"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// AddOnce is [Add] for a suite of one test. If one of the current tests sends the same, it pins that instead.
func AddOnce(base *store.Suite, current, one *suite.Suite) (*store.Suite, string) {
	steps := one.StepsOf(one.Tests[0])
	same := slices.IndexFunc(current.Tests, func(t suite.Test) bool {
		return slices.EqualFunc(t.Steps, steps, func(i int32, step suite.Step) bool {
			return reflect.DeepEqual(model.RequestOf(&current.Steps[i]), model.RequestOf(&step))
		})
	})
	if same >= 0 {
		id := current.Tests[same].ID
		if pinned, err := Edit(base, []string{id}, func(t *store.Test) { t.Pinned = true }); err == nil {
			return pinned, id
		}
	}
	next, ids := Add(base, one)
	return next, ids[0]
}
