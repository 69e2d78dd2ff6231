// Package await lets a caller stop waiting for work that takes no context.
package await

import (
	"context"
	"fmt"
	"runtime/debug"
)

// Result returns what work returns, or the context's error as soon as there is one. The work then runs on to its end
// unheard, so it must change nothing that others see. A panic in work is raised again in a caller that still waits.
func Result[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	var value T
	var err error
	done := make(chan string, 1)
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		value, err = work()
	}()
	select {
	case cause, panicked := <-done:
		if panicked {
			panic(cause)
		}
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
