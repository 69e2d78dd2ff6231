// Package shareddata gives the tests of every package the outside data in ../shared/data, beside the checkout.
// Those files are not ours to distribute, so a test skips when they are absent.
package shareddata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a file or folder of the data, or skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "../../../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the outside data is absent: %v", err)
	}
	return path
}
