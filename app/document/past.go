package document

import (
	"cmp"
	"context"
	"errors"
	"os"

	"eventour/app"
	"eventour/app/store"
)

// kept is what the document has of its folder.
type kept struct {
	past app.Past
	// stamp is the folder's when it was last read or written.
	stamp string
	// unfiled is set while the folder is among the user's settings. Suites then stay in memory, until the project is saved.
	unfiled bool
	// testsEdited is set while a tester's changes to such a suite are in no file.
	testsEdited bool
}

// Settings returns what the user's own settings hold of the document. Saving it to another file gives it others.
func (d *Document) Settings() store.Settings {
	return store.SettingsOf(store.SettingsRoot(), cmp.Or(d.Source(), d.Title()))
}

// Past returns the kept suites and the runs, which are empty until [Document.ReadPast].
func (d *Document) Past() app.Past { return d.past }

// ReadPast returns the work of reading the document's folder, which may run on any goroutine. The function that the
// work returns then gives the document what was read, unless something has been kept meanwhile.
func (d *Document) ReadPast() func(context.Context) (take func(), err error) {
	settings, before := d.Settings(), d.kept
	folder, unfiled := settings.Unfiled(), true
	if beside := store.Beside(d.Source()); d.path != "" || d.Source() != "" && (d.Suite != nil || beside.Exists()) {
		folder, unfiled = beside, false
	}
	return func(ctx context.Context) (func(), error) {
		stamp := folder.Stamp()
		past, unread := app.ReadPast(folder, settings)
		if unfiled && before.past.Folder != "" {
			past.Suites = before.past.Suites
		}
		past, err := past.ReadHistory(ctx)
		if err != nil {
			return nil, err
		}
		return func() {
			if d.stamp == before.stamp && d.past.Folder == before.past.Folder {
				d.past, d.stamp, d.unfiled = past, stamp, unfiled
			}
		}, errors.Join(unread, past.History.Damage)
	}
}

// PastChangedOnDisk reports whether something else, such as a pull, has changed the folder since it was read.
func (d *Document) PastChangedOnDisk() bool {
	return d.past.Folder != "" && d.past.Folder.Stamp() != d.stamp
}

// ModelSaved reports whether the models are as their file has them.
func (d *Document) ModelSaved() bool { return d.saved != nil && d.Revision() == d.savedRevision }

// writing does something to the folder without taking it for another's change, unless there is one too.
func (d *Document) writing(write func() error) error {
	current := !d.PastChangedOnDisk()
	err := write()
	if current {
		d.stamp = d.past.Folder.Stamp()
	}
	return err
}

// Keep makes s the kept suite in place of old, which may be nil. Edited says that it holds a tester's own work.
func (d *Document) Keep(old, s *store.Suite, edited bool) error {
	if d.unfiled {
		d.past.Suites, d.testsEdited = d.past.Suites.With(old, s), d.testsEdited || edited
		return nil
	}
	return d.writing(func() (err error) {
		d.past, err = d.past.Keep(old, s)
		return err
	})
}

// KeepUnwritten writes the suites that only memory or the user's settings hold, once there is a folder for them.
func (d *Document) KeepUnwritten() error {
	if d.unfiled {
		return nil
	}
	for _, s := range d.past.Suites.Unwritten() {
		if err := d.Keep(s, s, false); err != nil {
			return err
		}
	}
	d.testsEdited = false
	return nil
}

// Record adds a run that has been written to a folder, or is written now if that is not the document's.
func (d *Document) Record(run *store.Run, writtenTo store.Folder) (warnings []string, err error) {
	d.past.History = d.past.History.With(run)
	if writtenTo == d.past.Folder {
		return nil, nil
	}
	err = d.writing(func() (err error) {
		warnings, err = d.past.Folder.WriteRun(run)
		return err
	})
	return warnings, err
}

// RemoveRun deletes a run from the history.
func (d *Document) RemoveRun(name string) error {
	d.past.History = d.past.History.Without(name)
	return d.writing(func() error { return d.past.Folder.RemoveRun(name) })
}

// TakePastAlong copies the folder to the side of the file that the project has just been saved as. A folder that is
// there already belongs to a project that was replaced; it is renamed, and its new name returned.
func (d *Document) TakePastAlong() (aside string, err error) {
	from, to := d.past.Folder, store.Beside(d.path)
	if from != "" && from != to && !sameFile(string(from), string(to)) {
		if aside, err = to.SetAside(); err != nil {
			return "", err
		}
		if err := from.CopyTo(to); err != nil {
			return aside, err
		}
		if d.unfiled {
			_ = os.RemoveAll(string(from)) // at worst the runs are in two places
		}
		// The history's runs still read their details from the old folder, so it counts as changed.
		d.past.Folder, d.stamp, d.unfiled = to, "moved", false
	}
	return aside, d.KeepUnwritten()
}
