package suitefile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"eventour/app/internal/textfile"
	"eventour/prioritize/suite"
)

// readJUnit takes the testcase elements wherever they are, since tools nest their suites in many ways.
func (c *collector) readJUnit(text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var current *suite.Result
	depth, cases, inProblem := 0, 0, false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return textfile.ErrorAt(text, int(decoder.InputOffset()), "this is not valid XML: "+err.Error())
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth > textfile.MaxNesting {
				return tooDeep(text, int(decoder.InputOffset()))
			}
			if strings.EqualFold(token.Name.Local, "testcase") {
				cases++
				current = &suite.Result{ID: attribute(token, "name"), Status: suite.Passed}
				if status, ok := statusOf(cmp.Or(attribute(token, "status"), "passed")); ok {
					current.Status = status
				}
			} else if current != nil {
				inProblem = note(current, token)
			}
		case xml.CharData:
			if inProblem && current.Message == "" {
				current.Message = string(bytes.TrimSpace(token))
			}
		case xml.EndElement:
			depth--
			inProblem = false
			if current != nil && strings.EqualFold(token.Name.Local, "testcase") {
				if err := c.add(*current); err != nil {
					return textfile.ErrorAt(text, int(decoder.InputOffset()), err.Error())
				}
				current = nil
			}
		}
	}
	if cases == 0 {
		return errors.New("there is no testcase in this file; XML results must be in JUnit's format")
	}
	return nil
}

// note takes what an element inside a testcase says, and reports whether its text explains a problem.
func note(r *suite.Result, element xml.StartElement) bool {
	switch name := strings.ToLower(element.Name.Local); name {
	case "failure", "error", "skipped":
		if status, _ := statusOf(name); r.Status != suite.Failed || status == suite.Failed {
			r.Status = status
		}
		// Eventour's own files give the step, and the message without it, as properties.
		if r.Step == 0 {
			r.Message = cmp.Or(r.Message, attribute(element, "message"))
		}
		return r.Step == 0
	case "property":
		switch value := attribute(element, "value"); attribute(element, "name") {
		case "eventour.step":
			r.Step, _ = strconv.Atoi(value)
		case "eventour.expected":
			r.Expected = value
		case "eventour.actual":
			r.Actual = value
		case "eventour.message":
			r.Message = value
		}
	}
	return false
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}
