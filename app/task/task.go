// Package task is how long work tells its caller how far it has come.
package task

// Progress is told how far a stage of long work has come; total is 0 while that is unknown.
// It may be nil, and may be called from any goroutine, though never from two at once.
type Progress func(stage string, done, total int)

// Begin announces a stage, and returns the callback for its steps.
func (p Progress) Begin(stage string) func(done, total int) {
	if p == nil {
		return nil
	}
	p(stage, 0, 0)
	return func(done, total int) { p(stage, done, total) }
}
