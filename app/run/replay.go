package run

import (
	"slices"
	"strings"

	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// adapterWord stands for the adapter's command in a result, since the command may hold a secret and results are shared.
const adapterWord = "ADAPTER"

// ReplayStart returns [Options.Replay] for the named model of the project in a file. The project may be nil.
func ReplayStart(file string, p *project.Project, name string) []string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	start := []string{"eventour", "run", file}
	if p != nil && len(catalog.Names(p)) > 1 {
		start = append(start, "--model="+name)
	}
	return start
}

// replayCommand returns the command line that runs some steps.
func replayCommand(start []string, steps []suite.Step) string {
	if start == nil {
		return ""
	}
	return JoinCommand(slices.Concat(start, []string{"--steps", walk.Format(steps), "--", adapterWord}))
}

// WithAdapter returns the results with an adapter's command in their replay commands, for the user's own eyes.
func WithAdapter(results []suite.Result, command []string) []suite.Result {
	results = slices.Clone(results)
	for i := range results {
		if start, ok := strings.CutSuffix(results[i].Replay, adapterWord); ok && len(command) > 0 {
			results[i].Replay = start + JoinCommand(command)
		}
	}
	return results
}
