// Package store keeps what belongs to a project but is not in its file: its accepted suites, its last run, and its run
// by hand. They are in a folder of the user's settings:
//
//	accepted/KEY/MODEL.json     a suite, with the project that it was accepted for
//	results/KEY/last.json       the last run, as a suite with its results
//	runs/KEY/TIME.json[.marks]  a run by hand
//
// KEY and MODEL are hashes of the project's path and of the model's name.
package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"eventour/app/internal/safefile"
)

// A Store holds the files of one project. Stores of the same project are equal.
type Store struct{ root, key string }

// Of returns the store, under root, of the project at a path, or with a title if it has no file. It touches no file.
func Of(root, project string) Store { return Store{root, hashed(project)} }

// Key names the project among the user's settings.
func (s Store) Key() string { return s.key }

func (s Store) folder(kind string) string { return filepath.Join(s.root, kind, s.key) }

func hashed(name string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(name))) }

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return safefile.Write(path, write)
}

// eachFile calls f with the name and contents of each JSON file in a folder, which need not exist.
func eachFile(folder string, f func(name string, data []byte) error) error {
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

func (s Store) copyTo(other Store, kind string) error {
	return eachFile(s.folder(kind), func(name string, data []byte) error {
		return writeFile(filepath.Join(other.folder(kind), name), func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	})
}
