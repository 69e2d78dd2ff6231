// Package format is the table of the kinds of file that Eventour reads and writes. Opening, --as, --format, the window's
// menus and file filters, help and completion all come from it.
//
// A new format is a package beside this one, and a row in table.go.
package format

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/diagram"
	"eventour/app/format/export"
	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// A Format is a kind of file. It has the functions for what can be done with it, and leaves the others nil.
type Format struct {
	// Name is what --as and --format take, and Label what a menu shows.
	Name  export.Format
	Label string
	// Extensions are in lower case with their dot, the usual one first.
	Extensions []string

	// match knows a file of this format by its content.
	match func(*source.File) bool
	// readModel and readSuite get one file, unless the format joins several. They return warnings about what they left
	// out or had to choose. Their errors start with a path.
	readModel func([]*source.File) (*project.Project, []string, error)
	readSuite func([]*source.File) (*suitefile.File, error)
	// joins says that several files, or a folder of them, open as one.
	joins bool
	// streams says that the reader takes the file from [source.File.Open], and has limits of its own.
	streams bool

	// WriteModel writes the named graph or machine, or the whole project for "".
	WriteModel func(w io.Writer, p *project.Project, model string) error
	// OneModel is set where a file holds only one, so that "" means the first.
	OneModel   bool
	Draw       func(io.Writer, *diagram.Scene, diagram.Theme) error
	WriteSuite func(io.Writer, *suite.Suite, export.Extras) error
	// also lists the uses that do not follow from the functions.
	also Use
}

// A Use is something that is done with a format. Several may be combined with |, for any of them.
type Use uint

// The uses. ReadsDrawings is for the models of which a newer version can update a project.
// WritesTables is for [export.WriteTables], and WritesData for a command's result that is neither a suite
// nor a run's results: its tables, or its JSON.
const (
	ReadsModels Use = 1 << iota
	ReadsDrawings
	ReadsSuites
	ReadsResults
	WritesModels
	Draws
	WritesSuites
	WritesResults
	WritesTables
	WritesData
)

// Does reports whether the format has any of the uses.
func (f *Format) Does(uses Use) bool {
	has := f.also
	for use, able := range map[Use]bool{ReadsModels: f.readModel != nil, ReadsSuites: f.readSuite != nil,
		WritesModels: f.WriteModel != nil, Draws: f.Draw != nil, WritesSuites: f.WriteSuite != nil} {
		if able {
			has |= use
		}
	}
	return has&uses != 0
}

// A List holds formats in the order of a menu.
type List []*Format

// That returns the formats that have any of the uses.
func That(uses Use) List {
	return slices.DeleteFunc(slices.Clone(table), func(f *Format) bool { return !f.Does(uses) })
}

// Named returns the format with a name in any letter case, or nil.
func (l List) Named(name export.Format) *Format {
	return l.find(func(f *Format) bool { return strings.EqualFold(string(f.Name), string(name)) })
}

// ForPath returns the first format with the path's extension, in any letter case, or nil.
func (l List) ForPath(path string) *Format {
	return l.find(func(f *Format) bool { return f.hasExtension(path) })
}

func (f *Format) hasExtension(path string) bool {
	return slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path)))
}

func (l List) find(wanted func(*Format) bool) *Format {
	if i := slices.IndexFunc(l, wanted); i >= 0 {
		return l[i]
	}
	return nil
}

// First returns the list with the named formats first.
func (l List) First(first ...export.Format) List {
	place := func(f *Format) int { return slices.Index(append(slices.Clip(first), f.Name), f.Name) }
	l = slices.Clone(l)
	slices.SortStableFunc(l, func(a, b *Format) int { return place(a) - place(b) })
	return l
}

// Names returns the formats' names.
func (l List) Names() (names []string) {
	for _, f := range l {
		names = append(names, string(f.Name))
	}
	return names
}

// Extensions returns each of the formats' extensions once.
func (l List) Extensions() (all []string) {
	for _, f := range l {
		for _, extension := range f.Extensions {
			if !slices.Contains(all, extension) {
				all = append(all, extension)
			}
		}
	}
	return all
}

// WriteSuite writes a suite in the named format.
func WriteSuite(w io.Writer, name export.Format, s *suite.Suite, extras export.Extras) error {
	f := That(WritesSuites).Named(name)
	if f == nil {
		return fmt.Errorf("a suite cannot be written as %q", name)
	}
	return f.WriteSuite(w, s, extras)
}
