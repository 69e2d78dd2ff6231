package grid

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/look"
)

// A renderer draws the table afresh for each change, with the boxes and texts of the time before.
type renderer struct {
	*Table
	objects []fyne.CanvasObject
	boxes   pool[canvas.Rectangle]
	texts   pool[canvas.Text]
	tipText *widget.Label
}

type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) next() *T {
	if p.used++; p.used > len(p.items) {
		p.items = append(p.items, new(T))
	}
	return p.items[p.used-1]
}

// CreateRenderer implements [fyne.Widget].
func (t *Table) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{Table: t, tipText: &widget.Label{Wrapping: fyne.TextWrapWord}}
}

func (r *renderer) Destroy()                     {}
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(120, r.headerHeight()+2*rowHeight) }
func (r *renderer) Layout(fyne.Size)             { r.Refresh() }

func (r *renderer) Refresh() {
	upright, level := r.tracks()
	r.top, r.left = min(max(r.top, 0), float64(upright.span)), min(max(r.left, 0), level.span)
	r.objects, r.boxes.used, r.texts.used = r.objects[:0], 0, 0
	size, edges := r.Size(), r.edges()
	for place, y := int(r.top), r.headerHeight(); place < r.rows && y < size.Height; place++ {
		height := r.heightAt(place, edges)
		r.drawRow(place, y, height, edges)
		y += height
	}
	r.drawHeader(edges)
	if r.rows == 0 {
		r.text(Cell{Text: r.Empty, Ink: look.Muted}, textSize, fyne.TextAlignCenter, 0, r.headerHeight()+rowHeight/2, size.Width)
	}
	thumb := theme.Color(theme.ColorNameScrollBar)
	if upright.span > 0 {
		r.box(thumb, 2.5, size.Width-7, upright.thumb(float32(r.top)), 5, upright.length)
	}
	if level.span > 0 {
		r.box(thumb, 2.5, level.thumb(r.left), size.Height-7, level.length, 5)
	}
	if r.accept != nil {
		r.objects = append(r.objects, r.entry)
	}
	if r.tip != "" {
		r.drawTip()
	}
	canvas.Refresh(r.Table)
}

func (r *renderer) box(fill color.Color, radius, x, y, width, height float32) *canvas.Rectangle {
	box := r.boxes.next()
	box.FillColor, box.CornerRadius, box.StrokeWidth = fill, radius, 0
	box.Move(fyne.NewPos(x, y))
	box.Resize(fyne.NewSize(width, height))
	r.objects = append(r.objects, box)
	return box
}

// text draws a cell's text in a space one row high.
func (r *renderer) text(cell Cell, size float32, align fyne.TextAlign, x, y, width float32) {
	if cell.Text == "" {
		return
	}
	text := r.texts.next()
	text.Text, text.TextSize, text.Alignment = cut(cell, width-2*margin, size), size, align
	text.Color, text.TextStyle.Bold = theme.Color(cmp.Or(cell.Ink, theme.ColorNameForeground)), cell.Bold
	text.Move(fyne.NewPos(x+margin, y))
	text.Resize(fyne.NewSize(width-2*margin, rowHeight))
	r.objects = append(r.objects, text)
}

// inView calls draw for each column that can be seen.
func (r *renderer) inView(edges []float32, draw func(column int, align fyne.TextAlign, x, width float32)) {
	for i, c := range r.columns {
		align := fyne.TextAlignLeading
		if c.Number {
			align = fyne.TextAlignTrailing
		}
		if edges[i+1] > r.left && edges[i] < r.left+r.Size().Width {
			draw(i, align, edges[i]-r.left, edges[i+1]-edges[i])
		}
	}
}

func (r *renderer) drawRow(place int, y, height float32, edges []float32) {
	switch width := r.Size().Width; {
	case r.source != nil:
		r.drawCells(place, y, height, edges)
	case place == r.selected:
		r.box(theme.Color(theme.ColorNameSelection), 0, 0, y, width, height)
		// The rules keep the row distinct among tinted cells.
		rule := Fade(theme.Color(theme.ColorNamePrimary), 0.6)
		r.box(rule, 0, 0, y, width, 1)
		r.box(rule, 0, 0, y+height-1, width, 1)
	case r.also[r.RowAt(place)]:
		r.box(theme.Color(theme.ColorNameSelection), 0, 0, y, width, height)
	case place == r.hovered:
		r.box(theme.Color(theme.ColorNameHover), 0, 0, y, width, height)
	case place%2 == 1:
		r.box(Fade(theme.Color(theme.ColorNameHover), 0.4), 0, 0, y, width, height)
	}
	y += r.lineInset()
	r.inView(edges, func(column int, align fyne.TextAlign, x, width float32) {
		cell := r.cell(r.RowAt(place), column)
		if cell.Tint != nil {
			r.box(cell.Tint, 3, x+1, y+2, max((width-2)*float32(min(cmp.Or(cell.Bar, 1), 1)), 2), rowHeight-4)
		}
		r.drawSegments(cell.Segments, x+margin/2, y, width-margin)
		lines := []Cell{cell}
		if r.columns[column].Wrap {
			lines, _ = r.lines(cell, width)
		}
		for i, line := range lines {
			r.text(line, textSize, align, x, y+lineHeight*float32(i), width)
		}
	})
}

func (r *renderer) drawSegments(segments []Segment, x, y, whole float32) {
	for _, s := range segments {
		width := whole * float32(s.Share)
		if width >= 2 {
			r.box(s.Tint, 2, x, y+3, width-1, rowHeight-6)
		}
		if textWidth(s.Text, noteSize, false)+4 <= width {
			r.text(Text(s.Text), noteSize, fyne.TextAlignCenter, x-margin, y, width+2*margin-1)
		}
		x += width
	}
}

func (r *renderer) drawHeader(edges []float32) {
	height, rule := r.headerHeight(), theme.Color(theme.ColorNameSeparator)
	r.box(theme.Color(theme.ColorNameHeaderBackground), 0, 0, 0, r.Size().Width, height)
	r.inView(edges, func(column int, align fyne.TextAlign, x, width float32) {
		title := Cell{Text: r.columns[column].Title, Bold: true}
		if column == r.sorted {
			title.Ink = theme.ColorNamePrimary
			r.drawArrow(x+width/2, title.Ink)
		}
		r.text(title, textSize, align, x, 0, width)
		r.text(Cell{Text: r.columns[column].Note, Ink: look.Muted}, noteSize, align, x, noteHeight+1, width)
		r.box(rule, 0, x+width-1, 5, 1, height-11)
	})
	if r.focused {
		rule = theme.Color(theme.ColorNamePrimary)
	}
	r.box(rule, 0, 0, height-1, r.Size().Width, 1)
}

// drawArrow puts a small triangle above a title, where it takes none of a narrow column's width.
func (r *renderer) drawArrow(x float32, ink fyne.ThemeColorName) {
	for i := float32(0); i < 4; i++ {
		half := i + 1
		if r.reversed {
			half = 4 - i
		}
		r.box(theme.Color(ink), 0, float32(int(x))-half, 1+i, 2*half, 1)
	}
}

func (r *renderer) drawTip() {
	size := r.Size()
	width := min(textWidth(r.tip, theme.TextSize(), false)+2*theme.InnerPadding()+2, 640, size.Width-8)
	r.tipText.SetText(r.tip)
	r.tipText.Resize(fyne.NewSize(width, 0))
	height := r.tipText.MinSize().Height
	x, y := min(r.at.X+8, size.Width-width-4), r.at.Y+16
	if y+height > size.Height {
		y = max(r.at.Y-height-6, 0)
	}
	box := r.box(theme.Color(theme.ColorNameMenuBackground), 4, max(x, 0), y, width, height)
	box.StrokeColor, box.StrokeWidth = theme.Color(theme.ColorNameDisabled), 1
	r.tipText.Move(box.Position())
	r.tipText.Resize(box.Size())
	r.objects = append(r.objects, r.tipText)
}
