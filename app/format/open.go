package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/format/export"
	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/internal/textfile"
	"eventour/app/internal/words"
	"eventour/app/project"
)

// Limits on what is opened as one.
const (
	maxFiles   = 1000
	maxEntries = 100_000
)

// Opened is what some files held: a project or else a suite.
type Opened struct {
	Project *project.Project
	Suite   *suitefile.File
	// Warnings say what an import left out or had to choose.
	Warnings []string
	// Imported is true for any format but Eventour's project, which alone may be overwritten by saving.
	Imported bool
	// Joins is true if further files of the format could open together with these.
	Joins bool
	// Paths are the files that were read.
	Paths []string
}

// Open reads a project, another tool's model or a suite, which it knows by content and then by extension. Several files,
// or the files in a folder, open as one where their format allows it. An unfinished model opens; its checks say what it
// lacks. as is "" or one of [Readings]. Errors start with a path.
func Open(as string, paths ...string) (*Opened, error) {
	return open(ReadsModels|ReadsSuites, as, paths)
}

// OpenModel is [Open] for files that must hold a model.
func OpenModel(as string, paths ...string) (*Opened, error) { return open(ReadsModels, as, paths) }

// OpenSuite is [Open] for files that must hold a suite.
func OpenSuite(as string, paths ...string) (*Opened, error) { return open(ReadsSuites, as, paths) }

// Readings lists what a user may say that a file is: a graph or a machine, where a drawing could be either, or a format.
func Readings() []string { return append([]string{"graph", "machine"}, readable().Names()...) }

func readable() List { return That(ReadsModels | ReadsSuites) }

func isKind(as string) bool { return as == "graph" || as == "machine" }

func open(wanted Use, as string, paths []string) (*Opened, error) {
	if as = strings.ToLower(as); as != "" && !slices.Contains(Readings(), as) {
		return nil, fmt.Errorf("a file cannot be read as %q; --as takes %s", as, strings.Join(Readings(), ", "))
	}
	files, format, err := gather(as, paths)
	if err != nil {
		return nil, err
	}
	return read(wanted, as, paths, files, format)
}

// Paste reads a drawing that was copied as text, such as Mermaid's or draw.io's. It returns nil for any other text.
func Paste(text string) (*Opened, error) {
	f := source.New("Pasted diagram", []byte(text), "")
	format := That(ReadsDrawings).find(func(format *Format) bool { return format.match(f) })
	if format == nil {
		return nil, nil
	}
	return read(ReadsModels, "", nil, []*source.File{f}, format)
}

func read(wanted Use, as string, paths []string, files []*source.File, format *Format) (_ *Opened, err error) {
	first := files[0]
	if !format.Does(wanted) {
		return nil, first.Wrap(notWanted(first, format))
	}
	opened := &Opened{Imported: format.Name != Project, Joins: format.joins}
	for _, f := range files {
		opened.Paths = append(opened.Paths, f.Path)
	}
	if format.readModel == nil || wanted == ReadsSuites {
		if opened.Suite, err = format.readSuite(files); err != nil {
			return nil, err
		}
		opened.Warnings = opened.Suite.Warnings
		return opened, nil
	}
	if opened.Project, opened.Warnings, err = format.readModel(files); err != nil {
		return nil, err
	}
	if p := opened.Project; as == "graph" && len(p.Graphs) == 0 || as == "machine" && len(p.Machines) == 0 {
		return nil, first.Wrap(fmt.Errorf("the file holds no %s, and its format cannot be read as either kind; leave out --as", as))
	}
	if len(paths) == 1 && isFolder(paths[0]) {
		folder, _ := filepath.Abs(paths[0])
		opened.Project.Name = filepath.Base(folder)
	}
	return opened, nil
}

func notWanted(f *source.File, format *Format) error {
	if format.Does(ReadsModels) {
		return errors.New("this is a model, and a suite is wanted here; generate its suite first")
	}
	models := "models are " + words.And(That(ReadsModels).Extensions()) + " files"
	if kind := cmp.Or(sniff.Binary(f.Data), sniff.Text(f.Extension(), f.Head)); kind != "" {
		return fmt.Errorf("this is not a model, but seems to be %s; %s", kind, models)
	}
	return errors.New("this is not a model; " + models)
}

// identify returns the format that the user names, or else the one that the content and then the extension tell.
func identify(f *source.File) *Format {
	all := readable()
	matches := func(format *Format) bool { return format.match != nil && format.match(f) }
	byName := func(format *Format) bool { return format.hasExtension(f.Path) }
	if named := all.Named(export.Format(f.As)); named != nil {
		return named
	}
	if found := all.find(func(format *Format) bool { return byName(format) && matches(format) }); found != nil {
		return found
	}
	if found := all.find(func(format *Format) bool { return !byName(format) && matches(format) }); found != nil {
		return found
	}
	// An extension that several formats have tells nothing.
	sharing := slices.DeleteFunc(slices.Clone(table), func(format *Format) bool { return !byName(format) })
	if found := all.find(byName); found != nil && (len(sharing) == 1 || found.match == nil) {
		return found
	}
	return lines
}

// gather reads the files, and those in the folders, and checks that they open together.
func gather(as string, paths []string) (files []*source.File, format *Format, err error) {
	size := 0
	var seen []os.FileInfo
	for _, path := range paths {
		inFolder, candidates, before := isFolder(path), []string{path}, len(files)
		if inFolder {
			if candidates, err = candidatesIn(path); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		for _, candidate := range candidates {
			info, _ := os.Stat(candidate)
			if slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				before = -1
				continue
			}
			f, err := load(candidate, as)
			if err != nil {
				return nil, nil, err
			}
			if size, seen = size+len(f.Data), append(seen, info); size > textfile.MaxSize || len(seen) > maxFiles {
				return nil, nil, fmt.Errorf("%s: the limit on what opens together is %s files and %d MB", path, words.Number(maxFiles), textfile.MaxSize>>20)
			}
			switch own := identify(f); {
			case inFolder && !own.joins:
			case format != nil && (own != format || !own.joins):
				return nil, nil, fmt.Errorf("%s does not open together with %s; only %s files do", f.Path, files[0].Path, joiningLabels())
			default:
				files, format = append(files, f), own
			}
		}
		if len(files) == before {
			return nil, nil, fmt.Errorf("%s: this is a folder without %s files; name a file in it", path, joiningLabels())
		}
	}
	if files == nil {
		return nil, nil, errors.New("no file is named")
	}
	return files, format, nil
}

// Joinable reports whether a file is of a format whose files open together. It reads no pipe.
func Joinable(path string) bool {
	if Joining().ForPath(path) == nil {
		return false
	}
	// A missing file goes by its name, so that the error says that it is missing.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return readable().ForPath(path).joins
	}
	f, err := load(path, "")
	return err == nil && identify(f).joins
}

// Joining returns the formats whose files open together.
func Joining() List { return slices.DeleteFunc(readable(), func(f *Format) bool { return !f.joins }) }

func joiningLabels() string {
	var labels []string
	for _, f := range Joining() {
		labels = append(labels, f.Label)
	}
	return strings.Join(labels, " or ")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// candidatesIn lists by name the files in a folder whose extension is that of a format that joins, and for features
// also those below it.
func candidatesIn(folder string) (paths []string, err error) {
	dir, err := os.Open(folder)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = dir.Close() }()
	// An empty folder gives io.EOF, and is refused as one without such files.
	names, _ := dir.Readdirnames(maxEntries + 1)
	if len(names) > maxEntries {
		return nil, fmt.Errorf("the folder has more than %s entries; name the files in it", words.Number(maxEntries))
	}
	formats := Joining()
	for _, name := range slices.Sorted(slices.Values(names)) {
		if path := filepath.Join(folder, name); !strings.HasPrefix(name, ".") && formats.ForPath(name) != nil {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
				paths = append(paths, path)
			}
		}
	}
	if slices.ContainsFunc(paths, func(path string) bool { return !isFeature(path) }) && !slices.ContainsFunc(paths, isFeature) {
		return paths, nil
	}
	below, err := featuresBelow(folder)
	return append(paths, below...), err
}

func isFeature(path string) bool { return table.Named(export.Gherkin).hasExtension(path) }

// featuresBelow lists the Gherkin features in a folder's subfolders, where Cucumber looks for them too.
func featuresBelow(folder string) (paths []string, err error) {
	entries := 0
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			return err
		case entries > maxEntries:
			return fmt.Errorf("the folder has more than %s entries in and below it; name the files in it", words.Number(maxEntries))
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != entry.Name() && isFeature(name):
			paths = append(paths, filepath.Join(folder, name))
		}
		return nil
	})
	return paths, err
}

// load reads a file once, since it may be a pipe. What may be a suite is screened for its size first.
func load(path, as string) (*source.File, error) {
	if f := source.Peek(path, as); f != nil && identify(f).streams {
		return f, nil
	}
	read, named := suitefile.Load, That(ReadsModels).ForPath(path)
	if named != nil {
		read = textfile.Read
	}
	if info, err := os.Stat(path); err == nil && info.Size() > drawing.MaxSize && named != nil && named.Does(ReadsDrawings) {
		return nil, fmt.Errorf("%s: %w", path, drawing.ErrTooLarge)
	}
	data, err := read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return source.New(path, data, as), nil
}
