package run

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

func TestQuestions(t *testing.T) {
	for want, step := range map[string]suite.Step{
		`{"input":"add","args":{"n":5}}`:        adding(5, 5),
		`{"input":"open","args":{}}`:            {Name: "OPEN", Input: "open", Output: "DOpen"},
		`{"event":"login/enter","name":"a\nb"}`: {ID: "login/enter", Name: "a\nb", Refused: true},
		`{"event":"Größe","name":"Größe"}`:      {Name: "Größe"},
	} {
		if got, err := json.Marshal(question{Request: model.RequestOf(&step)}); string(got) != want || err != nil {
			t.Errorf("want %s, got %s, %v", want, got, err)
		}
	}
}

func TestRepliesToAnInput(t *testing.T) {
	for _, c := range []struct{ returns, line, want string }{
		{``, `{"output":"A"}`, "passed"},
		{``, "\ufeff{\"ok\":true,\"output\":\"A\",\"returns\":null,\"took\":3}\r\n", "passed"},
		{``, `{"output":"a"}`, "failed"},
		{``, `{"output":"A","returns":1}`, "failed"},
		{``, `{"output":"A","ok":false}`, "failed"},
		{``, `{"output":"A","refused":true}`, "failed"},
		{``, `{"ok":true}`, "error"},
		{``, `{"output":1}`, "error"},
		{``, `null`, "error"},
		{`5`, `{"output":"A"}`, "failed"},
		{`5`, `{"output":"A","returns":5.0}`, "passed"},
		{`5`, `{"output":"A","returns":"5"}`, "failed"},
		{`0`, `{"output":"A","returns":-0}`, "passed"},
		{`0.3`, `{"output":"A","returns":0.30000000000000004}`, "passed"},
		{`0.3`, `{"output":"A","returns":0.3001}`, "failed"},
		{`5000000000`, `{"output":"A","returns":5000000001.0}`, "failed"},
		{`9007199254740993`, `{"output":"A","returns":9007199254740992}`, "failed"},
		{`["ö",1,true]`, `{"output":"A","returns":[ "\u00f6", 1e0, true ]}`, "passed"},
		{`[1,2]`, `{"output":"A","returns":[2,1]}`, "failed"},
		{`true`, `{"output":"A","returns":[true]}`, "failed"},
		{`{"a":1,"b":2}`, `{"output":"A","returns":{"b":2,"a":1}}`, "passed"},
	} {
		step, got := &suite.Step{Input: "i", Output: "A", Returns: json.RawMessage(c.returns)}, "failed"
		if r, err := parseReply(trimLine([]byte(c.line)), question{Request: model.RequestOf(step)}); err != nil {
			got = "error"
		} else if agrees(step, r, new(suite.Bindings)) {
			got = "passed"
		}
		if got != c.want {
			t.Errorf("%s against A(%s): %s", c.line, c.returns, got)
		}
	}
}

func TestOnlyAnImportedStepLeavesItsOutputOpen(t *testing.T) {
	r := reply{Output: new("B")}
	if !agrees(&suite.Step{Input: "i"}, r, new(suite.Bindings)) || agrees(&suite.Step{Input: "i", From: "S"}, r, new(suite.Bindings)) {
		t.Error("an empty output was judged wrongly")
	}
}

func TestServe(t *testing.T) {
	exchanges := [][2]string{
		{`{"input": "add", "args": {"n": 2}}`, `{"output":"Sum","returns":2}`},
		{"\r\n" + `{"input": "add", "args": {"n": 2}}`, `{"output":"Sum","returns":4}`},
		{`{"reset": true}`, `{"ok":true,"simulated":true}`},
		{`hello`, "{\"ok\":false,\"message\":\"`hello` is not a request"},
		{`{"input": "add", "args": {"n": 1}}`, `{"output":"Sum","returns":1}`},
		{`{"event": "go", "name": "Go"}`, `{"ok":true}`},
		{`{"event": "refuse"}`, `{"refused":true}`},
		{`{"event": "fail <why>"}`, `{"ok":false,"message":"<why>"}`},
	}
	var in, out strings.Builder
	for _, e := range exchanges {
		in.WriteString(e[0] + "\n")
	}
	err := Serve(t.Context(), strings.NewReader(in.String()), &out, &puppet{sum: 9})
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if err != nil || len(lines) != len(exchanges) {
		t.Fatalf("%v: %q", err, lines)
	}
	for i, e := range exchanges {
		if !strings.HasPrefix(lines[i], e[1]) {
			t.Errorf("%s: got %s", e[0], lines[i])
		}
	}
}

func TestServeEndsOnAHugeLineAndOnCancellation(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(strings.Repeat("x", 2*maxLine)), io.Discard, &puppet{})
	if err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, w := io.Pipe()
	defer func() { _ = w.Close() }()
	if err := Serve(ctx, silent, io.Discard, &puppet{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzReply(f *testing.F) {
	for _, line := range []string{`{"ok":true}`, `{"refused":true}`, `{"output":"A","returns":[1.5,{"a":null}]}`, `{"ok":false}`} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		for _, step := range []suite.Step{{Name: "e"}, {Name: "e", Refused: true}, adding(1, 1)} {
			if r, err := parseReply(line, question{Request: model.RequestOf(&step)}); err == nil && !agrees(&step, r, new(suite.Bindings)) && r.actual(&step) == "" {
				t.Errorf("%q fails without saying what happened", line)
			}
		}
	})
}
