// Package session is the state that all parts of the window share, and the way that they plug into it.
//
// A plug-in is a package with a func Install(*session.Session), listed in ui/plugins.go. It registers what it offers
// with [Session.AddTab], [Session.AddInspector] and [Session.AddCommand], and builds no widget until it is asked to:
//
//	func Install(s *session.Session) {
//		t := &tab{s: s}
//		s.AddTab(session.Panel{Title: "Tests", In: session.TestsArea, Build: t.build, Topics: session.Analysed, Refresh: t.refresh})
//		s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export suite…", Key: fyne.KeyE, Do: t.export})
//	}
//
// Everything here belongs to the window's goroutine, except [Session.Post]. Package sessiontest runs a plug-in in a test.
package session

import (
	"sync"

	"fyne.io/fyne/v2"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/model/catalog"
	"eventour/app/project"
)

// A Topic is a kind of change. Topics combine with |.
type Topic uint

// The topics. Opening a document announces them all.
const (
	Opened        Topic = 1 << iota // Document
	Edited                          // Project and Options, even by a move
	Filed                           // the document was saved
	Checked                         // Problems
	Analysed                        // Analysis, Err and Stale
	Selected                        // Place
	Sampled                         // Sample
	Ran                             // Results and LastRun
	Recorded                        // the kept suite or the history
	Overlaid                        // Overlay
	Working                         // Jobs and their progress
	TestsSelected                   // SelectedTests
	Badged                          // what the BadgeSources give
	Themed                          // Theme

	everything = Themed<<1 - 1
)

// A Session is one window's document and all that follows from it.
type Session struct {
	// Window is the parent for pop-ups.
	Window fyne.Window
	Front

	post      func(func())
	listeners []listener
	doc       *document.Document
	theme     diagram.Theme
	jobs      []*Job
	running   sync.WaitGroup
	layers    []layer
	sample    *Sample
	outcomes
	live
	position
	testSelection
	registry
}

type listener struct {
	topics Topic
	call   func()
}

// New returns a session with a project that holds nothing. Post must run a function on the window's goroutine, later.
func New(w fyne.Window, front Front, post func(func())) *Session {
	return &Session{Window: w, Front: front, post: post, doc: document.Empty()}
}

// Post runs f on the window's goroutine, and may be called from any. Unlike fyne.Do, it does so in tests too.
func (s *Session) Post(f func()) { s.post(f) }

// On calls f after each change to any of the topics, once for changes that come together.
func (s *Session) On(topics Topic, f func()) { s.listeners = append(s.listeners, listener{topics, f}) }

func (s *Session) announce(topics Topic) {
	for _, l := range s.listeners {
		if l.topics&topics != 0 {
			l.call()
		}
	}
}

// Open replaces the document without a question, and drops the jobs, layers, sample and results of the old one.
func (s *Session) Open(doc *document.Document) {
	for _, j := range s.Jobs() {
		j.Drop()
	}
	s.doc, s.layers, s.sample, s.outcomes, s.live = doc, nil, nil, outcomes{}, live{}
	s.goHome()
	s.readPast()
	s.recompute()
	s.announce(everything)
}

// Document returns what is open, for its file, title and last saved project. Edit it only through the session.
func (s *Session) Document() *document.Document { return s.doc }

// Project returns the project, which must not be written to. It is nil while an imported suite is open.
func (s *Session) Project() *project.Project {
	if s.doc.Suite != nil {
		return nil
	}
	return s.doc.Project()
}

// Do makes an edit as one undo step. If it is refused, Do tells the tester why and returns false.
func (s *Session) Do(e edit.Edit) (edit.Change, bool) {
	change, err := s.Type("", e)
	if err != nil {
		s.Notify(err.Error())
	}
	return change, err == nil
}

// Type is Do for a field that edits as one types: consecutive edits with the same non-empty spell are one undo step,
// and the caller shows a refusal.
func (s *Session) Type(spell string, e edit.Edit) (edit.Change, error) {
	before := s.doc.Project()
	change, err := s.doc.Type(spell, e)
	if err == nil {
		s.changed(before, change.Model, false)
	}
	return change, err
}

// Undo takes back the last step, and shows the diagram that it was made in.
func (s *Session) Undo() {
	before := s.doc.Project()
	s.changed(before, s.doc.Undo(), true)
}

// Redo makes the last undone step again.
func (s *Session) Redo() {
	before := s.doc.Project()
	s.changed(before, s.doc.Redo(), true)
}

func (s *Session) changed(before *project.Project, model string, show bool) {
	if s.doc.Project() == before {
		return
	}
	topics := Edited | Overlaid
	if s.keepPlace(before, model, show) {
		topics |= Selected
	}
	s.announce(topics | s.catchUp())
}

// Save writes the project to path, which becomes its file, takes its folder along and keeps its tests.
func (s *Session) Save(path string) error {
	if err := s.doc.Save(path); err != nil {
		return err
	}
	aside, err := s.doc.TakePastAlong()
	if aside != "" {
		s.Tell("Another project's tests were there", "Its kept tests and runs have been moved to "+aside+".")
	}
	if !s.Fail("The project is saved, but its kept tests and runs could not be taken along", err) {
		s.keepWhenReady()
		s.keepOthers()
	}
	s.announce(Filed)
	return nil
}

// Options returns the options in force, for a suite too. Their Model is the one at the top of the diagram shown:
// results follow the tester from one root to another.
func (s *Session) Options() project.Options {
	o := s.doc.Project().Options
	o.Model = s.trail.Top()
	return o
}

// SetOptions changes the options as an undo step; spell is as for [Session.Type]. Another Model is shown and tested.
// The maps, slices and pointers in [Session.Options] are shared, so replace them and never write into them.
func (s *Session) SetOptions(spell string, o project.Options) {
	p, model := s.doc.Project(), o.Model
	if chosen, _ := catalog.Chosen(p); chosen == model {
		o.Model = p.Options.Model
	}
	_, _ = s.Type(spell, edit.SetOptions{Options: o}) // never refused
	if model != "" && model != s.trail.Top() {
		s.GoTo(document.Follow(p, model, nil), diagram.Selection{})
	}
}

// Theme says whether the window is light or dark, for what is drawn without Fyne's theme.
func (s *Session) Theme() diagram.Theme { return s.theme }

// SetTheme records that the window has become light or dark.
func (s *Session) SetTheme(t diagram.Theme) {
	if t != s.theme {
		s.theme = t
		s.announce(Themed)
	}
}
