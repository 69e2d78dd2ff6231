package shell

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// tabs shows one of several panels, and builds each when it is first in view.
type tabs struct {
	content *fyne.Container
	into    *parts.Anchor
	bar     *container.AppTabs
	views   []*session.View
	inView  bool
}

func newTabs(s *session.Session, views []*session.View) *tabs {
	t := &tabs{bar: container.NewAppTabs(), views: views, into: parts.NewAnchor()}
	for _, v := range views {
		item := container.NewTabItem(v.Title, container.NewStack())
		t.bar.Append(item)
		if v.Count != nil {
			s.On(v.Topics, func() { t.count(item, v) })
		}
	}
	t.bar.OnSelected = func(*container.TabItem) { t.update() }
	// The anchor has no size, or a click on a title would leave the focus in the panel that it hides.
	t.content = container.NewStack(container.NewWithoutLayout(t.into), t.bar)
	return t
}

func (t *tabs) count(item *container.TabItem, v *session.View) {
	text := v.Title
	if n := v.Count(); n > 0 {
		text = fmt.Sprintf("%s (%d)", text, n)
	}
	if text != item.Text {
		item.Text = text
		t.bar.Refresh()
	}
}

// choose selects the panel with that title, and reports whether there is one.
func (t *tabs) choose(title string) bool {
	i := slices.IndexFunc(t.views, func(v *session.View) bool { return v.Title == title })
	if i >= 0 {
		t.bar.SelectIndex(i)
	}
	return i >= 0
}

func (t *tabs) setInView(inView bool) {
	if inView != t.inView {
		t.inView = inView
		t.update()
	}
}

func (t *tabs) update() {
	at := t.bar.SelectedIndex()
	for i, v := range t.views {
		if i != at || !t.inView {
			v.SetVisible(false)
		}
	}
	if at < 0 || !t.inView {
		return
	}
	if holder := t.bar.Items[at].Content.(*fyne.Container); len(holder.Objects) == 0 {
		// Scrolled, so that no panel can make the window larger than the screen.
		holder.Add(container.NewScroll(t.views[at].Object()))
	}
	t.views[at].SetVisible(true)
}
