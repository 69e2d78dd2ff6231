// Package app is the pipeline that the window and the command line share:
//
//	model ── check ── generate ── rank ── sample ── run ── verdict
//
// [Open] reads a project and [Analyze] gives its ranked suite. Each stage returns a new [Analysis] and leaves the old one
// whole, so that the window can show one while the next is worked out. The jobs that start from an analysis, such as
// sampling and evaluating, have packages of their own.
package app
