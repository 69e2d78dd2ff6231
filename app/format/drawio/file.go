// Package drawio reads the flowcharts and state diagrams of draw.io, also from the pictures that embed them.
package drawio

import (
	"bytes"
	"cmp"
	"compress/flate"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/internal/xmltree"
	"eventour/app/project"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

var embedded = regexp.MustCompile(`\scontent=["'](&lt;|%3C|PG14)`)

// Match reports whether a file is draw.io's, or a picture with such a file inside.
func Match(f *source.File) bool {
	switch sniff.XMLRoot(f.Head) {
	case "mxfile":
		return true
	case "mxGraphModel":
		// Test Suite Designer's files are mxGraph's too.
		return f.Extension() != ".mxe" && !bytes.Contains(f.Head, []byte("EventNode"))
	case "svg":
		return embedded.Match(f.Head)
	}
	kind, _ := pngChunk(f.Data)
	return kind != "" || bytes.HasPrefix(f.Head, []byte("%3CmxGraphModel"))
}

// Read returns a graph or a machine for each page, and warnings about what it left out or had to choose.
func Read(f *source.File) (*project.Project, []string, error) {
	r := &reader{}
	root, err := r.document(f.Data)
	if err != nil {
		return nil, nil, err
	}
	sheets := root.All("diagram")
	if root.Name == "mxGraphModel" {
		sheets = []*xmltree.Element{{Children: []*xmltree.Element{root}}}
	} else if root.Name != "mxfile" || len(sheets) == 0 {
		return nil, nil, errors.New("this holds no draw.io diagram")
	}
	var pages, empty []*drawing.Page
	for i, sheet := range sheets {
		page := &drawing.Page{ID: cmp.Or(sheet.Attr("id"), fmt.Sprint(i+1)), Name: sheet.Attr("name")}
		if len(sheets) == 1 && defaultName.MatchString(page.Name) {
			page.Name = ""
		}
		if err := r.readPage(sheet, page, f); err != nil {
			return nil, nil, fmt.Errorf("page %d: %w", i+1, err)
		}
		if len(page.Edges) > 0 {
			pages = append(pages, page)
		} else {
			empty = append(empty, page)
		}
	}
	if pages == nil {
		pages, empty = empty[:1], empty[1:]
	}
	for _, page := range empty {
		r.report.Add("these pages have no arrow between two shapes, and became notes", fmt.Sprintf("%.80q", page.Name))
		drawing.AddNote(&pages[0].Notes, page.Name+": "+page.Notes)
	}
	return drawing.Project(f, pages, &r.report)
}

// defaultName matches what draw.io calls a page that nobody has named, as in "Page-1".
var defaultName = regexp.MustCompile(`^(\pL+[- ]|第 ?|ページ)1( ?[页頁])?$`)

type reader struct {
	budget drawing.Budget
	report drawing.Report
	// searched counts towards maxSearch.
	searched int
}

// document returns the XML of a file, from inside a picture if need be.
func (r *reader) document(data []byte) (*xmltree.Element, error) {
	if len(data) > drawing.MaxSize {
		return nil, drawing.ErrTooLarge
	}
	if kind, content := pngChunk(data); kind != "" {
		return r.fromPNG(kind, content)
	} else if bytes.HasPrefix(data, []byte(pngSignature)) {
		return nil, errNoCopy
	} else if bytes.HasPrefix(data, []byte("%3C")) {
		return r.parseEscaped(data)
	}
	root, err := r.budget.Parse(data)
	if err != nil || root.Name != "svg" {
		return root, err
	}
	content := []byte(root.Attr("content"))
	if len(content) == 0 {
		return nil, errNoCopy
	}
	if decoded, err := base64.StdEncoding.AppendDecode(nil, content); err == nil {
		content = decoded
	}
	return r.parseEscaped(content)
}

var errNoCopy = errors.New(`this picture holds no diagram; export it again with "Include a copy of my diagram"`)

// pngChunk returns the type of the chunk that holds a diagram, and what follows its keyword.
func pngChunk(data []byte) (kind string, content []byte) {
	rest, isPNG := bytes.CutPrefix(data, []byte(pngSignature))
	// A chunk is its length, its type, its data and a checksum.
	for isPNG && len(rest) >= 12 {
		size := int(min(binary.BigEndian.Uint32(rest), uint32(len(rest)-12)))
		keyword, content, _ := bytes.Cut(rest[8:8+size], []byte{0})
		if kind := string(rest[4:8]); (kind == "tEXt" || kind == "zTXt") && (string(keyword) == "mxfile" || string(keyword) == "mxGraphModel") {
			return kind, content
		}
		rest = rest[12+size:]
	}
	return "", nil
}

func (r *reader) fromPNG(kind string, content []byte) (_ *xmltree.Element, err error) {
	if kind == "zTXt" && len(content) > 0 {
		// Older versions wrote spaces as plus signs.
		content, err = r.inflate(content[1:])
		content = bytes.ReplaceAll(content, []byte("+"), []byte(" "))
	}
	if err != nil {
		return nil, err
	}
	return r.parseEscaped(content)
}

// inflate takes deflated data with or without zlib's header, since draw.io has written both.
func (r *reader) inflate(data []byte) ([]byte, error) {
	packed, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		packed = flate.NewReader(bytes.NewReader(data))
	}
	text, err := io.ReadAll(io.LimitReader(packed, int64(r.budget.Room())+1))
	if err != nil {
		return nil, errors.New("its compressed data is damaged; save the diagram again from draw.io")
	}
	return text, r.budget.Unpacked(len(text))
}

// parseEscaped parses XML that may have been URL-encoded, once or twice.
func (r *reader) parseEscaped(text []byte) (*xmltree.Element, error) {
	for i := 0; i < 2 && bytes.HasPrefix(text, []byte("%")); i++ {
		plain, err := url.PathUnescape(string(text))
		if err != nil {
			return nil, errors.New("its encoded text is damaged; save the diagram again from draw.io")
		}
		text = []byte(plain)
	}
	return r.budget.Parse(text)
}

// model returns a page's mxGraphModel, which is nil for a blank page.
func (r *reader) model(sheet *xmltree.Element) (*xmltree.Element, error) {
	text := bytes.Join(bytes.Fields(sheet.Text), nil)
	if model := sheet.First("mxGraphModel"); model != nil || len(text) == 0 {
		return model, nil
	}
	if text[0] == '<' || text[0] == '%' {
		return r.parseEscaped(bytes.TrimSpace(sheet.Text))
	}
	packed, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(text, "="))
	if err != nil {
		return nil, errors.New("its text is neither XML nor base64; save the diagram again from draw.io")
	}
	if text, err = r.inflate(packed); err != nil {
		return nil, err
	}
	return r.parseEscaped(text)
}
