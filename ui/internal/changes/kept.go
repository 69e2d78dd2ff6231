package changes

import (
	"context"
	"io"
	"slices"

	"eventour/app/augment"
	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
)

// A shelf is the accepted suites of the open document.
type shelf struct {
	// root gives the folder of the user's settings.
	root  func() string
	store store.Store
	kept  []choice
	// idle is closed once all that was asked of the files is done.
	idle chan struct{}
}

func accepted(p *project.Project, s *suite.Suite) choice {
	return choice{version: p, versionName: acceptedVersion, suite: s, suiteName: acceptedSuite}
}

// onFiles does work in the background, after any that came before. It cannot be cancelled, so closing the window waits for it.
func (t *tab) onFiles(title string, work func() error, done func(error)) {
	before, idle := t.shelf.idle, make(chan struct{})
	t.shelf.idle = idle
	session.Go(t.s, title, func(context.Context, task.Progress) (struct{}, error) {
		defer close(idle)
		if before != nil {
			<-before
		}
		return struct{}{}, work()
	}, func(_ struct{}, err error) { done(err) })
}

// keptSuite returns the accepted suite of the model shown or, failing that, of one that has lost its name.
func (t *tab) keptSuite() (choice, bool) {
	var found choice
	for _, c := range t.shelf.kept {
		if c.suite.Model == t.s.Options().Model {
			return c, true
		} else if !slices.Contains(catalog.Names(t.s.Document().Project()), c.suite.Model) {
			found = c
		}
	}
	return found, found.suite != nil
}

func (t *tab) keep(made *augment.Augmentation) {
	sh := &t.shelf
	sh.kept = append(slices.DeleteFunc(sh.kept, func(c choice) bool { return c.suite.Model == made.Model.Name() }), accepted(made.Project, made.Suite))
	in := sh.store
	t.onFiles("Keeping the accepted suite", func() error {
		return in.KeepSuite(made.Project, made.Model.Name(), func(w io.Writer) error { return made.Write(w, export.JSON) })
	}, t.warnUnkept)
}

func (t *tab) warnUnkept(err error) {
	if err != nil {
		t.s.Tell("The accepted suite is not being kept", session.Sentence(err), "Use “Export…” in the Changes tab before you close the window.")
	}
}

// findKept starts from the suite that was accepted for the document. An example or an import whose edits were given
// up has it only in the menu.
func (t *tab) findKept() {
	in, p, own := t.s.Document().Store(t.shelf.root()), t.s.Project(), t.s.Document().Path() != ""
	if t.shelf.store, t.shelf.kept = in, nil; p == nil {
		return
	}
	var found []choice
	t.onFiles("Looking for an accepted suite", func() error {
		suites, err := in.Suites()
		for _, kept := range suites {
			found = append(found, accepted(kept.Project, kept.Suite))
			if !own {
				diff, unlike := compare.Models(context.Background(), kept.Project, p, kept.Suite.Model)
				own = unlike == nil && !diff.Matters()
			}
		}
		return err
	}, func(err error) {
		t.s.Fail("Could not read the accepted suite", err)
		t.shelf.kept = append(t.shelf.kept, found...)
		if c, ok := t.keptSuite(); ok && own && t.choice == (choice{}) && !t.accepted {
			t.choice = c
			t.s.Notify("These tests are made afresh. To go on with the suite you accepted, press Accept in the Changes tab.")
		}
		if t.view.Visible() {
			t.refresh()
		}
	})
}

// followDocument copies the suites to where they will be looked for, once the project has been given another file.
func (t *tab) followDocument() {
	from, to := t.shelf.store, t.s.Document().Store(t.shelf.root())
	if t.shelf.store = to; from != to {
		t.onFiles("Keeping the accepted suite", func() error { return from.CopySuites(to) }, t.warnUnkept)
	}
}

func (t *tab) forget() {
	c, _ := t.keptSuite()
	t.s.Confirm("Forget the accepted suite?", "Its tests and their ids are lost, unless you have exported them.", "Forget", func() {
		in := t.shelf.store
		t.shelf.kept = slices.DeleteFunc(t.shelf.kept, func(other choice) bool { return other == c })
		t.onFiles("Forgetting the accepted suite", func() error { return in.ForgetSuite(c.suite.Model) }, func(err error) {
			t.s.Fail("Could not forget the accepted suite", err)
		})
		inUse := t.accepted
		if t.choose(choice{}); inUse {
			t.s.Adopt(nil)
		}
	})
}
