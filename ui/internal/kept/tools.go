package kept

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/keep"
	"eventour/app/output"
	"eventour/app/store"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

// link reads the ids that another tool has given the tests from that tool's own export.
func (c commands) link() {
	readFile(c, "Read the ids from the tool's own export", func(a *app.Analysis, path string) (keep.Links, []string, error) {
		return keep.ReadLinks(path, a.Suite)
	}, func(s *store.Suite, links keep.Links) (*store.Suite, error) {
		c.s.Notify("The next export updates " + grid.Count(len(links), "test") + " in that tool.")
		return keep.Link(s, links)
	})
}

// setExternalID links one test by hand.
func (c commands) setExternalID() {
	test := c.selected()[0]
	parts.Prompt(c.s.Window.Canvas(), test.ID+" in another tool", "Its id in TestRail (C12), Xray (SHOP-12) or Azure (12). An export then updates that case.",
		cmp.Or(slices.Sorted(maps.Values(test.External))...), "OK", func(id string) error {
			return c.s.EditTests(func(s *store.Suite) (*store.Suite, error) { return keep.Link(s, keep.Links{test.ID: id}) })
		})
}

// exportChanged writes the tests that a tool has not been given as they are now.
func (c commands) exportChanged() {
	tools := format.That(format.WritesSuites).First(keep.Tools...)[:len(keep.Tools)]
	grid.PickFormat(c.s, "changes", tools, func(path string, format export.Format) {
		c.s.WhenReady(func(a *app.Analysis) {
			tests := keep.ChangedSinceExport(a.Kept.Base, format, a.Best())
			c.s.Warn("To retire in that tool", a.Kept.Retired(format))
			if len(tests.Tests) == 0 {
				c.s.Notify("No test is new or has changed since the last export to that tool, so nothing was written.")
				return
			}
			grid.WriteWith(c.s, a, tests, path, format, func(prepared *app.Analysis, w io.Writer) error {
				return output.WriteSuite(w, prepared, format, tests, export.Extras{})
			})
		})
	})
}
