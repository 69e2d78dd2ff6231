// Package app is the pipeline that the window and the command line share:
//
//	model ── check ── generate ── rank ── sample ── run ── verdict
//
// [Open] reads a project, [Check] lists its problems, and [Analyze] gives its ranked suite. Each stage returns a new
// [Analysis] and leaves the old one whole, so that the window can show one while the next is worked out.
package app

// Progress is told how far a stage of long work has come; total is 0 while that is unknown.
// It may be nil, and may be called from any goroutine, though never from two at once.
type Progress func(stage string, done, total int)

// begin announces a stage, and returns the callback for its steps.
func (p Progress) begin(stage string) func(done, total int) {
	if p == nil {
		return nil
	}
	p(stage, 0, 0)
	return func(done, total int) { p(stage, done, total) }
}
