package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"eventour/app/project"
)

// Suites are the kept suites of a project, as they were last read or written. The zero value has none.
// They are never changed in place.
type Suites struct{ files []keptFile }

// A keptFile has a suite, or else the reason why it cannot be read. Its name is empty while it is not in the folder.
type keptFile struct {
	name string
	sum  [sha256.Size]byte
	// suite differs from written, which is what the file holds, once [Suites.With] has replaced it.
	suite, written *Suite
	err            error
}

// holds reports whether the file has the content of text, however it has been formatted since.
func (file keptFile) holds(text []byte) bool {
	if file.written == nil || file.sum == sumOf(text) {
		return file.written != nil
	}
	own, err := file.written.Marshal()
	return err == nil && bytes.Equal(own, text)
}

// ErrChanged means that a suite's file is no longer as it was read, so that writing it would lose someone's work.
var ErrChanged = errors.New("something else has changed it since it was read")

// Suites reads the folder's suites. A damaged one is an error only of [Suites.Of].
func (f Folder) Suites() (Suites, error) {
	names, err := f.names(suitesFolder)
	var all Suites
	for _, name := range names {
		file, path := keptFile{name: name}, f.path(suitesFolder, name)
		text, err := readText(path)
		if file.sum = sumOf(text); err == nil {
			file.suite, err = parseSuite(text)
		}
		if file.written = file.suite; err != nil {
			file.suite, file.written, file.err = nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		all.files = append(all.files, file)
	}
	return all, err
}

// sumOf is blind to line ends, which git may change on checkout.
func sumOf(text []byte) [sha256.Size]byte {
	return sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
}

// Of returns the suite of a model of p, or nil. Failing one of that name, it takes the one whose model has been renamed
// to it. It fails if a file that may be the model's cannot be read.
func (all Suites) Of(p *project.Project, model string) (*Suite, error) {
	var orphans []*Suite
	var damage error
	for _, file := range all.files {
		switch s := file.suite; {
		case s != nil && s.Model == model:
			return s, nil
		case s != nil && !p.Has(s.Model) && isRenamed(s, p, model):
			orphans = append(orphans, s)
		case s == nil && !belongsToAnother(file.name, p, model):
			damage = file.err
		}
	}
	if damage != nil || len(orphans) != 1 {
		return nil, damage
	}
	return orphans[0], nil
}

// isRenamed reports whether a model of p has more than half of the events or functions that a suite was made for.
func isRenamed(s *Suite, p *project.Project, model string) bool {
	parts := func(p *project.Project, name string) map[string]bool {
		found := map[string]bool{}
		if g := p.Graph(name); g != nil {
			for _, e := range g.Events {
				found["event "+e.ID] = true
			}
		} else if m := p.Machine(name); m != nil {
			for _, f := range m.Functions {
				found["function "+f.Name] = true
			}
		}
		return found
	}
	before, now, shared := parts(s.MadeFor, s.Model), parts(p, model), 0
	for part := range before {
		if now[part] {
			shared++
		}
	}
	return 2*shared > len(before)
}

func belongsToAnother(name string, p *project.Project, model string) bool {
	other := func(candidate string) bool { return candidate != model && fileStem(candidate)+".json" == name }
	for _, g := range p.Graphs {
		if other(g.Name) {
			return true
		}
	}
	for _, m := range p.Machines {
		if other(m.Name) {
			return true
		}
	}
	return false
}

// fileStem makes a name safe as a file's on every system.
func fileStem(name string) string {
	const longest = 60
	runes := []rune(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name))
	stem := strings.Trim(string(runes[:min(len(runes), longest)]), ". ")
	if device := strings.TrimRight(strings.ToUpper(stem), "0123456789"); stem == "" || slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM", "LPT"}, device) {
		return "_" + stem
	}
	return stem
}

// With returns the suites with s in place of old, which may be nil. It writes nothing.
func (all Suites) With(old, s *Suite) Suites {
	files := slices.Clone(all.files)
	if i := all.index(old); i >= 0 {
		files[i].suite = s
		return Suites{files}
	}
	return Suites{append(files, keptFile{suite: s})}
}

func (all Suites) index(s *Suite) int {
	return slices.IndexFunc(all.files, func(file keptFile) bool { return s != nil && file.suite == s })
}

// Unwritten returns the suites that are in no file yet.
func (all Suites) Unwritten() (suites []*Suite) {
	for _, file := range all.files {
		if file.name == "" {
			suites = append(suites, file.suite)
		}
	}
	return suites
}

// Holds reports whether the file of old, one of the suites, has just what writing s would put in it.
func (all Suites) Holds(old, s *Suite) (bool, error) {
	text, err := s.Marshal()
	i := all.index(old)
	return i >= 0 && all.files[i].holds(text), err
}

// Write writes s, one of the suites, and returns them as they then are. It fails with [ErrChanged] rather than replace
// what it has not read.
func (f Folder) Write(all Suites, s *Suite) (Suites, error) {
	text, err := s.Marshal()
	if err != nil {
		return all, err
	}
	i := all.index(s)
	old, file := all.files[i], keptFile{name: all.nameFor(i), sum: sumOf(text), suite: s, written: s}
	path := f.path(suitesFolder, file.name)
	if file.name != old.name && exists(path) && !strings.EqualFold(file.name, old.name) {
		return all, fmt.Errorf("%s: %w", path, ErrChanged)
	}
	if old.name != "" {
		oldPath := f.path(suitesFolder, old.name)
		onDisk, err := readText(oldPath)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || sumOf(onDisk) != old.sum:
			return all, fmt.Errorf("%s: %w", oldPath, ErrChanged)
		case file.name == old.name && old.holds(text):
			return all, nil
		case file.name != old.name:
			// Renamed first, so that a kill leaves one file.
			if err := os.Rename(oldPath, path); err != nil {
				return all, err
			}
		}
	}
	if err := writeText(path, text); err != nil {
		return all, err
	}
	files := slices.Clone(all.files)
	files[i] = file
	return Suites{files}, nil
}

// nameFor returns a name for file i that no other has, even where letter case does not count.
func (all Suites) nameFor(i int) string {
	stem := fileStem(all.files[i].suite.Model)
	for n, name := 2, stem+".json"; ; n, name = n+1, fmt.Sprintf("%s-%d.json", stem, n) {
		if at := slices.IndexFunc(all.files, func(file keptFile) bool { return strings.EqualFold(file.name, name) }); at < 0 || at == i {
			return name
		}
	}
}
