package textfile

import (
	"bytes"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// screenFrom is the size from which holding a file, only to refuse it, takes too much memory.
const screenFrom = 32 << 20

// Screen streams the text of a large file to a counter, so that one past a limit is refused in little memory.
// The counter's error comes back with its place. Any other file, or trouble, is left to [Read].
func Screen(path string, counter io.Writer) error {
	p := &placer{counter: counter}
	if info, err := os.Stat(path); counter != nil && err == nil && info.Size() >= screenFrom && info.Size() <= MaxSize {
		if f, err := os.Open(path); err == nil {
			_, _ = io.Copy(transform.NewWriter(p, unicode.BOMOverride(transform.Nop)), f)
			_ = f.Close()
		}
	}
	return p.refusal
}

// A placer follows the line and column that its counter has reached, both from 0.
type placer struct {
	counter      io.Writer
	line, column int
	refusal      error
}

func (p *placer) Write(text []byte) (int, error) {
	n, err := p.counter.Write(text)
	lastLine := text[:n]
	if end := bytes.LastIndexByte(lastLine, '\n'); end >= 0 {
		p.line, p.column, lastLine = p.line+bytes.Count(lastLine, []byte("\n")), 0, lastLine[end+1:]
	}
	for _, c := range lastLine {
		if utf8.RuneStart(c) {
			p.column++
		}
	}
	if err != nil {
		p.refusal = errorIn(p.line+1, p.column+1, err.Error())
	}
	return n, err
}
