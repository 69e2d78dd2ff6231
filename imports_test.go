package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport says which other top-level folders each one may use.
var mayImport = map[string][]string{
	"ui":         {"app", "esg", "xmachine", "prioritize", "assets"},
	"app":        {"esg", "xmachine", "prioritize", "assets"},
	"xmachine":   {"esg", "prioritize"},
	"esg":        {"xmachine", "prioritize"},
	"prioritize": nil,
	"assets":     nil,
}

// importFault says what is wrong with an import, if anything.
func importFault(file, imported string) string {
	top, _, nested := strings.Cut(file, "/")
	allowed, known := mayImport[top]
	own, isOwn := strings.CutPrefix(imported, "eventour/")
	own, _, _ = strings.Cut(own, "/")
	library := top == "esg" || top == "xmachine" || top == "prioritize"
	forTests := strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "prioritize/internal/reference/")
	switch {
	case imported == "eventour/assets/shareddata":
		if !forTests && !strings.HasPrefix(file, "app/internal/testfiles/") {
			return "only tests read the outside data"
		}
	case nested && !known:
		return "Go code gets no further top-level folder"
	case nested && isOwn && own != top && !slices.Contains(allowed, own):
		return "imports point from ui to app to the libraries"
	case strings.HasPrefix(imported, "fyne.io/") && top != "ui":
		return "only ui uses Fyne"
	case library && !forTests && slices.Contains([]string{"os", "os/exec", "io/fs", "io/ioutil", "path/filepath", "net", "net/http"}, imported):
		return "the libraries touch no files"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	for _, bad := range [][2]string{{"esg/a.go", "eventour/app"}, {"prioritize/a.go", "eventour/esg/tour"}, {"app/a.go", "fyne.io/fyne/v2"}, {"esg/a.go", "os"}, {"util/a.go", "fmt"}, {"app/a.go", "eventour/assets/shareddata"}} {
		if importFault(bad[0], bad[1]) == "" {
			t.Errorf("%s is let import %s", bad[0], bad[1])
		}
	}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if fault := importFault(filepath.ToSlash(path), imported); fault != "" {
				t.Errorf("%s imports %s, but %s", path, imported, fault)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
