package eventlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"eventour/app/internal/textfile"
)

// chunkSize is also the limit on one tag.
const chunkSize = 1 << 20

// A tag is an element's start, with the attributes that XES has. It is valid only until the next is read.
type tag struct {
	name, key, value, keys, scope []byte
}

// A tagReader walks XML a chunk at a time. Its lexer is ten times as quick as encoding/xml, and expands no entity.
type tagReader struct {
	// start and end get each element, with the number of those around it.
	start func(t *tag, depth int) error
	end   func(depth int) error

	// open holds the names of the open elements, which begin at starts.
	open   []byte
	starts []int
	roots  int
}

func (t *tagReader) read(r io.Reader) error {
	chunk, line := make([]byte, 0, chunkSize+1), 1
	for {
		n, failure := io.ReadFull(r, chunk[len(chunk):chunkSize])
		chunk = chunk[:len(chunk)+n]
		done, err := t.lex(chunk)
		line += bytes.Count(chunk[:done], []byte{'\n'})
		last := errors.Is(failure, io.EOF) || errors.Is(failure, io.ErrUnexpectedEOF)
		switch {
		case err != nil:
		case last && (done < len(chunk) || len(t.starts) > 0 || t.roots == 0):
			err = errors.New("this is not valid XML: the file ends too early")
		case last:
			return nil
		case failure != nil:
			err = failure
		case done == 0:
			err = fmt.Errorf("a tag is longer than the limit of %d MB", chunkSize>>20)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		chunk = chunk[:copy(chunk, chunk[done:])]
	}
}

// lex handles the whole tags of a chunk, and returns where the rest, or an error, begins.
func (t *tagReader) lex(chunk []byte) (done int, err error) {
	input := parse.NewInputBytes(chunk)
	lexer := xml.NewLexer(input)
	var current tag
	for {
		switch kind, text := lexer.Next(); kind {
		case xml.ErrorToken:
			if !errors.Is(lexer.Err(), io.EOF) {
				return done, errEncoding
			}
			return done, nil
		case xml.StartTagToken, xml.StartTagPIToken:
			current = tag{name: lexer.Text()}
			continue
		case xml.AttributeToken:
			current.set(lexer.Text(), lexer.AttrVal())
			continue
		case xml.StartTagCloseToken:
			err = t.push(&current)
		case xml.StartTagCloseVoidToken:
			if err = t.push(&current); err == nil {
				err = t.pop()
			}
		case xml.EndTagToken:
			if !bytes.HasSuffix(text, []byte(">")) {
				continue
			}
			err = t.close(lexer.Text())
		case xml.CommentToken, xml.CDATAToken, xml.DOCTYPEToken:
			// One that reaches the end of the chunk may be cut short. If not, it is read again with the next.
			if input.Offset() >= len(chunk) && !bytes.HasSuffix(text, []byte("-->")) {
				continue
			}
		default:
		}
		if err != nil {
			return done, err
		}
		done = input.Offset()
	}
}

func (t *tag) set(attribute, value []byte) {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') {
		value = value[1 : len(value)-1]
	}
	switch string(attribute) {
	case "key":
		t.key = value
	case "value":
		t.value = value
	case "keys":
		t.keys = value
	case "scope":
		t.scope = value
	}
}

func (t *tagReader) push(element *tag) error {
	depth := len(t.starts)
	if depth == 0 {
		t.roots++
	}
	switch {
	case depth >= textfile.MaxNesting:
		return textfile.ErrTooDeep
	case len(element.name) > maxName:
		return errors.New("this is not valid XML: a tag has no end")
	case t.roots > 1:
		return errors.New("a second document starts here; keep one to a file")
	}
	t.starts, t.open = append(t.starts, len(t.open)), append(t.open, element.name...)
	element.name = element.name[bytes.IndexByte(element.name, ':')+1:]
	return t.start(element, depth)
}

func (t *tagReader) close(name []byte) error {
	if len(t.starts) == 0 {
		return fmt.Errorf("this is not valid XML: </%.40s> closes nothing", name)
	}
	if open := t.open[t.starts[len(t.starts)-1]:]; !bytes.Equal(open, name) {
		return fmt.Errorf("this is not valid XML: <%.40s> is closed by </%.40s>", open, name)
	}
	return t.pop()
}

func (t *tagReader) pop() error {
	depth := len(t.starts) - 1
	t.open, t.starts = t.open[:t.starts[depth]], t.starts[:depth]
	return t.end(depth)
}
