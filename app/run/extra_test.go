package run

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"eventour/prioritize/suite"
)

func chatty(habits ...string) *Adapter {
	return &Adapter{Command: append([]string{os.Args[0], "chatty"}, habits...), Timeout: time.Second, StartTimeout: DefaultTimeout}
}

// chat is an adapter that gives as many answers as each event tells it to.
func chat(habits []string) {
	const ok = `{"ok": true}`
	resets := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var q question
		_ = json.Unmarshal(lines.Bytes(), &q)
		if q.Reset {
			resets++
		}
		verb, text, _ := strings.Cut(q.Event, " ")
		delay, _ := time.ParseDuration(text)
		if q.Reset && slices.Contains(habits, fmt.Sprint("reset", resets)) {
			verb = "twice"
		}
		switch verb {
		case "silent":
		case "fail":
			fmt.Println(`{"ok": false}`)
		case "refuse":
			fmt.Println(`{"refused": true}`)
		case "twice":
			fmt.Println(ok)
			time.Sleep(delay)
			fmt.Println(ok)
		case "timer":
			fmt.Println(ok)
			done := make(chan bool, 1)
			time.AfterFunc(delay, func() { fmt.Println(ok); done <- true })
			defer func() { <-done }()
		case "once":
			fmt.Println(ok)
			if os.Mkdir(text, 0o700) == nil {
				fmt.Println(ok)
			}
		default:
			time.Sleep(delay)
			fmt.Println(ok)
		}
	}
	if slices.Contains(habits, "summary") {
		fmt.Println("PASS\n{\"tests\": 1}")
	}
}

func TestAnExtraOrMissingAnswerIsAnErrorOfItsTest(t *testing.T) {
	for name, c := range map[string]struct{ tests, habit, want string }{
		"at once":                {"go | go,twice,go | go,fail", "", "passed error failed"},
		"late":                   {"go | go,twice 30ms,go | go,fail", "", "passed error failed"},
		"in the first test":      {"twice 30ms,go,go | go | fail", "", "error passed failed"},
		"after a test's end":     {"go | go,twice 300ms | go,fail | go", "", "passed error failed passed"},
		"after the run's end":    {"go | fail | go,twice 300ms", "", "passed failed error"},
		"many tests later":       {"go | timer 400ms | go | fail | go | go", "", "passed error passed failed passed passed"},
		"in tests side by side":  {"twice 150ms | go,twice 150ms | go,fail", "", "error error failed"},
		"hiding a failure":       {"twice 30ms,fail | go", "", "error passed"},
		"missing":                {"go | go,silent | fail", "", "passed error failed"},
		"one extra, one missing": {"twice,go | go,silent,go | go", "", "error error passed"},
		"after every reset":      {"go | go,fail", "reset1", "error error"},
		"no answer at the end":   {"go | fail", "summary", "passed failed"},
	} {
		for _, jobs := range []int{1, 3} {
			t.Run(fmt.Sprint(name, "/", jobs), func(t *testing.T) {
				t.Parallel()
				var tests [][]string
				for test := range strings.SplitSeq(c.tests, " | ") {
					tests = append(tests, strings.Split(test, ","))
				}
				live := make([]suite.Result, len(tests))
				results := mustRun(t, chatty(c.habit), script(tests...), Options{Jobs: jobs, OnResult: func(i int, r suite.Result) { live[i] = r }})
				wantStatuses(t, results, c.want)
				if !reflect.DeepEqual(live, results) {
					t.Errorf("the last results reported are %+v", live)
				}
			})
		}
	}
}

func TestAnExtraAnswerThatDoesNotRecurIsStillAnError(t *testing.T) {
	t.Parallel()
	results := mustRun(t, chatty(), script([]string{"fail"}, []string{"once " + filepath.Join(t.TempDir(), "seen")}), Options{})
	wantStatuses(t, results, "failed error")
	wantStatuses(t, mustRun(t, chatty("reset2"), script([]string{"go"}, []string{"go"}), Options{}), "passed error")
}

func TestResultsThatCannotBeCheckedAgainAreErrors(t *testing.T) {
	t.Parallel()
	s := script([]string{"timer 1500ms"}, []string{"go"})
	wantStatuses(t, mustRun(t, chatty(), s, Options{Budget: Budget{Time: 1400 * time.Millisecond}}), "error error")
}

func TestAGoodAdapterGetsEachRequestOnce(t *testing.T) {
	a, ended := puppets(t)
	var log strings.Builder
	a.Log = &log
	mustRun(t, a, script([]string{"log a", "log b"}, []string{"fail", "log c"}, []string{"log d"}), Options{})
	if starts := ended(); starts != 1 || log.String() != "abdcleaned up" {
		t.Errorf("%d starts logged %q", starts, log.String())
	}
}
