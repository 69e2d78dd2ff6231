package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A System is what [Serve] makes an adapter of, such as a model.
type System interface {
	// Reset returns to the start. It is called before the first step.
	Reset()
	// Do takes a step. An error is answered as a failure with its message; a refusal is no error.
	Do(Request) (Answer, error)
}

// An Answer is what a [System] does in a step. An event that is accepted has the zero Answer.
type Answer struct {
	Refused bool
	// Output and Returns, which may be empty, answer an input.
	Output  string
	Returns json.RawMessage
}

// Serve answers each line of in with one on out, until in ends. A line that is no request is answered as a failure.
// On cancellation it returns at once, though a read of in may still be waiting.
func Serve(ctx context.Context, in io.Reader, out io.Writer, system System) error {
	done := make(chan error, 1)
	go func() { done <- serve(ctx, in, out, system) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func serve(ctx context.Context, in io.Reader, out io.Writer, system System) error {
	lines, encoder := bufio.NewScanner(in), json.NewEncoder(out)
	lines.Buffer(nil, maxLine)
	encoder.SetEscapeHTML(false)
	system.Reset()
	for lines.Scan() && ctx.Err() == nil {
		line := trimLine(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		r, err := answer(line, system)
		if err != nil {
			r = reply{OK: new(false), Message: err.Error()}
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a request is longer than the limit of %d MB; send one JSON object on each line", maxLine>>20)
	}
	return errors.Join(lines.Err(), ctx.Err())
}

func answer(line []byte, system System) (reply, error) {
	var q question
	if json.Unmarshal(line, &q) != nil || !q.Reset && q.Input == "" && q.Event == "" {
		return reply{}, fmt.Errorf(`%s is not a request; send {"reset": true}, {"input": "…", "args": {…}} or {"event": "…"}`,
			excerpt(line))
	}
	if q.Reset {
		system.Reset()
		return reply{OK: new(true)}, nil
	}
	a, err := system.Do(q.Request)
	switch {
	case a.Refused:
		return reply{Refused: true}, err
	case q.Input == "":
		return reply{OK: new(true)}, err
	}
	return reply{Output: &a.Output, Returns: a.Returns}, err
}
