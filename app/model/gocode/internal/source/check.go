package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// check gives every package its types, each as soon as its imports have theirs.
func (p *Program) check(ctx context.Context, depth Depth) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, pkg := range p.All {
		group.Go(func() error {
			defer close(pkg.checked)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return p.checkPackage(pkg, pkg.own() || depth == Dependencies && !pkg.Standard)
		})
	}
	return group.Wait()
}

func (p *Program) checkPackage(pkg *Package, bodies bool) error {
	if pkg.ImportPath == "unsafe" {
		pkg.Types = types.Unsafe
		return nil
	}
	if pkg.Name == "" {
		return nil
	}
	var files []*File
	var syntax []*ast.File
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		file, err := p.parse(pkg, filepath.Join(pkg.Dir, name), bodies)
		if err != nil {
			return err
		}
		files, syntax = append(files, file), append(syntax, file.File)
	}
	config := types.Config{Importer: importer{pkg}, FakeImportC: true, IgnoreFuncBodies: !bodies,
		Error: func(err error) { pkg.typing = append(pkg.typing, err.Error()) }}
	if bodies {
		pkg.Files, pkg.Info = files, &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		}
	}
	pkg.Types, _ = config.Check(pkg.path(), p.Fset, syntax, pkg.Info) // config.Error has had them all
	pkg.unsure = pkg.unsure || len(pkg.CgoFiles) > 0 || !pkg.own() && len(pkg.syntax)+len(pkg.typing) > 0
	// The standard library checks out, but for its cgo, which its exported types do not depend on.
	pkg.unsure = pkg.unsure && (!pkg.Standard || len(pkg.syntax) > 0)
	return nil
}

func (p *Program) parse(pkg *Package, path string, comments bool) (*File, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxFileSize || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s is not a plain file of at most %d MB", path, maxFileSize>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	mode := parser.SkipObjectResolution
	if comments {
		mode |= parser.ParseComments
	}
	file, err := parser.ParseFile(p.Fset, path, text, mode)
	list, _ := errors.AsType[scanner.ErrorList](err)
	for _, problem := range list {
		pkg.syntax = append(pkg.syntax, fmt.Sprintf("%s: syntax error: %s", problem.Pos, problem.Msg))
	}
	return &File{file, path, text}, nil
}

// An importer gives a package the types of its imports.
type importer struct{ into *Package }

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.into.imports[cmp.Or(i.into.ImportMap[path], path)]; pkg != nil {
		if <-pkg.checked; pkg.Types != nil {
			i.into.unsure = i.into.unsure || pkg.unsure
			return pkg.Types, nil
		}
	}
	i.into.unsure = true
	return nil, errors.New("it is not on this computer")
}
