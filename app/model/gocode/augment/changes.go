package augment

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"eventour/app/model/gocode/internal/source"
)

// A digest is what a version of a package declares, without its layout and comments.
type digest struct {
	// funcs holds the tokens of each function, by name, and bodies all of those, since init has many.
	funcs  map[string]string
	bodies map[string]bool
	// values holds each constant's value, and the tokens of each variable's declaration.
	values map[string]string
}

// digestOf takes nil for a package that did not exist.
func digestOf(program *source.Program) digest {
	d := digest{map[string]string{}, map[string]bool{}, map[string]string{}}
	if program == nil {
		return d
	}
	pkg := program.Roots[0]
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if f, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok {
					text := tokens(file.Source(decl))
					d.funcs[source.FuncName(f)], d.bodies[text] = text, true
				}
			case *ast.GenDecl:
				d.addValues(decl, file, pkg.Info)
			}
		}
	}
	return d
}

func (d digest) addValues(decl *ast.GenDecl, file *source.File, info *types.Info) {
	for _, spec := range decl.Specs {
		values, ok := spec.(*ast.ValueSpec)
		for i := 0; ok && i < len(values.Names); i++ {
			name := values.Names[i]
			if c, constant := info.Defs[name].(*types.Const); constant {
				d.values[name.Name] = c.Val().ExactString()
			} else {
				d.values[name.Name] = tokens(file.Source(spec))
			}
		}
	}
}

// tokens spells source in one way, whatever its line breaks.
func tokens(text string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var out strings.Builder
	for separator := ""; ; {
		switch _, tok, literal := s.Scan(); tok {
		case token.EOF:
			return out.String()
		case token.COMMA, token.SEMICOLON:
			separator += tok.String()
		case token.RPAREN, token.RBRACE, token.RBRACK:
			out.WriteString(tok.String())
			separator = ""
		default:
			out.WriteString(separator + " " + tok.String() + literal)
			separator = ""
		}
	}
}

// The reasons for being a target, beside using a value that has changed.
const (
	whyNew     = "new"
	whyChanged = "changed"
)

// change says why a function of the new version is a target, or is "".
func change(f source.Func, object *types.Func, before, now digest) string {
	if _, existed := before.funcs[source.FuncName(object)]; !existed {
		return whyNew
	}
	if !before.bodies[tokens(f.File.Source(f.FuncDecl))] {
		return whyChanged
	}
	for node := range ast.Preorder(f.FuncDecl) {
		name, _ := node.(*ast.Ident)
		if used := f.Package.Info.Uses[name]; used != nil && used.Parent() == object.Pkg().Scope() && before.values[used.Name()] != now.values[used.Name()] {
			return "uses " + used.Name() + ", which changed"
		}
	}
	return ""
}
