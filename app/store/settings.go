package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"eventour/app/format/suitefile"
	"eventour/app/project"
)

// Settings is what one user has of one project, in that user's settings folder:
//
//	runs/KEY/TIME.json[.marks]  the run by hand, which can be resumed
//	unfiled/KEY.eventour/       the folder of a project that has no file
//	accepted/KEY/MODEL.json     a suite that version 1.0 accepted, with its project
//
// KEY and MODEL are hashes of the project's path and of the model's name.
type Settings struct{ root, key string }

// SettingsRoot returns the folder that the window's toolkit gives Eventour, or "" if the user has no home.
func SettingsRoot() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	if runtime.GOOS == "darwin" {
		config = filepath.Join(filepath.Dir(config), "Preferences")
	}
	return filepath.Join(config, "fyne", "org.eventour.Eventour")
}

// SettingsOf returns those under root of the project at an absolute path, or with a title if it has no file.
func SettingsOf(root, project string) Settings {
	return Settings{root, fmt.Sprintf("%.8x", sha256.Sum256([]byte(project)))}
}

// Key names the project among the user's settings.
func (s Settings) Key() string { return s.key }

func (s Settings) folder(kind string) string { return filepath.Join(s.root, kind, s.key) }

// Unfiled returns the folder for the runs of a project that has no file.
func (s Settings) Unfiled() Folder { return Folder(s.folder("unfiled") + folderSuffix) }

// AddAccepted adds the suites that version 1.0 left in the settings, where the folder has none at all. Their files stay.
func (s Settings) AddAccepted(all Suites) (Suites, error) {
	if len(all.files) > 0 || s.root == "" {
		return all, nil
	}
	folder := s.folder("accepted")
	names, failure := fs.Glob(os.DirFS(folder), "*.json")
	for _, name := range names {
		path := filepath.Join(folder, name)
		accepted, err := readAccepted(path)
		if err != nil {
			failure = errors.Join(failure, fmt.Errorf("%s: %w", path, err))
			continue
		}
		all = all.With(nil, accepted)
	}
	return all, failure
}

func readAccepted(path string) (*Suite, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var both struct{ Project, Suite json.RawMessage }
	if err := json.Unmarshal(text, &both); err != nil {
		return nil, err
	}
	p, err := project.Parse(both.Project)
	if err != nil {
		return nil, err
	}
	file, err := suitefile.ParseSuite(path, both.Suite)
	if err != nil {
		return nil, err
	}
	old := file.Suite
	s := &Suite{Model: old.Model, NextID: old.NextID, Seed: p.Options.SeedOrDefault(), Options: p.Options.Generate, MadeFor: p, Steps: old.Steps}
	for _, t := range old.Tests {
		s.Tests = append(s.Tests, Test{ID: t.ID, Steps: t.Steps})
	}
	if obsolete := file.Fields["obsolete"]; obsolete != nil {
		err = json.Unmarshal(obsolete, &s.Obsolete)
	}
	return s, err
}
