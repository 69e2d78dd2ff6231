package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/history"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

type recordCommand struct {
	File    string      `arg:"" help:"The project or suite whose tests were run."`
	Results []string    `arg:"" help:"Results as JSON, JUnit XML, CSV or a filled-in workbook. Several files are one run, as shards are."`
	Label   recordFlags `embed:""`
	Date    string      `group:"History" placeholder:"DATE" help:"When the tests were run, as in 2026-03-01 or 2026-03-01T14:30. By default now."`
}

// recordFlags label a run of the history.
type recordFlags struct {
	Build  string `group:"History" placeholder:"NAME" help:"The version of the system that was tested."`
	Tester string `group:"History" placeholder:"NAME" help:"Who ran the tests. By default EVENTOUR_TESTER, or your user's name."`
	Notes  string `group:"History" placeholder:"TEXT" help:"Anything else to say of the run."`
}

func (recordCommand) Help() string {
	return `Adds results from elsewhere to the history beside FILE, and keeps the suite as update does. A result counts only for the steps that were run. The exit status is 0 even if tests failed.

Examples:

  eventour convert example:shop shop.eventour.json
  eventour run shop.eventour.json -o results.xml -- eventour simulate example:shop
  eventour record shop.eventour.json results.xml --build 1.4.0`
}

func (r recordCommand) Run(c *call) error {
	heading := r.Label.heading("Read from " + strings.Join(baseNames(r.Results), ", "))
	var err error
	if heading.Date, err = parseDate(r.Date); err != nil {
		return err
	}
	a, err := c.readSuite(r.File)
	if err != nil {
		return err
	}
	if a.Past.Folder == "" {
		return errNoFolder
	}
	ran, err := c.readResults(a.ForResults(a.Suite), r.Results)
	if err != nil {
		return err
	}
	c.warn(history.OwnAttachments(ran.Results, filepath.Dir(r.Results[0]))...)
	recorded, err := c.record(a, heading, a.Suite, ran.Results)
	if err == nil && !recorded {
		err = errors.New("no test has a result in these files, so there is no run to record")
	}
	return err
}

func baseNames(paths []string) []string {
	names := slices.Clone(paths)
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return names
}

func parseDate(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if date, err := time.ParseInLocation(layout, strings.Replace(strings.TrimSpace(text), " ", "T", 1), time.Local); err == nil {
			return date, nil
		}
	}
	return time.Time{}, fmt.Errorf("--date: %.40q is not a date such as 2026-03-01 or 2026-03-01T14:30", text)
}

func (f recordFlags) heading(source string) store.Heading {
	return store.Heading{Build: f.Build, Tester: f.Tester, Notes: f.Notes, Source: source}
}

// check tries the folder before a run, whose results could not simply be had again.
func (f recordFlags) check(a *app.Analysis, recording bool) error {
	switch {
	case !recording && f != recordFlags{}:
		return errors.New("--build, --tester and --notes label a recorded run; add --record")
	case !recording:
		return nil
	case a.Past.Folder == "":
		return errNoFolder
	}
	return os.MkdirAll(filepath.Dir(a.Past.Folder.RunPath("run")), 0o777)
}

// record adds results to the history, unless no test was run. The run is written first, since it cannot be made again.
func (c *call) record(a *app.Analysis, heading store.Heading, tests *suite.Suite, results []suite.Result) (recorded bool, err error) {
	run := history.NewRun(heading, tests, results)
	if run == nil {
		return false, nil
	}
	warnings, err := a.Past.Folder.WriteRun(run)
	if c.warn(warnings...); err != nil {
		return false, err
	}
	c.say("Recorded %s in %s.", export.Count(run.Results), a.Past.Folder.RunPath(run.Name))
	// Shards that run side by side each keep the same suite, and one of them is first.
	if err := c.keepSuite(a, func(s *store.Suite) *store.Suite { return s }); !errors.Is(err, store.ErrChanged) {
		return true, err
	}
	return true, nil
}
