package app

import (
	"context"
	"os"
	"path/filepath"

	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

// RunAgainst is [run.Run] with a model in place of the system. The adapter is this program's own simulate command, on
// a copy of p, which therefore need not be saved. Of p's models it takes the namesake of the analysis's, if there is one.
func (a *Analysis) RunAgainst(ctx context.Context, p project.Project, s *suite.Suite, o run.Options) ([]suite.Result, error) {
	if name := a.Model.Name(); p.Has(name) {
		p.Options.Model = name
	}
	if _, err := catalog.CompileChosen(ctx, &p); err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "eventour-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // at worst the system clears it
	path := filepath.Join(folder, "model"+project.Extension)
	if err := project.Save(path, &p); err != nil {
		return nil, err
	}
	o.Command, o.Dir = []string{program, "simulate", path}, ""
	return run.Run(ctx, s, o)
}
