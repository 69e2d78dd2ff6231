package picker

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestTypedNames(t *testing.T) {
	r := Request{Kinds: []Kind{{"CSV", []string{".csv"}}, {"Workbook", []string{".xlsx"}}, {"Other CSV", []string{".csv"}}}}
	t.Setenv("HOME", "/home/me")
	for _, c := range []struct {
		typed string
		kind  int
		want  string
	}{
		{"tests", 0, "/here/tests.csv 0"}, {"v1.2", 1, "/here/v1.2.xlsx 1"}, {"tests.XLSX", 0, "/here/tests.XLSX 1"},
		{"tests.csv", 2, "/here/tests.csv 2"}, {` "/a b/c.csv" `, 1, "/a b/c.csv 0"}, {"~/x", 0, "/home/me/x.csv 0"}, {"../x", 0, "/x.csv 0"},
	} {
		path, kind := r.complete(resolve("/here", c.typed), c.kind)
		if got := fmt.Sprint(path, " ", kind); got != c.want {
			t.Errorf("%q gives %s, want %s", c.typed, got, c.want)
		}
	}
}

func TestFoldersComeFirst(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"B.CSV", "a.csv", "c.txt", ".hidden.csv"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(t.TempDir(), filepath.Join(folder, "z")); err != nil {
		t.Fatal(err)
	}
	if items, err := list(folder, Kind{Extensions: []string{".csv"}}); fmt.Sprint(items) != "[{z true} {a.csv false} {B.CSV false}]" {
		t.Errorf("got %v, %v", items, err)
	}
}
