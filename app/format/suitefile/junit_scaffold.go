package suitefile

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"eventour/app/internal/xmltree"
	"eventour/prioritize/suite"
)

// Frameworks agree on little but a test's name, so a scaffold's tests have their id and fingerprint in it:
// "test_T1_title_f1…" as a function, or "T1: Title [f1…]" as text.
var (
	scaffoldFunction = regexp.MustCompile(`(?:^|[ ./])[Tt]est_([\pL\d]*)_(?:[\pL\d]+_)*(f1[0-9a-f]{16})(?:$|[^\pL\d])`)
	scaffoldHeading  = regexp.MustCompile(`^(?:[^:]* › )?(.*?):.* \[(f1[0-9a-f]{16})\]`)
	// scaffoldFailure is how every runtime words a failure. Frameworks indent it, and follow it with source lines or a stack.
	scaffoldFailure = regexp.MustCompile(strings.ReplaceAll(
		`Step (\d+) failed: .*¶Expected: ?(.*)¶Actual: ?(.*)(?:¶Message: ((?s).*?)(?:¶(?:at |>? *\d+ \|)|$))?`, "¶", `\r?\n[ \t]*`))
)

// readScaffolded adds what a testcase says if it is one of a scaffold's.
func (r *record) readScaffolded(e *xmltree.Element) {
	found := scaffoldHeading.FindStringSubmatch(e.Attr("name"))
	if found == nil {
		found = scaffoldFunction.FindStringSubmatch(e.Attr("name"))
	}
	if found == nil || r.Fingerprint != "" {
		return
	}
	r.ids, r.Fingerprint, r.System = []string{found[1]}, found[2], suite.Real
	failure := cmp.Or(e.First("failure"), e.First("error"))
	if failure == nil {
		return
	}
	parts := scaffoldFailure.FindStringSubmatch(failure.Attr("message"))
	if parts == nil {
		parts = scaffoldFailure.FindStringSubmatch(string(failure.Text))
	}
	if parts != nil {
		r.Status = suite.Failed
		r.Step, _ = strconv.Atoi(parts[1])
		r.Expected, r.Actual, r.Message = strings.TrimSpace(parts[2]), strings.TrimSpace(parts[3]), strings.TrimSpace(parts[4])
	}
}
