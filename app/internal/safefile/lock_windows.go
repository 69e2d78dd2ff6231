package safefile

import (
	"io/fs"
	"os"
	"time"
)

// lock has nothing to do, since Windows does not delete an open file.
func lock(*os.File) (unlock func()) { return func() {} }

// isAbandoned spares a file that has just been closed, and is about to be moved.
func isAbandoned(_ string, info fs.FileInfo) bool { return time.Since(info.ModTime()) > time.Minute }
