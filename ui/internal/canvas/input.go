package canvas

import (
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"eventour/app/diagram"
	"eventour/ui/internal/canvas/internal/board"
)

// The canvas is not Tappable or DoubleTappable: those would delay every click, so the board counts clicks itself.
var _ interface {
	fyne.Draggable
	fyne.Scrollable
	fyne.Shortcutable
	desktop.Mouseable
	desktop.Hoverable
	desktop.Cursorable
	desktop.Keyable
} = (*Canvas)(nil)

func modifiers(m fyne.KeyModifier) board.Modifiers {
	return board.Modifiers{
		Shift: m&fyne.KeyModifierShift != 0,
		Ctrl:  m&(fyne.KeyModifierControl|fyne.KeyModifierShortcutDefault) != 0,
		Alt:   m&fyne.KeyModifierAlt != 0,
	}
}

// heldNow asks the driver, since keys, drags and the wheel come without their modifiers.
func heldNow() board.Modifiers {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return modifiers(driver.CurrentKeyModifiers())
	}
	return board.Modifiers{}
}

func button(b desktop.MouseButton) board.Button {
	switch b {
	case desktop.MouseButtonSecondary:
		return board.Secondary
	case desktop.MouseButtonTertiary:
		return board.Middle
	}
	return board.Primary
}

// MouseDown implements [desktop.Mouseable].
func (c *Canvas) MouseDown(e *desktop.MouseEvent) {
	c.begin(func() { c.board.Press(point(e.Position), button(e.Button), modifiers(e.Modifier), time.Now()) })
}

// MouseUp implements [desktop.Mouseable].
func (c *Canvas) MouseUp(e *desktop.MouseEvent) {
	c.board.Move(point(e.Position), modifiers(e.Modifier))
	c.do(func() { c.board.Release(button(e.Button)) })
}

func (c *Canvas) pointerAt(p fyne.Position) {
	if c.board.Move(point(p), heldNow()) {
		c.sync()
	}
}

// MouseIn implements [desktop.Hoverable].
func (c *Canvas) MouseIn(e *desktop.MouseEvent) { c.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (c *Canvas) MouseMoved(e *desktop.MouseEvent) { c.pointerAt(e.Position) }

// MouseOut implements [desktop.Hoverable].
func (c *Canvas) MouseOut() { c.do(c.board.Out) }

// Dragged implements [fyne.Draggable].
func (c *Canvas) Dragged(e *fyne.DragEvent) {
	c.pointerAt(e.Position)
	if c.ticker != nil {
		return
	}
	last := time.Now()
	c.ticker = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if c.board.Tick(time.Since(last)) {
			c.sync()
		}
		last = time.Now()
	}}
	c.ticker.Start()
}

// DragEnd implements [fyne.Draggable].
func (c *Canvas) DragEnd() {
	c.stopTicker()
	c.do(c.board.Drop)
}

func (c *Canvas) stopTicker() {
	if c.ticker != nil {
		c.ticker.Stop()
		c.ticker = nil
	}
}

// Scrolled implements [fyne.Scrollable].
func (c *Canvas) Scrolled(e *fyne.ScrollEvent) {
	// Fyne reports 25 for a notch, which is a short way on a diagram. macOS reports the fingers' own travel.
	speed, notch := 2.4, 60.0
	if runtime.GOOS == "darwin" {
		speed = 1
	}
	by := diagram.Point{X: float64(e.Scrolled.DX), Y: float64(e.Scrolled.DY)}.Mul(speed)
	c.do(func() { c.board.Wheel(point(e.Position), by, notch, heldNow()) })
}

// Cursor implements [desktop.Cursorable].
func (c *Canvas) Cursor() desktop.Cursor {
	return [...]desktop.Cursor{
		board.Arrow: desktop.DefaultCursor, board.Hand: desktop.PointerCursor, board.Crosshair: desktop.CrosshairCursor,
	}[c.board.Cursor()]
}

// FocusGained implements [fyne.Focusable].
func (c *Canvas) FocusGained() {
	c.board.Focused = true
	c.raster.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (c *Canvas) FocusLost() {
	c.board.Focused = false
	c.board.HoldSpace(false)
	c.raster.Refresh()
}

// KeyDown implements [desktop.Keyable].
func (c *Canvas) KeyDown(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		c.board.HoldSpace(true)
	}
}

// KeyUp implements [desktop.Keyable].
func (c *Canvas) KeyUp(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		c.board.HoldSpace(false)
	}
}

// TypedRune implements [fyne.Focusable]. Letters are taken here and not as keys, or the N that opens a field would
// then be typed into it.
func (c *Canvas) TypedRune(r rune) { c.do(func() { c.board.Rune(r, heldNow()) }) }

var keys = map[fyne.KeyName]board.Key{
	fyne.KeyRight: board.KeyRight, fyne.KeyDown: board.KeyDown, fyne.KeyLeft: board.KeyLeft, fyne.KeyUp: board.KeyUp,
	fyne.KeyReturn: board.KeyEnter, fyne.KeyEnter: board.KeyEnter, fyne.KeyEscape: board.KeyEscape,
	fyne.KeyDelete: board.KeyDelete, fyne.KeyBackspace: board.KeyDelete, fyne.KeyInsert: board.KeyInsert,
	fyne.KeyPageDown: board.KeyPageDown, fyne.KeyPageUp: board.KeyPageUp, fyne.KeyF2: board.KeyF2, fyne.KeyF10: board.KeyF10,
}

func (c *Canvas) key(name fyne.KeyName, held board.Modifiers) bool {
	key, known := keys[name]
	if !known || !c.board.Key(key, held) {
		return false
	}
	c.sync()
	return true
}

// TypedKey implements [fyne.Focusable]. Other keys, such as F1 or F5, go on to the window's own handler.
func (c *Canvas) TypedKey(e *fyne.KeyEvent) {
	held := board.Modifiers{Shift: heldNow().Shift}
	if e.Name == fyne.Key1 && held.Shift {
		c.Fit()
	} else if window := c.window(); !c.key(e.Name, held) && window != nil && window.OnTypedKey() != nil {
		window.OnTypedKey()(e)
	}
}

// TypedShortcut implements [fyne.Shortcutable].
func (c *Canvas) TypedShortcut(s fyne.Shortcut) {
	switch s := s.(type) {
	case *fyne.ShortcutSelectAll:
		c.SelectAll()
		return
	case *desktop.CustomShortcut:
		if c.key(s.KeyName, modifiers(s.Modifier)) {
			return
		}
	}
	if c.on.Shortcut != nil {
		c.on.Shortcut(s)
	}
}
