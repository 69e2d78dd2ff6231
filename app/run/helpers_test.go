package run

import (
	"context"
	"encoding/json"
	"errors"
	"eventour/app/model"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"eventour/prioritize/suite"
)

// TestMain lets the test binary be an adapter, or a process that an adapter starts.
func TestMain(m *testing.M) {
	switch role := os.Args[min(1, len(os.Args)-1)]; role {
	case "puppet", "stubborn", "sleeper":
		play(role, os.Args[2])
	case "chatty":
		chat(os.Args[2:])
	case "broken":
		fmt.Fprintln(os.Stderr, "SyntaxError: line 1")
		os.Exit(1)
	default:
		m.Run()
	}
}

// play first connects to the test's register, which learns of the end of the process from that of the connection.
func play(role, register string) {
	connection, err := net.Dial("tcp", register)
	if err != nil {
		panic(err)
	}
	_, _ = connection.Read(make([]byte, 1))
	defer func() { _ = connection.Close() }()
	if role == "sleeper" {
		fmt.Println()
	} else if err := Serve(context.Background(), os.Stdin, os.Stdout, &puppet{register: register}); err != nil {
		panic(err)
	}
	if role != "puppet" {
		time.Sleep(time.Minute)
	}
	fmt.Fprint(os.Stderr, "cleaned up")
}

// A puppet adds up its inputs, and does what each event tells it to.
type puppet struct {
	register string
	sum      int
	jammed   bool
}

func (p *puppet) Reset() {
	if p.sum = 0; p.jammed {
		fmt.Println(`{"ok": false, "message": "the door is jammed"}`)
		time.Sleep(time.Minute)
	}
}

func (p *puppet) Do(r model.Request) (model.Answer, error) {
	if r.Input != "" {
		n, err := strconv.Atoi(string(r.Args["n"]))
		p.sum += n
		return model.Answer{Output: "Sum", Returns: json.RawMessage(strconv.Itoa(p.sum))}, err
	}
	switch verb, text, _ := strings.Cut(r.Event, " "); verb {
	case "refuse":
		return model.Answer{Refused: true}, nil
	case "fail":
		return model.Answer{}, errors.New(text)
	case "jam":
		p.jammed = true
	case "log":
		fmt.Fprint(os.Stderr, text)
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "quit":
		os.Exit(0)
	case "close":
		_ = os.Stdout.Close()
		time.Sleep(time.Minute)
	case "say":
		fmt.Print(text)
		time.Sleep(time.Minute)
	case "sleep":
		d, _ := time.ParseDuration(text)
		time.Sleep(d)
	case "flood":
		flood(os.Stdout, text)
	case "babble":
		flood(os.Stderr, text)
	case "spawn", "detach":
		return model.Answer{}, p.spawn(verb == "detach")
	}
	return model.Answer{}, nil
}

func flood(w io.Writer, text string) {
	for text = strings.Repeat(text, 1000); ; {
		fmt.Fprint(w, text)
	}
}

// spawn starts a process that shares the adapter's standard error, and waits until it has registered.
func (p *puppet) spawn(detached bool) error {
	cmd := exec.Command(os.Args[0], "sleeper", p.register)
	if cmd.Stderr = os.Stderr; detached {
		detach(cmd)
	}
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err == nil {
		_, err = out.Read(make([]byte, 1))
	}
	return err
}

// puppets returns an adapter that is a puppet, and a function that checks that all the processes so far have ended, and
// counts them.
func puppets(t testing.TB) (a *Adapter, ended func() int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	connections := make(chan net.Conn, 100)
	go func() {
		for c, err := listener.Accept(); err == nil; c, err = listener.Accept() {
			connections <- c
			_, _ = c.Write([]byte{0})
		}
	}()
	ended = func() int {
		count := len(connections)
		for range count {
			c := <-connections
			_ = c.SetReadDeadline(time.Now().Add(10 * time.Second))
			if _, err := c.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("a process was left behind")
			}
			_ = c.Close()
		}
		return count
	}
	t.Cleanup(func() {
		ended()
		_ = listener.Close()
	})
	return &Adapter{Command: []string{os.Args[0], "puppet", listener.Addr().String()}, StartTimeout: DefaultTimeout}, ended
}

// script makes the tests T1, T2 and so on, from lists of events.
func script(tests ...[]string) *suite.Suite {
	s := &suite.Suite{Model: "Script", Seed: 1}
	for n, events := range tests {
		t := suite.Test{ID: fmt.Sprintf("T%d", n+1)}
		for _, event := range events {
			t.Steps, s.Steps = append(t.Steps, int32(len(s.Steps))), append(s.Steps, suite.Step{Name: event})
		}
		s.Tests = append(s.Tests, t)
	}
	return s
}

func adding(n, sum int) suite.Step {
	return suite.Step{Name: "ADD", Input: "add", Args: map[string]json.RawMessage{"n": json.RawMessage(strconv.Itoa(n))},
		Output: "Sum", Returns: json.RawMessage(strconv.Itoa(sum))}
}

func mustRun(t testing.TB, system System, s *suite.Suite, o Options) []suite.Result {
	t.Helper()
	results, err := Run(t.Context(), system, s, o)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func wantStatuses(t testing.TB, results []suite.Result, want string) {
	t.Helper()
	var got []string
	for _, r := range results {
		got = append(got, string(r.Status))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("want %s, got %+v", want, results)
	}
}

// outcomes clears what differs between runs or systems.
func outcomes(results []suite.Result) []suite.Result {
	results = slices.Clone(results)
	for i := range results {
		results[i].Fingerprint, results[i].System, results[i].Seconds = "", "", 0
	}
	return results
}
