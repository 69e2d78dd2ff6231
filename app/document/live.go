package document

import (
	"context"
	"reflect"

	"eventour/app"
	"eventour/app/keep"
	"eventour/app/project"
	"eventour/app/task"
)

// Analyze returns the work of ranking the document as it is now, for the graph or machine named model. The work may
// run on any goroutine. It keeps the suite of last, which may be nil, where only the options for ranking or the runs differ.
func (d *Document) Analyze(model string, last *app.Analysis) func(context.Context, task.Progress) (*app.Analysis, error) {
	p, file, code, past := *d.Project(), d.Suite, d.Code, d.past
	p.Options.Model = model
	return func(ctx context.Context, progress task.Progress) (a *app.Analysis, err error) {
		switch {
		case last != nil && file != nil:
			a = last.With(p.Options)
		case file != nil:
			if a = app.FromSuite(file.Suite, p.Options); code != nil {
				a.Model = code
			}
		case last != nil && sameTests(last, &p, past):
			a = last.With(keep.Options(&p, last.Kept.Base))
			a.Project = &p
		default:
			if a, err = app.Carry(ctx, &p, past, progress); err != nil {
				return nil, err
			}
		}
		a.Past = past
		return a.WithRuns(past.History).Complete(ctx, progress)
	}
}

// Preview returns the work of an [app.Preview] of what [Document.Analyze] will give. It gives nil where that is quick.
func (d *Document) Preview(model string, last *app.Analysis) func(context.Context) *app.Analysis {
	p, file, past := *d.Project(), d.Suite, d.past
	p.Options.Model = model
	return func(ctx context.Context) *app.Analysis {
		if file != nil || last != nil && sameTests(last, &p, past) {
			return nil
		}
		return app.Preview(ctx, &p, past)
	}
}

// sameTests reports whether p differs from what a was made from only in its drawing, its notes and its later options,
// and the kept suite is the same.
func sameTests(a *app.Analysis, p *project.Project, past app.Past) bool {
	base, err := past.Suites.Of(p, p.Options.Model)
	return a.Kept != nil && !a.Provisional && err == nil && a.Kept.Base == base && a.Model.Name() == p.Options.Model &&
		a.Project.Options.SeedOrDefault() == p.Options.SeedOrDefault() && reflect.DeepEqual(a.Project.Options.Generate, p.Options.Generate) &&
		project.SameModels(a.Project, p)
}
