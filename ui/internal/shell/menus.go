package shell

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"eventour/app"
	"eventour/ui/internal/about"
	"eventour/ui/internal/learning"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// menus pairs the items of the menu bar with their actions.
type menus []menuEntry

type menuEntry struct {
	parts.Action
	item *fyne.MenuItem
}

type menu struct {
	label   string
	actions []parts.Action
}

var gap parts.Action

func (sh *Shell) menuBar() []menu {
	e, s := sh.editor, sh.s
	return []menu{
		{"File", sh.fileMenu()},
		{"Edit", []parts.Action{
			sh.asKeys(e.Undo, &fyne.ShortcutUndo{}), sh.asKeys(e.Redo, &fyne.ShortcutRedo{}), gap,
			sh.asKeys(e.Cut, &fyne.ShortcutCut{Clipboard: sh.app.Clipboard()}),
			sh.asKeys(e.Copy, &fyne.ShortcutCopy{Clipboard: sh.app.Clipboard()}),
			sh.asKeys(e.Paste, &fyne.ShortcutPaste{Clipboard: sh.app.Clipboard()}),
			e.Duplicate, e.Delete, gap, sh.asKeys(e.SelectAll, &fyne.ShortcutSelectAll{}), e.Find, sh.paletteAction(),
		}},
		{"Draw", []parts.Action{
			e.Add, e.AddConnected, e.Rename, e.MakeInitial, gap, e.Connect, e.Loop, e.ConnectEnds, gap,
			e.Update, e.Ends, e.Guard, e.LabelToGuard, gap, e.MoveHead, e.MoveTail, e.Straighten, gap, e.Arrange,
		}},
		{"Model", slices.Concat([]parts.Action{
			e.Refine, e.RefineWith, e.Extract, e.Inline, e.Detach, gap, e.Enter, e.Leave, e.TestAlone, gap,
			e.NewGraph, e.NewMachine, {Label: "This diagram", Children: []parts.Action{about.Action(s), e.RenameModel, e.DuplicateModel, e.DeleteModel}}, gap,
		}, sh.commands(session.ModelMenu))},
		{"Tests", append(sh.commands(session.TestsMenu), gap,
			parts.Action{Label: "What the suite guarantees…", Enabled: sh.active, Do: sh.status.explain},
			parts.Action{Label: "Work out again", Shortcut: parts.Ctrl(fyne.KeyR), Enabled: sh.active, Do: s.Recompute},
			parts.Action{Label: "Cancel the work under way", Shortcut: parts.Ctrl(fyne.KeyPeriod), Do: sh.status.cancel})},
		{"View", sh.viewMenu()},
		{"Help", []parts.Action{
			{Label: "Keys and gestures", Shortcut: parts.Ctrl(fyne.KeySlash), Do: sh.showKeys}, {Label: "About Eventour", Do: sh.showAbout},
		}},
	}
}

func (sh *Shell) active() bool { return sh.editor.Active }

func (sh *Shell) fileMenu() []parts.Action {
	recent, examples := parts.Action{Label: "Open recent"}, parts.Action{Label: "Open an example"}
	for _, entry := range sh.recent() {
		label := recentLabel(entry, func(path string) string { return tail(path, 70) })
		recent.Children = append(recent.Children, parts.Action{Label: label, Do: func() { sh.guard(func() { sh.openRecent(entry) }) }})
	}
	for _, example := range app.Examples() {
		examples.Children = append(examples.Children, parts.Action{Label: example.Title, Do: func() { sh.guard(func() { sh.openExample(example.Name) }) }})
	}
	return slices.Concat([]parts.Action{
		{Label: "New project", Shortcut: parts.Ctrl(fyne.KeyN), Do: sh.newGraphProject},
		{Label: "New project with a machine", Shortcut: parts.CtrlShift(fyne.KeyN), Do: sh.newMachineProject},
		sh.openAction(), sh.openCodeAction(), recent, examples, sh.joinAction(), {Label: learning.DrawLabel, Do: sh.drawFromTests}, gap, sh.saveAction(),
		{Label: "Save as…", Shortcut: parts.CtrlShift(fyne.KeyS), Enabled: sh.hasProject, Do: func() { sh.saveAs(func() {}) }},
		{Label: "Reload from disk", Enabled: func() bool { return sh.s.Document().Source() != "" }, Do: sh.reload}, gap,
	}, sh.commands(session.FileMenu), []parts.Action{
		gap, {Label: "Import warnings…", Enabled: func() bool { return len(sh.s.Document().Warnings) > 0 }, Do: sh.showWarnings},
		{Label: "Recover unsaved work…", Do: func() {
			orphans := sh.keeper.Orphans()
			if sh.offerRecovery(orphans); len(orphans) == 0 {
				sh.s.Notify("No work was left unsaved.")
			}
		}},
		gap, {Label: "Close", Shortcut: parts.Ctrl(fyne.KeyW), Enabled: sh.active, Do: func() { sh.guard(sh.closeDocument) }},
		{Label: quitLabel, Shortcut: parts.Ctrl(fyne.KeyQ), Do: sh.quit},
	})
}

const quitLabel = "Quit"

// tail returns the end of a path that is longer than limit.
func tail(path string, limit int) string {
	if runes := []rune(path); len(runes) > limit {
		return "…" + string(runes[len(runes)-limit:])
	}
	return path
}

func (sh *Shell) viewMenu() []parts.Action {
	e, w := sh.editor, sh.work
	var places []parts.Action
	for i, area := range session.Areas {
		places = append(places, parts.Action{
			Label: string(area), Shortcut: parts.Ctrl(fyne.KeyName(strconv.Itoa(i + 1))), Do: func() { w.enter(area) },
			Enabled: func() bool { return sh.active() && (area != session.ModelArea || sh.hasProject()) },
		})
	}
	goTo := parts.Action{Label: "Go to", Enabled: sh.active, Children: []parts.Action{
		{Label: "Diagram", Shortcut: parts.Ctrl(fyne.Key0), Enabled: sh.hasProject, Do: func() {
			if !w.diagramInView() {
				w.showArea(session.ModelArea)
			}
			e.Canvas.Focus()
		}},
		{Label: "Project tree", Shortcut: parts.CtrlShift(fyne.KeyO), Do: w.model.focus(func(c fyne.Canvas) { c.Focus(w.model.tree.List) }),
			Enabled: func() bool { return sh.hasProject() && w.model.hasChoice() }},
		{Label: "Inspector", Shortcut: parts.Ctrl(fyne.KeyI), Enabled: sh.hasProject, Do: w.model.focus(w.model.intoInspector.FocusNext)},
		{Label: "Next inspector of the machine", Shortcut: parts.CtrlShift(fyne.KeyI), Do: w.model.focus(w.model.nextInspector), Enabled: w.model.onMachine},
		gap,
	}}
	for _, area := range session.Areas {
		for _, tab := range w.viewsIn(area) {
			goTo.Children = append(goTo.Children, parts.Action{Label: tab.Title, Enabled: sh.active, Do: func() { w.enterTab(tab.Title) }})
		}
	}
	mode := func(label string, m look.Mode) parts.Action {
		return parts.Action{Label: label, Do: func() { sh.setMode(m) }, Checked: func() bool { return sh.app.Preferences().String(themeKey) == string(m) }}
	}
	return slices.Concat(places, []parts.Action{goTo, gap, e.ZoomIn, e.ZoomOut, e.NaturalSize, e.Fit, e.Overview, gap}, sh.commands(session.ViewMenu), []parts.Action{
		gap, sh.roomAction(), gap,
		mode("Light", look.Light), mode("Dark", look.Dark), mode("As the desktop is", look.System),
	})
}

func (sh *Shell) roomAction() parts.Action {
	return parts.Action{Label: "Hide or show the side panes", Shortcut: parts.Ctrl(fyne.KeyJ), Enabled: sh.hasProject, Do: func() { sh.work.toggleRoom() }}
}

// commands lists the plug-ins' items of a menu, with a line between those of two plug-ins. So that a menu fits the
// screen, the exports without a key and the commands on selected tests have submenus.
func (sh *Shell) commands(in session.Menu) []parts.Action {
	var actions []parts.Action
	exports, onTests := parts.Action{Label: "Export"}, parts.Action{Label: "Selected tests"}
	for i, c := range sh.s.Commands {
		if slices.Contains(sh.firstCommands, i) && in != session.FileMenu {
			actions = append(actions, gap)
		}
		a := sh.commandAction(c)
		switch what, isExport := strings.CutPrefix(c.Label, "Export "); {
		case c.Menu != in:
		case c.OnTests:
			onTests.Children = append(onTests.Children, a)
		case isExport && c.Key == "":
			a.Label = strings.ToUpper(what[:1]) + what[1:]
			exports.Children = append(exports.Children, a)
		default:
			actions = append(actions, a)
		}
	}
	if onTests.Children != nil {
		actions = slices.Insert(actions, 0, onTests)
	}
	if exports.Children != nil {
		actions = slices.Insert(actions, min(1, len(actions)), exports)
	}
	return actions
}

func (sh *Shell) commandAction(c session.Command) parts.Action {
	a := parts.Action{Label: c.Label, Checked: c.Checked, Enabled: func() bool { return sh.active() && (c.Enabled == nil || c.Enabled()) }}
	a.Do = func() {
		sh.finishEditing()
		c.Do()
	}
	if c.Key != "" && c.Shift {
		a.Shortcut = parts.CtrlShift(c.Key)
	} else if c.Key != "" {
		a.Shortcut = parts.Ctrl(c.Key)
	}
	return a
}

// asKeys makes a menu item do what its keys do: it goes to whatever has the focus, in a dialog too, and else to the
// diagram. On a Mac the keys themselves come this way, since the system's menu bar takes them first.
func (sh *Shell) asKeys(a parts.Action, keys fyne.Shortcut) parts.Action {
	onDiagram := a
	a.Enabled, a.InDialogs, a.Do = nil, true, func() {
		c := sh.Window.Canvas()
		if focused, ok := c.Focused().(fyne.Shortcutable); ok && c.Focused() != sh.editor.Canvas {
			focused.TypedShortcut(keys)
		} else if c.Overlays().Top() == nil {
			onDiagram.Try()
		}
	}
	return a
}

// stealsKeys reports whether a Mac's menu bar would keep an item's keys from text fields, as it would N or Delete.
func stealsKeys(a parts.Action) bool {
	_, local := a.Shortcut.(parts.Local)
	return local && !a.InDialogs
}

func (sh *Shell) buildMenus() {
	sh.menus = nil
	bar := fyne.NewMainMenu()
	for _, m := range sh.menuBar() {
		bar.Items = append(bar.Items, parts.MenuOf(m.label, m.actions, func(a parts.Action, item *fyne.MenuItem) {
			if a.Do == nil && len(a.Children) == 0 {
				return
			}
			sh.menus = append(sh.menus, menuEntry{a, item})
			if item.IsQuit = a.Label == quitLabel; a.Do == nil {
				return
			}
			if sh.systemMenus && stealsKeys(a) {
				item.Label, item.Shortcut = a.Label+"  ("+keysText(a.Shortcut)+")", nil
			}
			item.Action = func() {
				// Fyne serves a menu's shortcuts even under a dialog.
				if a.InDialogs || sh.Window.Canvas().Overlays().Top() == nil {
					a.Try()
					sh.updateMenus()
				}
			}
		}))
	}
	sh.Window.SetMainMenu(bar)
}

// updateMenus enables the tools, and writes into the items, which a menu reads when it opens. Refreshing the bar would close an open menu,
// so that is left for a changed tick, which needs room made for it.
func (sh *Shell) updateMenus() {
	for _, t := range sh.tools {
		parts.SetEnabled(t, t.action.Possible())
	}
	ticked := false
	for _, m := range sh.menus {
		m.item.Disabled = !m.Possible()
		if m.Checked != nil && m.Checked() != m.item.Checked {
			m.item.Checked, ticked = !m.item.Checked, true
		}
	}
	if ticked {
		sh.Window.MainMenu().Refresh()
	}
}

// catchKeys hands the diagram the keys that nothing else takes.
func (sh *Shell) catchKeys() {
	c, e := sh.Window.Canvas(), sh.editor
	for _, keys := range []fyne.Shortcut{
		&fyne.ShortcutUndo{}, &fyne.ShortcutRedo{}, &fyne.ShortcutCut{}, &fyne.ShortcutCopy{}, &fyne.ShortcutPaste{}, &fyne.ShortcutSelectAll{},
	} {
		c.AddShortcut(keys, e.TypedShortcut)
	}
	for _, a := range e.SharedKeys() {
		c.AddShortcut(&desktop.CustomShortcut{KeyName: a.Shortcut.Key(), Modifier: a.Shortcut.Mod()}, e.TypedShortcut)
	}
	c.SetOnTypedKey(func(key *fyne.KeyEvent) {
		switch top := c.Overlays().Top(); {
		case top != nil && key.Name == fyne.KeyEscape:
			top.Hide()
		case top == nil && key.Name == fyne.KeyF1:
			sh.showKeys()
		case top == nil && c.Focused() == nil && sh.focusDiagram() && c.Focused() != nil:
			// The diagram passes on the keys that it has no use for, but by then it has the focus.
			c.Focused().TypedKey(key)
		}
	})
}

// focusDiagram gives the diagram the focus, and reports whether it is in view to take it.
func (sh *Shell) focusDiagram() bool {
	inView := sh.active() && sh.work.diagramInView()
	if inView {
		sh.editor.Canvas.Focus()
	}
	return inView
}
