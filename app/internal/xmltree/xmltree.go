// Package xmltree reads an XML file into a tree, within the limit on nesting. It never loads an external entity.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"eventour/app/internal/textfile"
)

// An Element has its name without a namespace. A nil Element has no attributes and no children.
type Element struct {
	Name     string
	Line     int
	Text     []byte
	Children []*Element
	attrs    []xml.Attr
}

var plainer = strings.NewReplacer("unexpected EOF", "the file ends too early",
	"invalid UTF-8", "the text is not in UTF-8; save it so, or name its encoding in the first line")

// Parse returns the root element of data, in the encoding that its byte-order mark or declaration names.
func Parse(data []byte) (*Element, error) {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil // decoded by its mark already
		}
		return charset.NewReaderLabel(label, r)
	}
	fail := func(message string) error {
		line, column := decoder.InputPos()
		return fmt.Errorf("line %d, column %d: %s", line, column, message)
	}
	document := &Element{}
	open := []*Element{document}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fail("this is not valid XML: " + plainer.Replace(syntax.Msg))
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fail(err.Error())
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > textfile.MaxNesting {
				return nil, fail(textfile.ErrTooDeep.Error())
			}
			if parent == document && len(parent.Children) > 0 {
				return nil, fail("a second document starts here; keep one to a file")
			}
			e := &Element{Name: t.Name.Local, Line: line, attrs: t.Attr}
			parent.Children, open = append(parent.Children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(parent.Text) > 0 || len(bytes.TrimSpace(t)) > 0 {
				parent.Text = append(parent.Text, t...)
			}
		}
	}
	if len(document.Children) == 0 {
		return nil, errors.New("the file holds no XML")
	}
	return document.Children[0], nil
}

// Attr returns the value of an attribute, or "". One without a prefix wins over a vendor's of the same name.
func (e *Element) Attr(name string) (value string) {
	for i := 0; e != nil && i < len(e.attrs); i++ {
		if a := e.attrs[i]; a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		} else if a.Name.Local == name && value == "" {
			value = a.Value
		}
	}
	return value
}

// Attrs yields the attributes' names and values, in their order.
func (e *Element) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, a := range e.attrs {
			if !yield(a.Name.Local, a.Value) {
				return
			}
		}
	}
}

// Number returns an attribute that is a coordinate, or 0 when it is none.
func (e *Element) Number(name string) float64 {
	if x, err := strconv.ParseFloat(strings.TrimSpace(e.Attr(name)), 64); err == nil && math.Abs(x) < 1e12 {
		return x
	}
	return 0
}

// All returns the children of that name. A Java class name matches by its last part.
func (e *Element) All(name string) []*Element {
	if e == nil {
		return nil
	}
	var found []*Element
	for _, child := range e.Children {
		if child.Name[strings.LastIndexByte(child.Name, '.')+1:] == name {
			found = append(found, child)
		}
	}
	return found
}

// First returns the first of [Element.All], or nil.
func (e *Element) First(name string) *Element {
	if found := e.All(name); len(found) > 0 {
		return found[0]
	}
	return nil
}
