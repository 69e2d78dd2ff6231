package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/format/graphwalker"
	"eventour/app/internal/textfile"
)

// Joinable reports whether a file is a GraphWalker model, which [OpenTogether] takes. It reads no pipe.
func Joinable(path string) bool {
	if isGraphML(path) {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".json") {
		return false
	}
	_, err := graphWalkerFile(path)
	return err == nil
}

func isGraphML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".graphml") }

// OpenTogether is [Open] for one file. Several must be GraphWalker's, and become one project, in which shared states
// join their models. A file that is named twice is read once.
func OpenTogether(paths []string, as Kind) (*Opened, error) {
	if len(paths) == 1 {
		return Open(paths[0], as)
	}
	if as != KindAuto && as != KindMachine {
		return nil, errors.New("GraphWalker's files hold only machines; leave out --as")
	}
	var files []graphwalker.File
	var seen []fs.FileInfo
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
		if slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		file, err := graphWalkerFile(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		files, seen = append(files, file), append(seen, info)
	}
	p, warnings, err := graphwalker.ReadFiles(files)
	if err != nil {
		return nil, err
	}
	return &Opened{Project: p, Warnings: warnings, Imported: true}, nil
}

func graphWalkerFile(path string) (f graphwalker.File, err error) {
	name := cmp.Or(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "Model")
	f = graphwalker.File{Path: path, Name: name, GraphML: isGraphML(path)}
	if f.Data, err = textfile.Read(path); err != nil || f.GraphML {
		return f, err
	}
	if f.Data, err = textfile.Decode(f.Data); err == nil && !graphwalker.IsJSON(f.Data) {
		err = errors.New("this is not a GraphWalker model, and only those open together; open it on its own")
	}
	return f, err
}
