package changes

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"eventour/app/augment"
	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/model/catalog"
	"eventour/app/output"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
)

// A shelf keeps accepted suites from one sitting to the next, in a folder of the user's own: for each document and
// model, one file with the suite and the project that it was accepted for.
type shelf struct {
	root func() string
	// folder is the open document's, and kept is what it holds.
	folder string
	kept   []choice
	// idle is closed once all that was asked of the files is done.
	idle chan struct{}
}

func accepted(p *project.Project, s *suite.Suite) choice {
	return choice{version: p, versionName: acceptedVersion, suite: s, suiteName: acceptedSuite}
}

func hashed(name string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(name))) }

func (t *tab) folderNow() string {
	doc := t.s.Document()
	return filepath.Join(t.shelf.root(), hashed(cmp.Or(doc.Source(), doc.Title())))
}

func (sh *shelf) path(model string) string { return filepath.Join(sh.folder, hashed(model)+".json") }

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
	path := sh.path(made.Model.Name())
	t.onFiles("Keeping the accepted suite", func() error {
		model, err := project.Marshal(made.Project)
		if err != nil {
			return err
		}
		return writeKept(path, func(w io.Writer) error {
			_, before := fmt.Fprintf(w, `{"project": %s, "suite": `, model)
			err := made.Write(w, export.JSON)
			_, after := io.WriteString(w, "}\n")
			return cmp.Or(before, err, after)
		})
	}, t.warnUnkept)
}

func writeKept(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return output.WriteFile(context.Background(), path, "", write)
}

func (t *tab) warnUnkept(err error) {
	if err != nil {
		t.s.Tell("The accepted suite is not being kept", session.Sentence(err), "Use “Export…” in the Changes tab before you close the window.")
	}
}

// eachKept calls f with the name and the contents of each suite's file in a folder, which need not exist.
func eachKept(folder string, f func(name string, data []byte) error) error {
	names, err := fs.Glob(os.DirFS(folder), "*.json")
	for _, name := range names {
		data, failure := os.ReadFile(filepath.Join(folder, name))
		if failure == nil {
			failure = f(name, data)
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", filepath.Join(folder, name), failure))
		}
	}
	return err
}

func parseKept(name string, data []byte) (choice, error) {
	var both struct{ Project, Suite json.RawMessage }
	if err := json.Unmarshal(data, &both); err != nil {
		return choice{}, err
	}
	p, err := project.Parse(both.Project)
	if err != nil {
		return choice{}, err
	}
	file, err := suitefile.ParseSuite(name, both.Suite)
	if err != nil {
		return choice{}, err
	}
	return accepted(p, file.Suite), nil
}

// findKept starts from the suite that was accepted for the document. An example or an import whose edits were given
// up has it only in the menu.
func (t *tab) findKept() {
	folder, p, own := t.folderNow(), t.s.Project(), t.s.Document().Path() != ""
	if t.shelf.folder, t.shelf.kept = folder, nil; p == nil {
		return
	}
	var found []choice
	t.onFiles("Looking for an accepted suite", func() error {
		return eachKept(folder, func(name string, data []byte) error {
			c, err := parseKept(name, data)
			if err != nil {
				return err
			}
			found = append(found, c)
			if !own {
				diff, unlike := compare.Models(context.Background(), c.version, p, c.suite.Model)
				own = unlike == nil && !diff.Matters()
			}
			return nil
		})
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
	from, to := t.shelf.folder, t.folderNow()
	if t.shelf.folder = to; from == to {
		return
	}
	t.onFiles("Keeping the accepted suite", func() error {
		return eachKept(from, func(name string, data []byte) error {
			return writeKept(filepath.Join(to, name), func(w io.Writer) error {
				_, err := w.Write(data)
				return err
			})
		})
	}, t.warnUnkept)
}

func (t *tab) forget() {
	c, _ := t.keptSuite()
	t.s.Confirm("Forget the accepted suite?", "Its tests and their ids are lost, unless you have exported them.", "Forget", func() {
		path := t.shelf.path(c.suite.Model)
		t.shelf.kept = slices.DeleteFunc(t.shelf.kept, func(other choice) bool { return other == c })
		t.onFiles("Forgetting the accepted suite", func() error { return os.RemoveAll(path) }, func(err error) {
			t.s.Fail("Could not forget the accepted suite", err)
		})
		inUse := t.accepted
		if t.choose(choice{}); inUse {
			t.s.Adopt(nil)
		}
	})
}
