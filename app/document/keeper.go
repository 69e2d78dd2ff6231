package document

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"eventour/app/internal/safefile"
	"eventour/app/project"
)

// keepDelay is the longest that an edit waits to be written to the draft.
const keepDelay = 500 * time.Millisecond

const (
	draftSuffix = ".draft"
	lockSuffix  = ".lock"
)

// A draft is unsaved work as it lies in a keeper's folder.
type draft struct {
	Title   string          `json:"title"`
	Path    string          `json:"path,omitempty"`
	Origin  string          `json:"origin,omitempty"`
	Joined  []string        `json:"joined,omitempty"`
	Sum     string          `json:"sum,omitempty"`
	Project json.RawMessage `json:"project"`

	project *project.Project
}

// A Keeper keeps a draft of one window's unsaved work. It holds a lock beside the draft, which the system releases
// when the process ends, so a draft that is not locked is one that was left behind.
type Keeper struct {
	path   string
	lock   *flock.Flock
	failed func(error)

	mu      sync.Mutex
	pending *draft
	// writing orders the writes, and guards failing.
	writing sync.Mutex
	failing bool
}

// NewKeeper returns a keeper of drafts in folder. Failed is called, from any goroutine, when writing starts to fail.
func NewKeeper(folder string, failed func(error)) *Keeper {
	path := filepath.Join(folder, rand.Text()+draftSuffix)
	return &Keeper{path: path, lock: flock.New(path + lockSuffix), failed: failed}
}

// Keep has the draft follow d shortly, in the background. The draft is removed if d is nil or has nothing unsaved.
func (k *Keeper) Keep(d *Document) {
	next := &draft{}
	if d != nil && d.Dirty() {
		next = &draft{Title: d.Title(), Path: d.path, Origin: d.origin, Joined: d.joined, Sum: d.sum, project: d.Project()}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.pending == nil {
		time.AfterFunc(keepDelay, func() { _ = k.flush() }) // reported through failed
	}
	k.pending = next
}

func (k *Keeper) flush() error {
	k.writing.Lock()
	defer k.writing.Unlock()
	k.mu.Lock()
	next := k.pending
	k.pending = nil
	k.mu.Unlock()
	if next == nil {
		return nil
	}
	err := k.write(next)
	if err != nil && !k.failing {
		k.failed(err)
	}
	k.failing = err != nil
	return err
}

func (k *Keeper) write(d *draft) (err error) {
	if d.project == nil {
		if !k.lock.Locked() {
			return nil
		}
		return removeIfThere(k.path)
	}
	if err := os.MkdirAll(filepath.Dir(k.path), 0o700); err != nil {
		return err
	}
	if err := k.lock.Lock(); err != nil {
		return err
	}
	if d.Project, err = project.Marshal(d.project); err != nil {
		return err
	}
	return safefile.Write(k.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(d) })
}

// Close writes what is pending and lets go of the draft, which the next window will offer to recover.
func (k *Keeper) Close() error {
	err := k.flush()
	if k.lock.Locked() {
		err = errors.Join(err, k.lock.Unlock(), removeIfThere(k.lock.Path()))
	}
	return err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// An Orphan is unsaved work whose window is gone.
type Orphan struct {
	Title string
	Time  time.Time
	path  string
}

// Orphans lists the drafts left behind in the keeper's folder, newest first.
func (k *Keeper) Orphans() []Orphan {
	folder := filepath.Dir(k.path)
	entries, _ := os.ReadDir(folder) // without a folder there are none
	var orphans []Orphan
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		info, err := entry.Info()
		if err != nil || filepath.Ext(path) != draftSuffix || path == k.path {
			continue
		}
		lock := flock.New(path + lockSuffix)
		if free, _ := lock.TryLock(); !free {
			continue
		}
		_ = lock.Unlock()
		o := Orphan{Title: entry.Name(), Time: info.ModTime(), path: path}
		if d, err := o.read(); err == nil {
			o.Title = d.Title
		}
		orphans = append(orphans, o)
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans
}

func (o Orphan) read() (d draft, err error) {
	data, err := os.ReadFile(o.path)
	if err == nil {
		err = json.Unmarshal(data, &d)
	}
	return d, err
}

// Discard deletes the work.
func (o Orphan) Discard() error {
	return errors.Join(removeIfThere(o.path), removeIfThere(o.path+lockSuffix))
}

// Recover returns the work as an unsaved document of the file it belonged to. The orphan goes only once the keeper
// has a draft of its own.
func (k *Keeper) Recover(ctx context.Context, o Orphan) (*Document, error) {
	found, err := o.read()
	if err == nil {
		found.project, err = project.Parse(found.Project)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.path, err)
	}
	d, err := New(ctx, found.project)
	if err != nil {
		return nil, err
	}
	d.path, d.origin, d.joined, d.sum, d.saved = found.Path, found.Origin, found.Joined, found.Sum, nil
	if k.Keep(d); k.flush() == nil {
		_ = o.Discard() // at worst it is offered once more
	}
	return d, nil
}
