package probe

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Literal is a value as Go source, for a place that has the value's type. Source is "" where there is none.
type Literal struct {
	Source  string
	Imports []string
}

// A place says how much of its type a literal must spell out.
type place int

const (
	// An element of a composite literal needs no type, a variable none for a constant, and an interface all.
	inElement place = iota
	inVariable
	inInterface
)

// A printer writes one literal for a test inside the driver's package.
type printer struct {
	*Driver
	imports []string
	// room is how many more values there may be. It is negative once the literal has failed.
	room int
	// input allows NaN, which no result could be compared with.
	input bool
}

func (d *Driver) literal(v reflect.Value, most int) Literal {
	p := &printer{Driver: d, room: most, input: most == maxInput}
	source := p.value(v, inVariable)
	if p.room < 0 || len(source) > 10*most {
		return Literal{}
	}
	return Literal{source, p.imports}
}

func (p *printer) fail() string {
	p.room = -1
	return ""
}

func (p *printer) value(v reflect.Value, at place) string {
	if p.room--; p.room < 0 {
		return ""
	}
	t := v.Type()
	switch t.Kind() {
	case reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		if v.Elem().Type() == reflect.TypeOf(context.Background()) {
			p.imports = append(p.imports, "context")
			return "context.Background()"
		}
		return p.value(v.Elem(), inInterface)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		if v.IsNil() && at == inInterface {
			return "(" + p.typeName(t) + ")(nil)"
		} else if v.IsNil() {
			return "nil"
		}
		return p.composite(v, at)
	case reflect.Struct, reflect.Array:
		return p.composite(v, at)
	}
	source, typed := p.basic(v)
	if name, ok := p.names[constant{t, source}]; ok {
		return name
	}
	if at == inInterface && !slices.Contains([]string{"int", "string", "bool"}, t.String()) || typed != "" && typed != t.String() {
		return p.typeName(t) + "(" + source + ")"
	}
	return source
}

// basic returns a number, boolean or string, and the type of that expression if it is no untyped constant.
func (p *printer) basic(v reflect.Value) (source, typed string) {
	const repeated = 20
	switch {
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), ""
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), ""
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), ""
	case v.CanFloat() && math.IsInf(v.Float(), 0):
		p.imports = append(p.imports, "math")
		return fmt.Sprintf("math.Inf(%g)", math.Copysign(1, v.Float())), "float64"
	case v.CanFloat() && math.IsNaN(v.Float()) && p.input:
		p.imports = append(p.imports, "math")
		return "math.NaN()", "float64"
	case v.CanFloat() && !math.IsNaN(v.Float()):
		format := byte('g')
		if size := math.Abs(v.Float()); size >= 1 && size < 1e15 {
			format = 'f'
		}
		return strconv.FormatFloat(v.Float()+0, format, -1, v.Type().Bits()), ""
	case v.Kind() != reflect.String:
		return p.fail(), ""
	case v.Len() > repeated && strings.Count(v.String(), v.String()[:1]) == v.Len():
		p.imports = append(p.imports, "strings")
		return fmt.Sprintf("strings.Repeat(%q, %d)", v.String()[:1], v.Len()), "string"
	}
	return Quote(v.String()), ""
}

// Quote writes a string literal, in back quotes where they save escapes.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

func (p *printer) composite(v reflect.Value, at place) string {
	t := v.Type()
	var parts []string
	switch t.Kind() {
	case reflect.Pointer:
		if t.Elem().Kind() != reflect.Struct || t.Name() != "" {
			return p.fail()
		}
		if at == inElement {
			return p.value(v.Elem(), at)
		}
		return "&" + p.value(v.Elem(), inVariable)
	case reflect.Slice, reflect.Array:
		if isBytes(t) && t.Elem().PkgPath() == "" && v.Len() > 0 && utf8.Valid(v.Bytes()) {
			text, _ := p.basic(reflect.ValueOf(string(v.Bytes())))
			return p.typeName(t) + "(" + text + ")"
		}
		for i := 0; i < v.Len() && p.room >= 0 && (t.Kind() == reflect.Slice || !v.IsZero()); i++ {
			parts = append(parts, p.value(v.Index(i), inElement))
		}
	case reflect.Map:
		for entries := v.MapRange(); p.room >= 0 && entries.Next(); {
			parts = append(parts, p.value(entries.Key(), inElement)+": "+p.value(entries.Value(), inElement))
		}
		slices.Sort(parts)
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); v.Field(i).IsZero() {
				continue
			} else if !field.IsExported() && field.PkgPath != p.path {
				return p.fail()
			}
			parts = append(parts, t.Field(i).Name+": "+p.value(v.Field(i), inVariable))
		}
	default:
		return p.fail()
	}
	if at == inElement {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return p.typeName(t) + "{" + strings.Join(parts, ", ") + "}"
}

func (p *printer) typeName(t reflect.Type) string {
	first, _ := utf8.DecodeRuneInString(t.Name())
	switch {
	case t == reflect.TypeOf(byte(0)):
		return "byte"
	case t.Name() != "" && t.PkgPath() == "":
		return t.Name()
	case t.PkgPath() == p.path && slices.Contains(p.Types, t.Name()):
		return t.Name()
	case t.PkgPath() != p.path && unicode.IsUpper(first) && !strings.Contains(t.Name(), "[") && p.mayImport(t.PkgPath()):
		p.imports = append(p.imports, t.PkgPath())
		return t.String()
	case t.Name() != "":
	case t.Kind() == reflect.Pointer:
		return "*" + p.typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + p.typeName(t.Elem())
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), p.typeName(t.Elem()))
	case t.Kind() == reflect.Map:
		return "map[" + p.typeName(t.Key()) + "]" + p.typeName(t.Elem())
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return "interface{}"
	case t.Kind() == reflect.Struct && t.NumField() == 0:
		return "struct{}"
	}
	return p.fail()
}

func (p *printer) mayImport(path string) bool {
	parent, _, internal := strings.Cut("/"+path+"/", "/internal/")
	return !internal || parent != "" && strings.HasPrefix("/"+p.path+"/", parent+"/")
}
