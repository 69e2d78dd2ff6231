package eventlog

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	nameKey  = "concept:name"
	stageKey = "lifecycle:transition"
)

var declaredEncoding = regexp.MustCompile(`\A\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// An xesReader follows the elements log, trace and event, whose own attributes are their children.
type xesReader struct {
	*collector
	text *stream
	// otherKey is what the log's first classifier goes by, for events without a name.
	otherKey string

	inTrace, inEvent   bool
	id                 string
	trace              []int32
	name, other, stage string
	loose              int
}

func parseXES(text *stream, c *collector) (err error) {
	var r io.Reader = text
	// UTF-16 has been decoded by its mark already.
	if found := declaredEncoding.FindSubmatch(text.head()); found != nil && !strings.HasPrefix(strings.ToLower(string(found[1])), "utf") {
		if r, err = charset.NewReaderLabel(string(found[1]), r); err != nil {
			return fmt.Errorf("line 1: the encoding %.40q is unknown; save the file in UTF-8", found[1])
		}
	}
	x := &xesReader{collector: c, text: text}
	err = (&tagReader{start: x.start, end: x.end}).read(r)
	c.warn(x.loose, "event", "left out: %s outside any trace")
	return err
}

func (x *xesReader) start(t *tag, depth int) error {
	switch {
	case depth == 3 && x.inEvent:
		switch string(t.key) {
		case nameKey:
			x.name = html.UnescapeString(string(t.value))
		case stageKey:
			x.stage = string(t.value)
		case x.otherKey:
			x.other = html.UnescapeString(string(t.value))
		}
	case depth == 2 && x.inTrace && string(t.name) == "event":
		x.inEvent, x.name, x.other, x.stage = true, "", "", ""
	case depth == 2 && x.inTrace && string(t.key) == nameKey:
		x.id = html.UnescapeString(string(t.value[:min(len(t.value), maxName)]))
	case depth == 1 && string(t.name) == "trace":
		x.inTrace, x.id, x.trace = true, "", x.trace[:0]
	case depth == 1 && string(t.name) == "event":
		x.loose++
	case depth == 1 && string(t.name) == "classifier" && string(t.scope) != "trace":
		x.otherKey = cmp.Or(x.otherKey, strings.Trim(string(t.keys), "' "))
	case depth == 0 && string(t.name) != "log":
		return fmt.Errorf("XES starts with <log>, and this with <%.40s>", t.name)
	}
	return nil
}

func (x *xesReader) end(depth int) error {
	switch {
	case depth == 2 && x.inEvent:
		x.text.sawEvent()
		e, err := x.event(cmp.Or(x.name, x.other), x.stage)
		if x.inEvent = false; e >= 0 {
			x.trace = append(x.trace, e)
		}
		return err
	case depth == 1 && x.inTrace:
		x.inTrace = false
		x.add(x.id, x.trace, 1)
	}
	return nil
}
