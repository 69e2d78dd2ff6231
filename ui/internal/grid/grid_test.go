package grid

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/prioritize/cluster"
	"eventour/ui/internal/look"
)

func show(t testing.TB, o fyne.CanvasObject) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Light))
	w := test.NewTempWindow(t, o)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(400, 140))
}

// numbered shows a table whose row i is named T(i+1), and counts the cells that it asks for.
func numbered(t testing.TB, rows int) (*Table, *int) {
	table, asked := NewTable(), new(int)
	show(t, table)
	table.Set([]Column{{Title: "Test"}, {Title: "Rest", Number: true, Hint: "By three"}, {Title: "Path"}}, rows, func(row, column int) Cell {
		*asked++
		return []Cell{Text(fmt.Sprint("T", row+1)), Int(row % 3), Text(strings.Repeat("long\nway ", 500))}[column]
	})
	return table, asked
}

func texts(table *Table) []string {
	var all []string
	for _, o := range test.WidgetRenderer(table).Objects() {
		if text, ok := o.(*canvas.Text); ok {
			all = append(all, text.Text)
		}
	}
	return all
}

func TestALongTableAsksForFewCells(t *testing.T) {
	table, asked := numbered(t, 100_000)
	table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	if !slices.Contains(texts(table), "T100000") || table.Selected() != 99_999 || *asked > 300 {
		t.Errorf("End selected row %d, showed %q and asked for %d cells", table.Selected(), texts(table), *asked)
	}
}

func TestLongTextIsCutAndShownInFullAsATip(t *testing.T) {
	table, _ := numbered(t, 1)
	edges, path := table.edges(), texts(table)[2]
	if !strings.HasPrefix(path, "long way") || !strings.HasSuffix(path, "…") || textWidth(path, textSize, false) > edges[3]-edges[2] || edges[3] > 400 {
		t.Errorf("%q stands between %v", path, edges)
	}
	if tip := table.tipAt(fyne.NewPos(300, 30)); len(tip) <= len(path) {
		t.Errorf("the tip is %q", tip)
	}
	if got := cut(Cell{Text: "start " + strings.Repeat("middle ", 30) + "end", KeepEnd: true}, 200, textSize); !strings.HasPrefix(got, "start") ||
		!strings.HasSuffix(got, "end") || textWidth(got, textSize, false) > 201 {
		t.Errorf("cut in the middle, it is %q", got)
	}
	table.Select(0)
	if table.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace}); !strings.HasPrefix(table.tip, "Path: long way") {
		t.Errorf("Space shows %q", table.tip)
	}
	if whole, header := table.tipAt(fyne.NewPos(10, 30)), table.tipAt(fyne.NewPos(edges[1]+10, 10)); whole != "" || header != "By three" {
		t.Errorf("the tips are %q and %q", whole, header)
	}
}

func TestAPathIsCutBetweenWords(t *testing.T) {
	show(t, NewTable())
	path := Cell{Text: strings.Repeat("Open the catalogue › ", 9) + "Pay now", KeepEnd: true}
	for width := float32(220); width < 600; width += 13 {
		got := cut(path, width, textSize)
		start, end, _ := strings.Cut(got, " … ")
		if !strings.HasPrefix(path.Text, start+" ") || !strings.HasPrefix(end, "› ") || !strings.HasSuffix(path.Text, end) {
			t.Errorf("at %v it is %q", width, got)
		}
	}
}

func TestHeadersSortAndTheSelectionKeepsItsRow(t *testing.T) {
	table, _ := numbered(t, 11)
	var chosen []int
	table.OnSelected = func(row int) { chosen = append(chosen, row) }
	test.TapAt(table, fyne.NewPos(20, 23+22+5))
	rest := table.edges()[1] + 15
	for _, click := range []struct {
		x    float32
		want []int
	}{{15, []int{0, 1, 2}}, {15, []int{10, 9, 8}}, {15, []int{0, 1, 2}}, {rest, []int{2, 5, 8}}, {rest, []int{0, 3, 6}}} {
		test.TapAt(table, fyne.NewPos(click.x, 10))
		if got := []int{table.RowAt(0), table.RowAt(1), table.RowAt(2)}; !slices.Equal(got, click.want) || table.Selected() != 1 {
			t.Errorf("rows %v with %d selected, want %v with 1", got, table.Selected(), click.want)
		}
	}
	table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if !slices.Equal(chosen, []int{1, 4, None}) {
		t.Errorf("OnSelected got %v", chosen)
	}
}

func TestFewerRowsAndColumnsLeaveNothingDangling(t *testing.T) {
	table, _ := numbered(t, 100)
	table.SortBy(1)
	table.Select(99)
	table.Set([]Column{{Title: "Only"}}, 2, func(row, _ int) Cell { return Text([]string{"b", "a"}[row]) })
	if got := texts(table); table.Selected() != None || !slices.Equal(got, []string{"b", "a", "Only"}) {
		t.Errorf("shows %q with %d selected", got, table.Selected())
	}
	table.Empty = "Nothing yet"
	table.Set(nil, 0, nil)
	table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	if got := texts(table); !slices.Equal(got, []string{"Nothing yet"}) {
		t.Errorf("shows %q", got)
	}
}

func TestDraggingScrollsAndWidens(t *testing.T) {
	table, _ := numbered(t, 1000)
	drag := func(from fyne.Position, dx, dy float32) {
		table.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: from.AddXY(dx, dy)}, Dragged: fyne.NewDelta(dx, dy)})
		table.DragEnd()
	}
	drag(fyne.NewPos(396, 30), 0, 500)
	if !slices.Contains(texts(table), "T1000") {
		t.Errorf("the thumb at the bottom shows %q", texts(table))
	}
	before := table.edges()[1]
	if drag(fyne.NewPos(before, 10), 40, 0); table.edges()[1] != before+40 {
		t.Errorf("the edge went from %v to %v", before, table.edges()[1])
	}
}

func TestNumbersHaveSeparators(t *testing.T) {
	if got := Number(1234.567, 2).Text + " " + Int(-3).Text + " " + Count(1, "test") + " " + Count(3008, "step"); got != "1,234.57 -3 1 test 3,008 steps" {
		t.Error(got)
	}
}

func TestAPlotFillsItsPixelsAndFollowsTheTheme(t *testing.T) {
	plot := NewPlot()
	show(t, plot)
	plot.Set(chart.Curves("x", "y", []chart.Series{{Name: "a", Y: []float64{0, 1}}}))
	light := plot.draw(601, 211).(*image.RGBA)
	fyne.CurrentApp().Settings().SetTheme(look.Theme(look.Dark))
	dark := plot.draw(601, 211).(*image.RGBA)
	if light.Rect != image.Rect(0, 0, 601, 211) || slices.Max(light.Pix[len(light.Pix)*3/4:]) == 0 || slices.Equal(light.Pix, dark.Pix) {
		t.Errorf("the picture of %v is blank at the bottom, or the same in both themes", light.Rect)
	}
}

func TestAFrameShowsOneThingAtATime(t *testing.T) {
	content := widget.NewLabel("results")
	frame := NewFrame(content)
	show(t, frame)
	if frame.Set("Draw something.", "Old."); content.Visible() || frame.Says() != "Draw something." {
		t.Errorf("the empty frame says %q", frame.Says())
	}
	if frame.Set("", "Old."); !content.Visible() || !frame.notice.Visible() || frame.Says() != "Old." {
		t.Errorf("the stale frame says %q", frame.Says())
	}
}

func BenchmarkMapOf10000Events(b *testing.B) {
	rows, random := make([][]float64, 10_000), rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		rows[i] = []float64{random.Float64(), random.Float64(), random.Float64()}
	}
	found, err := cluster.Find(b.Context(), rows, cluster.Options{Clusters: 8})
	if err != nil {
		b.Fatal(err)
	}
	scattered, err := chart.Scatter(rows, found)
	if err != nil {
		b.Fatal(err)
	}
	plot := NewPlot()
	show(b, plot)
	for b.Loop() {
		plot.Set(scattered.Chart())
		plot.draw(400, 140)
	}
}

func BenchmarkSort100000(b *testing.B) {
	table := NewTable()
	show(b, table)
	table.Set([]Column{{Title: "Test"}}, 100_000, func(row, _ int) Cell { return Text(fmt.Sprint("T", row*7919%100_000)) })
	for b.Loop() {
		table.sorted = None
		table.SortBy(0)
	}
}
