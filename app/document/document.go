// Package document is the life of what a window has open: a project with its undo history and its file, or an
// imported suite. It also keeps unsaved work safe from a crash.
package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/format/suitefile"
	"eventour/app/internal/await"
	"eventour/app/model"
	"eventour/app/model/gocode"
	"eventour/app/project"
)

// A Document belongs to one goroutine; the projects that it hands out may be read from any.
type Document struct {
	*edit.History
	// Suite is set for an imported suite. The project then holds nothing but options, and is never saved.
	Suite *suitefile.File
	// Code is set where that suite is the tests of a folder of code, which can be run and mutated.
	Code model.Model
	// Warnings say what an import left out or had to choose.
	Warnings []string

	// path is the project's own file, and origin the file that it was imported from. Either may be empty.
	path, origin string
	// joined are the files that were imported together with origin, and joinable is set if there could be more.
	joined   []string
	joinable bool
	// saved is the project as it was opened or last saved, and nil for recovered work.
	saved         *project.Project
	savedRevision int
	// sum is the checksum of the file as it was opened or saved, and seen its stamp at the latest look.
	sum  string
	seen stamp
	// reported is the checksum of the last change on disk that was reported.
	reported string
	// overwritten is set when the tester keeps the document over what something else has put in its file.
	overwritten bool

	kept
}

// New returns a document without a file. It lays out whatever has no position; its only error is ctx's.
func New(ctx context.Context, p *project.Project) (*Document, error) {
	p, err := diagram.Place(ctx, p)
	if err != nil {
		return nil, err
	}
	return &Document{History: edit.NewHistory(p), saved: p}, nil
}

// Empty returns a document with no graph and no machine.
func Empty() *Document {
	p := &project.Project{Format: project.Format}
	return &Document{History: edit.NewHistory(p), saved: p}
}

// Open reads a project, another tool's model, a suite, a folder of Go code, or several GraphWalker files as one project.
func Open(ctx context.Context, paths ...string) (_ *Document, err error) {
	paths = slices.Clone(paths)
	for i := range paths {
		if paths[i], err = filepath.Abs(paths[i]); err != nil {
			return nil, err
		}
	}
	path := paths[0]
	if len(paths) == 1 && gocode.Holds(path) {
		return OpenCode(ctx, path)
	}
	// Stamped first, so that a change made while reading is noticed later.
	disk := stampOf(path)
	opened, err := await.Result(ctx, func() (*format.Opened, error) { return format.Open("", paths...) })
	if err != nil {
		return nil, err
	}
	if opened.Suite != nil {
		d := OfSuite(opened.Suite)
		d.origin = path
		return d, nil
	}
	p := opened.Project
	if opened.Imported {
		if p, err = diagram.Spread(ctx, p); err != nil {
			return nil, err
		}
	}
	d, err := New(ctx, p)
	if err != nil {
		return nil, err
	}
	if d.Warnings = opened.Warnings; opened.Imported {
		d.origin, d.joined, d.joinable = opened.Paths[0], opened.Paths[1:], opened.Joins
	} else {
		d.path, d.sum, d.seen = path, disk.sum, disk
	}
	return d, nil
}

// OfSuite returns a document that holds a suite in place of a model.
func OfSuite(file *suitefile.File) *Document {
	p := &project.Project{Format: project.Format, Name: file.Suite.Model}
	return &Document{History: edit.NewHistory(p), Suite: file, Warnings: file.Warnings}
}

// Path returns the file that saving writes to, or "" while the tester has yet to choose one.
func (d *Document) Path() string { return d.path }

// Source returns the file that the document was last read from or saved to, or "".
func (d *Document) Source() string { return cmp.Or(d.path, d.origin) }

// Sources returns [Document.Source], if there is one, and the files that were read together with it.
func (d *Document) Sources() []string {
	switch {
	case d.path != "":
		return []string{d.path}
	case d.origin != "":
		return append([]string{d.origin}, d.joined...)
	}
	return nil
}

// Joinable reports whether [Open] takes the document's sources together with a further GraphWalker file.
func (d *Document) Joinable() bool { return d.joinable && d.path == "" }

// Title returns the name of the document's file, or else of its project.
func (d *Document) Title() string {
	if d.Source() != "" {
		return filepath.Base(d.Source())
	}
	return cmp.Or(d.Project().Name, edit.Untitled)
}

// Stem returns a file name without an extension, for what is saved or exported from the document.
func (d *Document) Stem() string {
	if d.Source() != "" {
		return StemOf(d.Source())
	}
	return FileName(d.Title())
}

// FileName replaces the characters of a name that some system forbids in a file's.
func FileName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
}

// StemOf returns the name of a file without its folder and its extension.
func StemOf(path string) string {
	name := filepath.Base(path)
	if strings.HasSuffix(strings.ToLower(name), project.Extension) {
		return name[:len(name)-len(project.Extension)]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Saved returns the project as it was opened or last saved. It is nil for a suite and for recovered work.
func (d *Document) Saved() *project.Project { return d.saved }

// Dirty reports whether closing the document would lose work: it has been edited, or no file holds it any more.
func (d *Document) Dirty() bool {
	return d.Suite == nil && (!d.ModelSaved() || d.testsEdited || d.overwritten || d.Deleted())
}

// Save writes the project to path, which becomes its file. After an error the document and the file are as they were.
// It refuses the file that the project was imported from.
func (d *Document) Save(path string) error {
	if d.Suite != nil {
		return errors.New("an imported suite is not a project; export it instead")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if d.importedFrom(path) {
		return fmt.Errorf("%s was imported, and is never overwritten; choose another name", filepath.Base(path))
	}
	if err := project.Save(path, d.Project()); err != nil {
		return err
	}
	d.EndSpell()
	d.path, d.saved, d.seen = path, d.Project(), stampOf(path)
	d.savedRevision, d.sum, d.overwritten = d.Revision(), d.seen.sum, false
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// IsSource reports whether path leads to the document's own file, or to one that it was imported from.
func (d *Document) IsSource(path string) bool {
	return sameFile(path, d.path) || d.importedFrom(path)
}

func (d *Document) importedFrom(path string) bool {
	return sameFile(path, d.origin) || slices.ContainsFunc(d.joined, func(other string) bool { return sameFile(path, other) })
}
