package augment

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"eventour/app/model/gocode/internal/source"
)

// header starts a file of ours. Its first line is how such a file is known again.
const header = `// These tests were written by eventour augment.
//
// They record what the code did when they were written, which need not be what
// it should do. Review each wanted value before you rely on it.

`

// A testFile is the file that the tests go into.
type testFile struct {
	pkg *source.Package
	// path is its place in the package while it is checked, and earlier what it holds already.
	path    string
	earlier []byte
	// names holds the tests' names so far.
	names map[string]bool
}

// openTestFile refuses to replace a file that someone else wrote.
func openTestFile(output string, pkg *source.Package) (*testFile, error) {
	f := &testFile{pkg: pkg, path: filepath.Join(pkg.Dir, "eventour_recorded_test.go"), names: map[string]bool{}}
	for _, t := range pkg.Tests() {
		f.names[t.Name] = true
	}
	if output == "" {
		return f, nil
	}
	if !strings.HasSuffix(output, "_test.go") {
		return nil, fmt.Errorf("%s: go test reads only files whose names end in _test.go", output)
	}
	text, err := os.ReadFile(output)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return f, nil
	} else if err != nil {
		return nil, err
	}
	if first, _, _ := strings.Cut(header, "\n"); !bytes.Contains(text, []byte(first)) {
		return nil, fmt.Errorf("%s holds tests that were not written by augment, and is left as it is; choose another name", output)
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), output, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if syntax.Name.Name != pkg.Name {
		return nil, fmt.Errorf("%s holds tests of the package %s, not of %s; choose another name", output, syntax.Name.Name, pkg.Name)
	}
	f.earlier = text
	there, errThere := os.Stat(filepath.Dir(output))
	if here, err := os.Stat(pkg.Dir); err == nil && errThere == nil && os.SameFile(here, there) {
		f.path = filepath.Join(pkg.Dir, filepath.Base(output))
	}
	return f, nil
}

func (f *testFile) newName(function string) string {
	name := "Test" + exported(strings.ReplaceAll(function, ".", "_")) + "Recorded"
	unique := name
	for n := 2; f.names[unique] || f.pkg.Types.Scope().Lookup(unique) != nil || bytes.Contains(f.earlier, []byte("func "+unique+"(")); n++ {
		unique = name + strconv.Itoa(n)
	}
	f.names[unique] = true
	return unique
}

// write returns the earlier tests and the entries' tables as one formatted file.
func (f *testFile) write(entries []*entry) ([]byte, error) {
	imports, tables := map[string]bool{"testing": true}, ""
	for _, e := range entries {
		tables += e.table.source
		maps.Copy(imports, e.table.imports)
	}
	if f.earlier == nil {
		return format.Source([]byte(header + "package " + f.pkg.Name + "\n" + f.importBlock(imports) + tables))
	}
	text := string(f.earlier) + tables
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, f.path, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		astutil.AddImport(fset, syntax, path)
	}
	var out bytes.Buffer
	if err := format.Node(&out, fset, syntax); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}

// importBlock has the standard library in a group of its own, as goimports does.
func (f *testFile) importBlock(imports map[string]bool) string {
	if len(imports) == 1 {
		return "import \"testing\"\n"
	}
	var standard, others string
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") || first == f.pkg.Module.Path {
			others += strconv.Quote(path) + "\n"
		} else {
			standard += strconv.Quote(path) + "\n"
		}
	}
	return "import (\n" + standard + "\n" + others + ")\n"
}
