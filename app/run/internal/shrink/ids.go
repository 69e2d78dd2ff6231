package shrink

import (
	"encoding/json"
	"maps"
	"slices"

	"eventour/app/model"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// A renaming follows the placeholders of ids from a candidate's steps to the model's. They are numbered as they are
// made, so once the step that made "<order 1>" is deleted, the steps on "<order 2>" must take that name.
type renaming struct{ old, now []string }

func (r *renaming) request(step *suite.Step) model.Request {
	request := model.RequestOf(step)
	if len(step.IDs) == 0 {
		return request
	}
	request.Args = maps.Clone(request.Args)
	for name, value := range request.Args {
		if i := slices.Index(r.old, placeholder(step, value)); i >= 0 {
			request.Args[name] = walk.Text(r.now[i])
		}
	}
	return request
}

// learn pairs the ids that are new in a candidate's step with those that are new in the model's.
func (r *renaming) learn(old, now *suite.Step) {
	fresh := func(ids, known []string) []string {
		return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(known, id) })
	}
	if was, is := fresh(old.IDs, r.old), fresh(now.IDs, r.now); len(was) == len(is) {
		r.old, r.now = append(r.old, was...), append(r.now, is...)
	}
}

// placeholder returns the id that an argument of a step stands for, or "".
func placeholder(step *suite.Step, value json.RawMessage) string {
	var id string
	if json.Unmarshal(value, &id) != nil || !slices.Contains(step.IDs, id) {
		return ""
	}
	return id
}

// otherValues returns the values that a slot can have in place of its own, the simplest first, apart from those of a range.
func (s *Shrinker) otherValues(at slot) (values []json.RawMessage) {
	for _, listed := range slices.Concat(walk.Values(at.param), at.param.Invalid) {
		values = append(values, json.RawMessage(listed))
	}
	if placeholder(&s.best[at.step], at.in(s.best)) == "" {
		return values
	}
	var ids []string
	for _, step := range s.best[:at.step] {
		ids = append(ids, step.IDs...)
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		values = append(values, walk.Text(id))
	}
	return values
}
