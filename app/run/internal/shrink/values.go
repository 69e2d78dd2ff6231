package shrink

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"eventour/app/walk"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// smallNumbers is how many of a range's simplest values are tried one by one, for a fault that halving steps over.
const smallNumbers = 12

// compareValues puts listed values in their order, and numbers by their decimals and then their distance from 0. Invalid
// values come last.
func compareValues(p data.Param, a, b json.RawMessage) int {
	if bytes.Equal(a, b) {
		return 0
	}
	values := walk.Values(p)
	if c := cmp.Or(walk.IndexOf(p.Invalid, a)-walk.IndexOf(p.Invalid, b), walk.IndexOf(values, a)-walk.IndexOf(values, b)); c != 0 {
		return c
	}
	x, y := number(a), number(b)
	return cmp.Or(decimals(x)-decimals(y), cmp.Compare(math.Abs(x), math.Abs(y)), cmp.Compare(y, x), len(a)-len(b), bytes.Compare(a, b))
}

// number is 0 for any other value.
func number(value json.RawMessage) float64 {
	x, _ := strconv.ParseFloat(string(value), 64)
	return x
}

func decimals(x float64) int {
	_, fraction, _ := bytes.Cut(walk.Number(x), []byte("."))
	return len(fraction)
}

// A slot is one argument of a step.
type slot struct {
	step  int
	param data.Param
}

func (at slot) in(steps []suite.Step) json.RawMessage { return steps[at.step].Args[at.param.Name] }

func (at slot) isNumber() bool {
	_, _, ok := walk.Range(at.param)
	return ok
}

// clamp returns the value of the slot's range that is nearest to x.
func (at slot) clamp(x float64) float64 {
	low, high, _ := walk.Range(at.param)
	return min(max(x, low), high)
}

// set returns the steps with another value in the slot.
func (at slot) set(steps []suite.Step, value json.RawMessage) []suite.Step {
	steps = slices.Clone(steps)
	steps[at.step].Args = maps.Clone(steps[at.step].Args)
	steps[at.step].Args[at.param.Name] = value
	return steps
}

// slots returns the arguments of the best sequence.
func (s *Shrinker) slots() (slots []slot) {
	for i := range s.best {
		for _, p := range s.params[walk.Key(&s.best[i])] {
			slots = append(slots, slot{i, p})
		}
	}
	return slots
}

// eachSlot stops when a step is lost, since the slots have then moved.
func (s *Shrinker) eachSlot(f func(at slot, later []slot)) {
	length, slots := len(s.best), s.slots()
	for i := 0; i < len(slots) && len(s.best) == length && s.ctx.Err() == nil; i++ {
		f(slots[i], slots[i+1:])
	}
}

// simplifyValues changes equal values together, such as a key that is put and then read, and then each on its own.
func (s *Shrinker) simplifyValues() {
	s.eachSlot(func(at slot, later []slot) {
		equal := slices.DeleteFunc(slices.Clone(later), func(other slot) bool { return !bytes.Equal(other.in(s.best), at.in(s.best)) })
		if len(equal) > 0 {
			s.simplify(append(equal, at))
		}
	})
	s.eachSlot(func(at slot, _ []slot) { s.simplify([]slot{at}) })
}

// simplify works on slots that hold one value. The last is the earliest in the sequence.
func (s *Shrinker) simplify(slots []slot) {
	first, base, all := slots[len(slots)-1], s.best, s.slots()
	setAll := func(value json.RawMessage) []suite.Step {
		steps := base
		for _, at := range slots {
			steps = at.set(steps, value)
		}
		return steps
	}
	for _, listed := range s.otherValues(first) {
		// Where the simpler value is in use, the two may have to trade places.
		replaced := setAll(listed)
		traded := replaced
		for _, at := range all {
			if string(at.in(base)) == string(listed) {
				traded = at.set(traded, first.in(base))
			}
		}
		if s.try(replaced) || s.try(traded) {
			return
		}
	}
	if !first.isNumber() || s.try(setAll(walk.Number(first.clamp(0)))) {
		return
	}
	x := number(first.in(base))
	for _, rounded := range []float64{math.Trunc(x), math.Trunc(x) + math.Copysign(1, x), math.Round(x*10) / 10, math.Round(x*100) / 100, -x} {
		if s.try(setAll(walk.Number(rounded))) {
			return
		}
	}
	s.approach(first, func(by float64) []suite.Step { return setAll(walk.Number(x + by)) })
}

// approach moves a slot's number towards its simplest by as many whole units as it can, as if the failure had one
// threshold. Moved returns the best sequence, as it was at the call, after a move.
func (s *Shrinker) approach(at slot, moved func(by float64) []suite.Step) {
	gap := at.clamp(0) - number(at.in(s.best))
	distance := math.Floor(math.Abs(gap))
	failsAt := func(left float64) bool { return s.try(moved(math.Copysign(distance-left, gap))) }
	if distance == 0 || failsAt(0) || !failsAt(distance-1) {
		return
	}
	passes, fails := 0.0, distance-1
	for left := 1.0; left < fails; left *= 10 {
		if failsAt(left) {
			fails = left
		} else {
			passes = left
		}
	}
	for fails-passes > 1 {
		if middle := passes + math.Floor((fails-passes)/2); failsAt(middle) {
			fails = middle
		} else {
			passes = middle
		}
	}
}

// shiftPairs moves two numbers at once, keeping their difference or their sum.
func (s *Shrinker) shiftPairs() {
	length := len(s.best)
	s.eachSlot(func(at slot, later []slot) {
		for _, other := range later[:min(len(later), exhaustive)] {
			for _, sign := range []float64{1, -1} {
				base := s.best
				if len(base) != length || !at.isNumber() || !other.isNumber() {
					continue
				}
				s.approach(at, func(by float64) []suite.Step {
					return other.set(at.set(base, walk.Number(number(at.in(base))+by)), walk.Number(number(other.in(base))+sign*by))
				})
			}
		}
	})
}

// mergeSteps deletes a step, and lets a number of another make up for it: two deposits become one of their sum.
func (s *Shrinker) mergeSteps() {
	for i := 0; i < len(s.best)-1 && s.ctx.Err() == nil; i++ {
		if s.merge(i) {
			i--
		}
	}
}

func (s *Shrinker) merge(deleted int) bool {
	for _, at := range s.slots() {
		if at.step == deleted || !at.isNumber() || max(at.step-deleted, deleted-at.step) > exhaustive {
			continue
		}
		x, lost := number(at.in(s.best)), number(s.best[deleted].Args[at.param.Name])
		for _, value := range []float64{x + lost, x - lost, math.Inf(1)} {
			if steps := at.set(s.best, walk.Number(at.clamp(value))); s.try(steps[:deleted], steps[deleted+1:]) {
				return true
			}
		}
	}
	return false
}

func (s *Shrinker) trySmallNumbers() {
	s.eachSlot(func(at slot, _ []slot) {
		for n := 1.0; at.isNumber() && n <= smallNumbers; n++ {
			if s.try(at.set(s.best, walk.Number(at.clamp(0)+math.Copysign(n, number(at.in(s.best)))))) {
				return
			}
		}
	})
}
