package shell

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// tabs shows one of several panels, and builds each when it is first in view.
type tabs struct {
	// strip has the titles, and content the chosen panel.
	strip, content *fyne.Container
	into           *parts.Anchor
	views          []*session.View
	titles         []*parts.Tab
	built          map[*session.View]fyne.CanvasObject
	at             int
	inView         bool
	// wrap puts round a panel whatever it is shown with.
	wrap func(v *session.View, panel fyne.CanvasObject) fyne.CanvasObject
}

// newTabs calls tapped after a click on a title.
func newTabs(s *session.Session, views []*session.View, tapped func(title string)) *tabs {
	t := &tabs{
		strip: container.New(layout.NewCustomPaddedHBoxLayout(0)), content: container.NewStack(), into: parts.NewAnchor(),
		views: views, built: map[*session.View]fyne.CanvasObject{},
		wrap: func(_ *session.View, panel fyne.CanvasObject) fyne.CanvasObject { return panel },
	}
	for _, v := range views {
		title := parts.NewTab(v.Title, nil, func() { tapped(v.Title) })
		t.titles = append(t.titles, title)
		t.strip.Add(title)
		followCount(s, v, title, t.strip)
	}
	return t
}

// followCount keeps a view's count on a tab in a row.
func followCount(s *session.Session, v *session.View, tab *parts.Tab, row *fyne.Container) {
	if tab.Alarm = v.Alarm; v.Count != nil {
		s.On(v.Topics, func() {
			tab.SetCount(v.Count())
			row.Layout.Layout(row.Objects, row.Size())
		})
	}
}

// index returns the position of the panel with that title, or -1.
func (t *tabs) index(title string) int {
	return slices.IndexFunc(t.views, func(v *session.View) bool { return v.Title == title })
}

// current returns nil if there are no panels.
func (t *tabs) current() *session.View {
	if len(t.views) == 0 {
		return nil
	}
	return t.views[t.at]
}

// hide tells the panels that they are out of view.
func (t *tabs) hide() {
	t.inView = false
	for i, v := range t.views {
		t.titles[i].SetChosen(false)
		v.SetVisible(false)
	}
}

// show brings the panel at a position into view.
func (t *tabs) show(at int) {
	if len(t.views) == 0 || t.inView && at == t.at {
		return
	}
	t.hide()
	t.at, t.inView = at, true
	v := t.views[at]
	if t.built[v] == nil {
		// Scrolled, so that no panel can make the window larger than the screen.
		t.built[v] = t.wrap(v, container.NewScroll(v.Object()))
	}
	t.titles[at].SetChosen(true)
	t.content.Objects = []fyne.CanvasObject{container.NewWithoutLayout(t.into), t.built[v]}
	t.content.Refresh()
	v.SetVisible(true)
}
