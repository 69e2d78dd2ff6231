package document

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"time"

	"eventour/app/internal/textfile"
)

// A stamp tells whether a file has changed. It is zero where there is no regular file to read.
type stamp struct {
	size     int64
	modified time.Time
	sum      string
}

func stampOf(path string) stamp { return stamp{}.renewed(path) }

// renewed returns the file's stamp, without reading it if its size and time are still those of s.
func (s stamp) renewed(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return stamp{}
	}
	if info.Size() == s.size && info.ModTime().Equal(s.modified) {
		return s
	}
	data, err := textfile.Read(path)
	if err != nil {
		return stamp{}
	}
	sum := sha256.Sum256(data)
	return stamp{info.Size(), info.ModTime(), hex.EncodeToString(sum[:])}
}

// ChangedOnDisk reports whether something else has put other bytes in the document's file since it was opened or
// saved. A file that is gone has not changed, since saving then overwrites nothing.
func (d *Document) ChangedOnDisk() bool {
	if d.path == "" {
		return false
	}
	d.seen = d.seen.renewed(d.path)
	return d.seen.sum != "" && d.seen.sum != d.sum
}

// NewlyChangedOnDisk is [Document.ChangedOnDisk], but true only once for each change.
func (d *Document) NewlyChangedOnDisk() bool {
	if !d.ChangedOnDisk() || d.seen.sum == d.reported {
		return false
	}
	d.reported = d.seen.sum
	return true
}

// KeepOverDisk makes the document unsaved work, after its file has changed and the tester has chosen not to reload it.
func (d *Document) KeepOverDisk() { d.overwritten = true }

// Deleted reports whether the file that the document was read from or saved to is gone.
func (d *Document) Deleted() bool {
	if d.Source() == "" {
		return false
	}
	_, err := os.Stat(d.Source())
	return errors.Is(err, fs.ErrNotExist)
}
