package main

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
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

// appLayers lists the packages of app from the bottom up, with "." for the pipeline. A package that is not named is a
// job. None imports one of a higher layer.
var appLayers = [][]string{
	{"internal", "task", "project"},
	{"model", "format", "store", "compare", "diagram", "edit", "typed"},
	{"keep", "history"},
	{"."},
	nil,
	{"cli"},
}

// appLayer returns the layer of a folder within app.
func appLayer(folder string) int {
	name, _, _ := strings.Cut(strings.TrimPrefix(folder+"/", "app/"), "/")
	if i := slices.IndexFunc(appLayers, func(layer []string) bool { return slices.Contains(layer, cmp.Or(name, ".")) }); i >= 0 {
		return i
	}
	return len(appLayers) - 2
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
	case top == "app" && own == "app" && isOwn && !forTests && appLayer(strings.TrimPrefix(imported, "eventour/")) > appLayer(path.Dir(file)):
		return "within app, imports point from cli to the jobs, the pipeline, the models and formats, and the project"
	case strings.HasPrefix(imported, "fyne.io/") && top != "ui":
		return "only ui uses Fyne"
	case library && !forTests && slices.Contains([]string{"os", "os/exec", "io/fs", "io/ioutil", "path/filepath", "net", "net/http"}, imported):
		return "the libraries touch no files"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	for _, bad := range [][2]string{{"esg/a.go", "eventour/app"}, {"prioritize/a.go", "eventour/esg/tour"}, {"app/a.go", "fyne.io/fyne/v2"}, {"esg/a.go", "os"}, {"util/a.go", "fmt"}, {"app/model/graph/a.go", "eventour/app/run"}, {"app/a.go", "eventour/app/report"}, {"app/store/a.go", "eventour/app"}, {"app/a.go", "eventour/assets/shareddata"}} {
		if importFault(bad[0], bad[1]) == "" {
			t.Errorf("%s is let import %s", bad[0], bad[1])
		}
	}
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if fault := importFault(filepath.ToSlash(name), imported); fault != "" {
				t.Errorf("%s imports %s, but %s", name, imported, fault)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
