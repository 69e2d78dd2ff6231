package suitefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"eventour/app/internal/xmltree"
	"eventour/prioritize/suite"
)

func (c *collector) readJUnit(data []byte) error {
	root, err := xmltree.Parse(data)
	if err != nil {
		return err
	}
	cases := testCases(root, nil)
	if len(cases) == 0 && !strings.HasPrefix(root.Name, "testsuite") {
		return errors.New("there is no testcase in this file; XML results must be in JUnit's format")
	}
	for _, e := range cases {
		if err := c.add(resultOf(e)); err != nil {
			return fmt.Errorf("line %d: %w", e.Line, err)
		}
	}
	return nil
}

// testCases appends the testcase elements wherever they are, since tools nest their suites in many ways.
func testCases(e *xmltree.Element, found []*xmltree.Element) []*xmltree.Element {
	if strings.EqualFold(e.Name, "testcase") {
		return append(found, e)
	}
	for _, child := range e.Children {
		found = testCases(child, found)
	}
	return found
}

func resultOf(e *xmltree.Element) suite.Result {
	r := suite.Result{ID: e.Attr("name"), Status: suite.Passed}
	if status, ok := statusOf(cmp.Or(e.Attr("status"), "passed")); ok {
		r.Status = status
	}
	for _, child := range e.Children {
		if name := strings.ToLower(child.Name); name == "failure" || name == "error" || name == "skipped" {
			if r.Status != suite.Failed {
				r.Status, _ = statusOf(name)
			}
			r.Message = cmp.Or(r.Message, child.Attr("message"), string(bytes.TrimSpace(child.Text)))
		}
	}
	// Eventour's own files give the step, and the message without it, as properties.
	own := map[string]string{}
	for _, property := range e.First("properties").All("property") {
		own[property.Attr("name")] = property.Attr("value")
	}
	if r.Step, _ = strconv.Atoi(own["eventour.step"]); r.Step != 0 {
		r.Expected, r.Actual, r.Message = own["eventour.expected"], own["eventour.actual"], own["eventour.message"]
	}
	return r
}
