package xmachine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// randomGuarded draws a machine with two counters and a list, which stay small. Its guards may overlap or fail.
// TICK makes the memory endless without changing what else can happen, so no proof can come from visiting all of it.
func randomGuarded(t *rapid.T) (finite, endless *Machine) {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "part") }
	term := func() string {
		return pick("m", "n", "x", "len(q)", "0", "1", "2", "3", "m + 1", "n - x", "m * n", "m - 2")
	}
	condition := func() string { return term() + pick(" < ", " <= ", " == ", " != ", " >= ", " > ") + term() }
	var text strings.Builder
	text.WriteString("var m 0\nvar n 1\nvar q [1]\ninput a x:int:0:2\ninput b x:int:0:2\ninput c x:int:0:2\n")
	for i := range 5 {
		fmt.Fprintf(&text, "fn F%d %s | (%s %s %s) && %s\n", i, pick("a", "b", "c"), condition(), pick("||", "&&"), condition(), pick(
			"m < 6 |   |   | m = m + 1", "m >= x |   |   | m = m - x", "n > -3 |   |   | n = n - 1", "true |   |   | m = x | n = m",
			"true |   |   | n = (n + x) % 4", "true |   |   | m = min(m + x, 4)", "len(q) < 3 |   |   | q = append(q, 1)",
			"true |   |   | q = q[1:]", "true |   | first(q)", "true |   | 6 / (m - 3)", "true |   |   | n = n > 0 ? -n : x"))
		for _, from := range []string{"s0", "s1", "s2"} {
			if i == 0 && from == "s0" || rapid.Bool().Draw(t, "drawn") {
				fmt.Fprintf(&text, "%s F%d %s\n", from, i, pick("s0", "s1", "s2"))
			}
		}
	}
	return sketch(text.String()), sketch(text.String() + "var ticks 0\nfn TICK tick | ticks >= 0 |   |   | ticks = ticks + 1\ns0 TICK s0")
}

// bruteForce returns the transitions whose guards can hold, the states that are reached, and the codes of the errors met.
func bruteForce(t *rapid.T, m *Model) (enabled map[int]bool, reached, errs map[string]bool) {
	enabled, reached, errs = map[int]bool{}, map[string]bool{}, map[string]bool{}
	seen, calls := map[string]bool{}, everyCall(m.source)
	for queue := []Config{m.Start()}; len(queue) > 0; queue = queue[1:] {
		reached[queue[0].State()] = true
		for _, call := range calls {
			step, next, err := queue[0].Fire(call)
			if err != nil {
				errs[problemOf(t, err).Code] = true
			} else if key := fmt.Sprint(next.State(), next.Memory()); !step.Refused() && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
			enabled[step.Transition] = true
		}
	}
	return enabled, reached, errs
}

func TestWhatIsProvedOfAnEndlessMemoryIsTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		finite, endless := randomGuarded(t)
		fired, reached, errs := bruteForce(t, mustCompile(t, finite))
		m := mustCompile(t, endless)
		problems := verify(t, m)
		for _, p := range problems {
			switch last := len(p.Witness) - 1; {
			case p.Unknown:
			case p.Code == "never-fires" && fired[p.Place.Index], p.Code == "unreachable" && reached[p.Place.Name]:
				t.Fatalf("wrongly proved: %s", p.Message)
			case p.Code == "fault" || p.Code == "nondeterministic":
				if _, _, err := replay(t, m, p.Witness[:last]).Fire(p.Witness[last].Call); problemOf(t, err).Message != p.Message {
					t.Fatalf("the witness of %q ends in %v", p.Message, err)
				}
			default:
				replay(t, m, p.Witness)
			}
		}
		for code := range errs {
			if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Code == code }) {
				t.Fatalf("brute force meets the error %q, which is not among %+v", code, problems)
			}
		}
	})
}

func TestEverydayMachinesLeaveNothingUnknown(t *testing.T) {
	for name, machine := range map[string]string{
		"a balance that is never overdrawn": `
			var balance 0
			input in amount:int:1:1000000
			input out amount:int:1:1000000
			fn IN in |   |   |   | balance = balance + amount
			fn OUT out | amount <= balance |   |   | balance = balance - amount
			fn OVERDRAWN audit | balance < 0
			s IN s
			s OUT s
			s OVERDRAWN s`,
		"a thermostat with a dead band": `
			var aim 20.0
			input set to:float:5:30
			input read t:float:-40:60
			fn SET set |   |   |   | aim = to
			fn HEAT read | t < aim - 0.5
			fn COOL read | t > aim + 0.5
			s SET s
			s HEAT s
			s COOL s`,
	} {
		if problems := verify(t, mustCompile(t, sketch(machine))); slices.ContainsFunc(problems, func(p Problem) bool { return p.Unknown }) {
			t.Errorf("%s: %+v", name, problems)
		}
	}
}
