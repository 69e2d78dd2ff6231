package session

import (
	"slices"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/document"
	"eventour/prioritize/suite"
)

// A testSelection holds ids, which mean something only in the document and the model that they were selected in.
type testSelection struct {
	testIDs    []string
	testsIn    *document.Document
	testsModel string
}

// SelectTests selects tests by their ids, in every view. The first is the one whose steps are shown.
func (s *Session) SelectTests(ids ...string) {
	if !slices.Equal(ids, s.SelectedTests()) {
		s.testSelection = testSelection{ids, s.doc, s.trail.Top()}
		s.announce(TestsSelected)
	}
}

// SelectedTests returns the ids of the selected tests. After an edit, the suite may lack some of them.
func (s *Session) SelectedTests() []string {
	if s.testsIn != s.doc || s.testsModel != s.trail.Top() {
		return nil
	}
	return s.testIDs
}

// A Badge is a word beside a test's title, such as "pinned". The list of tests can be filtered by it. The zero Badge is none.
type Badge struct {
	Text string
	Ink  fyne.ThemeColorName
}

// A BadgeSource gives tests a badge.
type BadgeSource struct {
	// Of is called after each change to Analysed and Topics. It returns a quick look-up, or nil if no test has a badge.
	Topics Topic
	Of     func(*app.Analysis) func(*suite.Test) Badge
}

// AddBadge registers a source of badges for the list of tests.
func (s *Session) AddBadge(b BadgeSource) {
	s.BadgeSources = append(s.BadgeSources, b)
	s.On(b.Topics, func() { s.announce(Badged) })
}
