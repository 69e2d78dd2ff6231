package xmachine

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func verify(t fataler, m *Model) []Problem {
	t.Helper()
	problems, err := m.Verify(context.Background(), nil)
	if err != nil {
		t.Fatalf("Verify: %v", err)
	}
	return problems
}

func withCode(problems []Problem, code string) (found []Problem) {
	for _, p := range problems {
		if p.Code == code {
			found = append(found, p)
		}
	}
	return found
}

func TestVerifyFinds(t *testing.T) {
	const store = "var total 0\ninput add n:int:1:1000000\nfn ADD add |   |   |   | total = total + n\ns ADD s\n"
	for _, c := range []struct {
		name, machine, code, says string
		unknown, lastFails        bool
	}{
		{name: "guards that share one value", code: "nondeterministic", says: `go(x=500000) enables both "LOW" and "HIGH"`, lastFails: true,
			machine: "input go x:int:0:1000000\nfn LOW go | x <= 500000\nfn HIGH go | x >= 500000\ns LOW s\ns HIGH s"},
		{name: "guards that meet at one memory", code: "nondeterministic", says: `enables both "A" and "B"`, lastFails: true,
			machine: store + "fn A go | total <= 1234567\nfn B go | total >= 1234567\ns A s\ns B s"},
		{name: "guards that may meet", code: "nondeterministic", says: "unknown", unknown: true,
			machine: store + "fn A go | total >= -5\nfn B go | total * total == 2\ns A s\ns B s"},
		{name: "a divisor that can be zero", code: "fault", says: `result of "MEAN", at character 3: division by zero`, lastFails: true,
			machine: store + "fn MEAN go |   |   | 1 / (total - 777777)\ns MEAN s"},
		{name: "an overflow", code: "fault", says: "overflow", lastFails: true,
			machine: "var v 0\ninput go x:int:0:4000000000\nfn F go |   |   |   | v = x * x\ns F s"},
		{name: "an empty list", code: "fault", says: "out of range", lastFails: true,
			machine: "var q [1]\nfn POP pop |   |   | first(q) | q = q[1:]\ns POP s"},
		{name: "a guard outside the domain", code: "never-fires", says: "can never fire",
			machine: store + "input go x:int:0:1000000\nfn F go | x > 1000000 && total > 0\ns F t"},
		{name: "a state behind it", code: "unreachable", says: `"t" is never reached`,
			machine: store + "input go x:int:0:1000000\nfn F go | x > 1000000 && total > 0\ns F t"},
		{name: "a guard that an endless memory never meets", code: "never-fires", says: "can never fire",
			machine: store + "fn F go | total < 0\ns F s"},
		{name: "a guard that intervals cannot settle", code: "never-fires", says: "unknown", unknown: true,
			machine: store + "fn F go | total * total == 2\ns F s"},
		{name: "a value that doubles", code: "fault", says: "overflow", lastFails: true,
			machine: "var wait 1\nfn RETRY retry |   |   | wait | wait = wait * 2\nfn SEND send\ns RETRY t\nt SEND s"},
		{name: "a small counter beside an endless memory", code: "never-fires", says: "can never fire",
			machine: store + "var tries 0\nfn TRY try | tries < 3 && total > 0 |   |   | tries = tries + 1\nfn F go | tries > 3\ns TRY s\ns F s"},
		{name: "states alike", code: "not-minimal", says: `"b" from "a"`, machine: "fn F go\na F b\nb F a"},
		{name: "a function that waits for memory", code: "not-input-complete", says: "when total is 0",
			machine: store + "input go x:int:1:9\nfn F go | x <= total\ns F s"},
		{name: "one result in common", code: "not-output-distinguishable", says: "go(x=4000)",
			machine: store + "input go x:int:0:1000000\nfn F go |   | Out | 2 * x\nfn G go |   | Out | x + 4000\ns F t\nt G s"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := mustCompile(t, sketch(c.machine))
			all := verify(t, m)
			found := withCode(all, c.code)
			if len(found) != 1 || !strings.Contains(found[0].Message, c.says) || found[0].Unknown != c.unknown || found[0].Remedy == "" {
				t.Fatalf("want one %s that says %q, got %+v", c.code, c.says, all)
			}
			witness := found[0].Witness
			if !c.lastFails {
				replay(t, m, witness)
				return
			}
			_, _, err := replay(t, m, witness[:len(witness)-1]).Fire(witness[len(witness)-1].Call)
			if invalid, ok := errors.AsType[*InvalidError](err); !ok || invalid.Problems[0].Message != found[0].Message {
				t.Errorf("the witness ends in %v", err)
			}
		})
	}
}

func TestVerifyProvesASoundMachineWithLargeDomains(t *testing.T) {
	m := mustCompile(t, sketch(`
		var count 0
		input go x:int:0:1000000
		fn LOW go | x < 1000 | Out | x | count = count + 1
		fn HIGH go | !(x < 1000) | Out | count
		s LOW t
		s HIGH s`))
	if problems := verify(t, m); len(problems) > 0 {
		t.Errorf("got %+v", problems)
	}
}

func TestTheOvenIsNotInputComplete(t *testing.T) {
	m := mustCompile(t, example(t, "microwave"))
	problems := verify(t, m)
	if len(problems) != 1 || problems[0].Code != "not-input-complete" || problems[0].Place.Name != "TOUT" {
		t.Fatalf("want only TOUT, since setTime stays below 100 for RUN; got %+v", problems)
	}
	if memory := replay(t, m, problems[0].Witness).Memory(); memory[0] == memory[1] {
		t.Errorf("TOUT is enabled at %v", memory)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := mustCompile(t, example(t, "bank"))
	_, verifying := m.Verify(ctx, nil)
	_, generating := m.Generate(ctx, Options{})
	_, touring := m.Generate(ctx, Options{Method: Tour})
	_, proving := m.Equivalent(ctx, mutantsOf(t, m, 1))
	_, mutating := m.Mutants(ctx, 1)
	for i, err := range []error{mutating, verifying, generating, touring, proving} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
