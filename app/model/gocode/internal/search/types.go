package search

import (
	"go/types"
	"slices"
	"strings"
)

// qualifier names other packages as the source of pkg does.
func qualifier(pkg *types.Package) types.Qualifier {
	return func(other *types.Package) string {
		if other == pkg {
			return ""
		}
		return other.Name()
	}
}

// Nameable reports whether both a test in pkg and the probe can spell a type.
func Nameable(t types.Type, pkg *types.Package) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Kind() != types.UnsafePointer
	case *types.Named:
		owner := t.Obj().Pkg()
		if owner == nil || t.TypeArgs().Len() > 0 {
			return owner == nil
		}
		parent, _, internal := strings.Cut("/"+owner.Path()+"/", "/internal/")
		return owner == pkg || t.Obj().Exported() && (!internal || parent != "" && strings.HasPrefix("/"+pkg.Path()+"/", parent+"/"))
	case *types.Map:
		return Nameable(t.Key(), pkg) && Nameable(t.Elem(), pkg)
	case *types.Interface:
		return t.Empty()
	case *types.Struct:
		return t.NumFields() == 0
	case *types.Chan:
	case interface{ Elem() types.Type }:
		return Nameable(t.Elem(), pkg)
	}
	return false
}

// Constants returns the constants of a package that are of its own types, by name.
func Constants(pkg *types.Package) (constants []*types.Const) {
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok {
			if named, ok := types.Unalias(c.Type()).(*types.Named); ok && named.Obj().Pkg() == pkg {
				constants = append(constants, c)
			}
		}
	}
	return slices.Clip(constants)
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
