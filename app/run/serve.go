package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"eventour/app/model"
)

// Serve makes an adapter of a simulator: it answers each line of in with one on out, until in ends. A line that is no
// request is answered as a failure. On cancellation it returns at once, though a read of in may still be waiting.
func Serve(ctx context.Context, in io.Reader, out io.Writer, simulator model.Simulation) error {
	done := make(chan error, 1)
	go func() { done <- serve(ctx, in, out, simulator) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func serve(ctx context.Context, in io.Reader, out io.Writer, simulator model.Simulation) error {
	lines, encoder := bufio.NewScanner(in), json.NewEncoder(out)
	lines.Buffer(nil, maxLine)
	encoder.SetEscapeHTML(false)
	simulator.Reset()
	for lines.Scan() && ctx.Err() == nil {
		line := trimLine(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if err := encoder.Encode(answer(line, simulator)); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a request is longer than the limit of %d MB; send one JSON object on each line", maxLine>>20)
	}
	return errors.Join(lines.Err(), ctx.Err())
}

func answer(line []byte, simulator model.Simulation) reply {
	var q question
	if json.Unmarshal(line, &q) != nil || !q.Reset && q.Input == "" && q.Event == "" {
		return failedReply(fmt.Errorf(`%s is not a request; send {"reset": true}, {"input": "…", "args": {…}} or {"event": "…"}`,
			excerpt(line)))
	}
	return simulate(simulator, q)
}
