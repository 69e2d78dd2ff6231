package suitefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"eventour/app/internal/xmltree"
	"eventour/prioritize/suite"
)

func (f *resultFile) readJUnit(data []byte) error {
	root, err := xmltree.Parse(data)
	if err != nil {
		return err
	}
	f.readElement(root, junitSuite{root: root.Attr("name")})
	if len(f.records) == 0 && !strings.HasPrefix(root.Name, "testsuite") {
		return errors.New("there is no testcase in this file; XML results must be in JUnit's format")
	}
	return nil
}

// A junitSuite is what surrounds a testcase.
type junitSuite struct {
	root, name string
	properties map[string]string
	// broken is the error of the suite as a whole, as of its setup or teardown.
	broken *xmltree.Element
}

// readElement takes the testcase elements wherever they are, since tools nest their suites in many ways.
func (f *resultFile) readElement(e *xmltree.Element, around junitSuite) {
	switch strings.ToLower(e.Name) {
	case "testcase":
		f.records = append(f.records, caseRecord(e, around))
		return
	case "testsuite":
		around.name, around.properties = e.Attr("name"), propertiesOf(e)
		around.broken = cmp.Or(e.First("error"), e.First("failure"), around.broken)
	}
	for _, child := range e.Children {
		f.readElement(child, around)
	}
}

func propertiesOf(e *xmltree.Element) map[string]string {
	properties := map[string]string{}
	for _, property := range e.First("properties").All("property") {
		properties[property.Attr("name")] = property.Attr("value")
	}
	return properties
}

func caseRecord(e *xmltree.Element, around junitSuite) record {
	name, class := e.Attr("name"), e.Attr("classname")
	r := record{Result: caseOutcome(e), place: fmt.Sprint("line ", e.Line), ids: []string{name}}
	if around.broken != nil && r.Status == suite.Passed {
		r.Status, r.Message = suite.Error, "its testsuite reports: "+messageOf(around.broken)
	}
	// A comma in a time sets off the thousands.
	r.Seconds, _ = secondsOf(strings.ReplaceAll(e.Attr("time"), ",", ""))

	// Eventour's properties are the testsuite's, since the schema allows a testcase none. The first release had them there.
	inner := propertiesOf(e)
	own := func(field string) string {
		return cmp.Or(around.properties["eventour."+field+"."+name], inner["eventour."+field], around.properties["eventour."+field])
	}
	r.model, r.Fingerprint, r.System = own("model"), own("fingerprint"), systemOf(own("system"))
	r.Step, _ = strconv.Atoi(own("step"))
	r.Blocked = r.Status == suite.Skipped && own("blocked") == "true"
	r.Expected, r.Actual = own("expected"), own("actual")
	if text := own("diagnosis"); text != "" && json.Unmarshal([]byte(text), &r.Diagnosis) != nil {
		r.Diagnosis = suite.Diagnosis{} // the result stands without it
	}
	if r.Step != 0 || r.Expected != "" || r.Actual != "" || r.Status == suite.Passed {
		r.Message = own("message")
	}

	// Without properties, Eventour's files still name the model three times over, and list the steps.
	if r.Fingerprint == "" && around.name == class+" (simulated)" {
		r.System = suite.Simulated
	}
	if steps, ok := numberedSteps(e.First("system-out")); ok && class != "" && around.root == around.name &&
		strings.TrimSuffix(around.name, " (simulated)") == class {
		r.model, r.steps = cmp.Or(r.model, class), listedSteps{views: []*view{transcript}, hash: transcript.hash(steps)}
	}
	r.readScaffolded(e)
	r.readAttachments(e.First("system-out"))
	return r
}

// numberedSteps returns the output from its line "1. …" on.
func numberedSteps(output *xmltree.Element) (string, bool) {
	if output == nil {
		return "", false
	}
	_, steps, found := strings.Cut("\n"+strings.TrimSpace(string(output.Text)), "\n1. ")
	return steps, found
}

// caseOutcome takes the worst of all that a testcase says of itself.
func caseOutcome(e *xmltree.Element) suite.Result {
	r := suite.Result{Status: suite.Passed}
	note := func(status suite.Status, message string) {
		if worst := worstOfParts(r.Status, status); worst != r.Status {
			r.Status, r.Message = worst, message
		}
	}
	for _, child := range e.Children {
		// A test that failed and then passed when tried again has still disagreed with the model.
		switch strings.ToLower(child.Name) {
		case "failure", "rerunfailure", "flakyfailure":
			note(suite.Failed, messageOf(child))
		case "error", "rerunerror", "flakyerror":
			note(suite.Error, messageOf(child))
		case "skipped":
			note(suite.Skipped, messageOf(child))
		}
	}
	for _, attribute := range []string{"status", "result"} {
		word := strings.ToLower(e.Attr(attribute))
		if status, known := statusOf(word); known && word != "" {
			note(status, "")
		} else if word != "" && word != "run" && word != "completed" {
			note(suite.Skipped, fmt.Sprintf("its %s is %.60q", attribute, word))
		}
	}
	return r
}

func messageOf(e *xmltree.Element) string {
	return cmp.Or(e.Attr("message"), string(bytes.TrimSpace(e.Text)))
}

var attachmentLine = regexp.MustCompile(`(?m)^\s*\[\[ATTACHMENT\|(.+)\]\]\s*$`)

// readAttachments takes the files that a testcase's output names, in the form that Jenkins and GitLab look for.
func (r *record) readAttachments(output *xmltree.Element) {
	if output == nil {
		return
	}
	for _, found := range attachmentLine.FindAllSubmatch(output.Text, -1) {
		r.Attachments = append(r.Attachments, suite.Attachment{Path: string(found[1])})
	}
}
