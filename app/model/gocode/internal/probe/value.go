package probe

import (
	"context"
	"reflect"
	"unsafe"
)

// A Value is a Go value without its type. The zero Value is every type's zero, but that of a slice, map or pointer,
// which is Nil.
type Value struct {
	// Int also holds a boolean, and the bits of an unsigned number.
	Int   int64   `json:",omitempty"`
	Float float64 `json:",omitempty"`
	// Text is a string or a slice of bytes.
	Text string `json:",omitempty"`
	Nil  bool   `json:",omitempty"`
	// Items are the elements, the fields that Names lists, a pointer's target, or a map's keys and values in turn.
	Items []Value  `json:",omitempty"`
	Names []string `json:",omitempty"`
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// capture copies as much of v as there is room for. It leaves maps alone, since reading one that another goroutine
// writes cannot be recovered from.
func capture(v reflect.Value, room *int) (out Value) {
	const maxText, maxItems = 200, 16
	if *room--; *room < 0 || !v.IsValid() {
		return Value{Nil: true}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool && v.Bool():
		out.Int = 1
	case v.CanInt():
		out.Int = v.Int()
	case v.CanUint():
		out.Int = int64(v.Uint())
	case v.CanFloat():
		out.Float = v.Float()
	case kind == reflect.String:
		out.Text = v.String()[:min(v.Len(), maxText)]
	case isBytes(v.Type()):
		out.Text = string(v.Bytes()[:min(v.Len(), maxText)])
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range min(v.Len(), maxItems) {
			out.Items = append(out.Items, capture(v.Index(i), room))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			out.Names, out.Items = append(out.Names, v.Type().Field(i).Name), append(out.Items, capture(v.Field(i), room))
		}
	case kind == reflect.Pointer && !v.IsNil():
		out.Items = []Value{capture(v.Elem(), room)}
	case kind != reflect.Bool:
		out.Nil = true
	}
	return out
}

// build makes an addressable value of a type. The only interface that it fills is a context.
func (x Value) build(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch kind := t.Kind(); {
	case x.Nil:
	case kind == reflect.Bool:
		v.SetBool(x.Int != 0)
	case v.CanInt():
		v.SetInt(x.Int)
	case v.CanUint():
		v.SetUint(uint64(x.Int))
	case v.CanFloat():
		v.SetFloat(x.Float)
	case kind == reflect.String:
		v.SetString(x.Text)
	case isBytes(t):
		v.SetBytes([]byte(x.Text)[:len(x.Text):len(x.Text)])
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(t, len(x.Items), len(x.Items)))
		}
		for i, item := range x.Items[:min(len(x.Items), v.Len())] {
			v.Index(i).Set(item.build(t.Elem()))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for i := 0; i+1 < len(x.Items); i += 2 {
			v.SetMapIndex(x.Items[i].build(t.Key()), x.Items[i+1].build(t.Elem()))
		}
	case kind == reflect.Struct:
		for i, name := range x.Names {
			if field := v.FieldByName(name); field.IsValid() {
				exposed(field).Set(x.Items[i].build(field.Type()))
			}
		}
	case kind == reflect.Pointer:
		v.Set(x.Items[0].build(t.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(reflect.ValueOf(context.Background()))
	}
	return v
}

// exposed lets an addressable field be used although it is not exported.
func exposed(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}
