// Package eventlog reads event logs, in XES or CSV and perhaps gzipped, as suites with a test for each distinct path.
// It streams them, since a log of a million events in XES is larger than any other input may be.
package eventlog

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
)

// The limits of a log.
const (
	// maxSize is that of the file, and of what it unpacks to.
	maxSize       = 16 << 30
	maxEvents     = 20_000_000
	maxActivities = 200_000
	maxName       = 1000
	// maxGap is how much may lie between two events, which refuses a file that unpacks to padding at once.
	maxGap = 16 << 20
)

const headSize = 64 << 10

var gzipMagic = []byte{0x1f, 0x8b}

// MatchXES reports whether a file is XES, or unpacks to it.
func MatchXES(f *source.File) bool { return sniff.XMLRoot(unpackedHead(f)) == "log" }

// MatchCSV reports whether a file is a table with the headings of a log, and not those of a suite.
func MatchCSV(f *source.File) bool {
	h, ok := findHeader(unpackedHead(f))
	return ok && h.certain
}

func unpackedHead(f *source.File) []byte {
	if !bytes.HasPrefix(f.Data, gzipMagic) {
		return f.Head
	}
	text, err := newStream(bytes.NewReader(f.Data))
	if err != nil {
		return nil
	}
	return text.head()
}

// ReadXES reads a log in XES. A trace's events are in the order of the file.
func ReadXES(files []*source.File) (*suitefile.File, error) { return read(files[0], parseXES) }

// ReadCSV reads a table with a row for each event. A case's events are in the order of their times, if it has those.
func ReadCSV(files []*source.File) (*suitefile.File, error) { return read(files[0], parseCSV) }

func read(f *source.File, parse func(*stream, *collector) error) (*suitefile.File, error) {
	file, err := f.Open()
	if err != nil {
		return nil, f.Wrap(err)
	}
	defer func() { _ = file.Close() }()
	log, err := parseAll(file, parse)
	if err != nil {
		return nil, f.Wrap(err)
	}
	log.Suite.Model, log.Suite.NamedAfterFile = baseName(f), true
	return log, nil
}

func baseName(f *source.File) string {
	if f.Extension() == ".gz" {
		f = &source.File{Path: f.Name()}
	}
	return f.Name()
}

func parseAll(r io.Reader, parse func(*stream, *collector) error) (*suitefile.File, error) {
	text, err := newStream(r)
	if err != nil {
		return nil, err
	}
	c := newCollector()
	if err := parse(text, c); err != nil {
		return nil, err
	}
	return c.file()
}

// A stream is a log's text, unpacked and without a byte-order mark, within the limits on its size.
type stream struct {
	*bufio.Reader
	meter *meter
}

func newStream(r io.Reader) (*stream, error) {
	raw := bufio.NewReaderSize(r, headSize)
	if magic, _ := raw.Peek(2); bytes.Equal(magic, gzipMagic) {
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, errDamaged
		}
		raw = bufio.NewReaderSize(unpacker{unpacked}, headSize)
	}
	m := &meter{r: transform.NewReader(raw, unicode.BOMOverride(transform.Nop))}
	return &stream{bufio.NewReaderSize(m, headSize), m}, nil
}

// head returns the start of the text, without reading past it.
func (s *stream) head() []byte {
	head, _ := s.Peek(headSize) // a failure shows again when the text is read
	return head
}

// sawEvent starts the gap to the next event afresh.
func (s *stream) sawEvent() { s.meter.gap = 0 }

var errDamaged = errors.New("the gzip archive is damaged or cut short; pack or copy it again")

type unpacker struct{ r io.Reader }

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDamaged
	}
	return n, err
}

type meter struct {
	r          io.Reader
	whole, gap int64
}

func (m *meter) Read(p []byte) (int, error) {
	switch {
	case m.whole > maxSize:
		return 0, fmt.Errorf("the log holds more than the limit of %d GB; export a shorter period", maxSize>>30)
	case m.gap > maxGap:
		return 0, fmt.Errorf("more than the limit of %d MB lies between two events, so this is no event log", maxGap>>20)
	}
	n, err := m.r.Read(p)
	m.whole, m.gap = m.whole+int64(n), m.gap+int64(n)
	return n, err
}
