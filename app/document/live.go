package document

import (
	"context"
	"reflect"

	"eventour/app"
	"eventour/app/project"
)

// Analyze returns the work of ranking the document as it is now, for the graph or machine named model. The work may
// run on any goroutine. It keeps the suite of last, which may be nil, where only the options for ranking differ.
func (d *Document) Analyze(model string, last *app.Analysis) func(context.Context, app.Progress) (*app.Analysis, error) {
	p, file := *d.Project(), d.Suite
	p.Options.Model = model
	return func(ctx context.Context, progress app.Progress) (*app.Analysis, error) {
		switch {
		case last != nil && (file != nil || sameTests(last, &p)):
			next := last.With(p.Options)
			if file == nil {
				next.Project = &p
			}
			return next.Complete(ctx, progress)
		case file != nil:
			return app.FromSuite(file.Suite, p.Options).Complete(ctx, progress)
		}
		return app.Analyze(ctx, &p, progress)
	}
}

// sameTests is quick where it holds, since an edit shares the lists that it leaves alone.
func sameTests(a *app.Analysis, p *project.Project) bool {
	return a.Project != nil && a.Model == p.Options.Model && a.Options.SeedOrDefault() == p.Options.SeedOrDefault() &&
		reflect.DeepEqual(a.Options.Generate, p.Options.Generate) &&
		reflect.DeepEqual(a.Project.Graphs, p.Graphs) && reflect.DeepEqual(a.Project.Machines, p.Machines)
}
