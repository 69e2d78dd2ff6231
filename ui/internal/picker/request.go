// Package picker asks for a file to open or save. It stands in for Fyne's dialogs, which empty the chosen file before
// anything is written and take no typed path.
package picker

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Request says what to ask for.
type Request struct {
	Title string
	// Save asks for a file to write, and Name is then the name to offer, without an extension.
	Save bool
	Name string
	// Folder asks for a folder. With Save it is one to write into, which may exist, and the kinds have no extensions.
	Folder bool
	// Kinds are the sorts of file to choose among, the usual one first. Without any, every file is listed.
	Kinds []Kind
}

// A Kind is a sort of file.
type Kind struct {
	Label string
	// Extensions include their dot. The first is added to a name that is saved without one.
	Extensions []string
}

// extension returns the one of the kind's extensions that name ends in, or "".
func (k Kind) extension(name string) string {
	for _, e := range k.Extensions {
		if strings.HasSuffix(strings.ToLower(name), e) {
			return e
		}
	}
	return ""
}

func (k Kind) lists(name string) bool { return len(k.Extensions) == 0 || k.extension(name) != "" }

// complete settles the name and kind of a file to save: a typed extension chooses the kind, and a missing one is added.
func (r Request) complete(path string, kind int) (string, int) {
	if r.Kinds[kind].lists(path) {
		return path, kind
	}
	if other := slices.IndexFunc(r.Kinds, func(k Kind) bool { return k.extension(path) != "" }); other >= 0 {
		return path, other
	}
	return path + r.Kinds[kind].Extensions[0], kind
}

// resolve reads a typed or pasted path, which may be quoted, start at ~ or be relative to folder.
func resolve(folder, typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}

type item struct {
	name   string
	folder bool
}

// list returns the folders and then the files of a kind, each by name, without the hidden ones.
func list(folder string, kind Kind) ([]item, error) {
	entries, err := os.ReadDir(folder)
	var folders, files []item
	for _, e := range entries {
		switch name := e.Name(); {
		case strings.HasPrefix(name, "."):
		case e.IsDir() || e.Type()&os.ModeSymlink != 0 && isFolder(filepath.Join(folder, name)):
			folders = append(folders, item{name, true})
		case kind.lists(name):
			files = append(files, item{name, false})
		}
	}
	byName := func(a, b item) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
