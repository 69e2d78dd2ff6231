// Package shareddata gives the tests of every package the outside data in ../shared/data, beside the checkout.
// Those files are not ours to distribute, so a test skips when they are absent.
package shareddata

import (
	"os"
	"path/filepath"
	"testing"
)

// root is the checkout: the nearest folder with a go.mod, from the package's folder in which a test starts.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Path returns the path of a file or folder of the data, or skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root, "../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the outside data is absent: %v", err)
	}
	return path
}
