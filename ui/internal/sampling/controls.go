package sampling

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/option"
	"eventour/app/project"
	"eventour/prioritize/sample"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/options"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// controls are the toolbar and the parameters.
type controls struct {
	draw, remove, export *widget.Button
	method, groups       *options.Select
	caption              *widget.Label
	toolbar              *fyne.Container

	confidence, accuracy, margin, size, rounds, seed *field
	independent                                      *widget.Check
	// typing is the field that is being typed in, and wrong what is amiss with it.
	typing *field
	wrong  error
}

// A field edits one of the options as it is typed.
type field struct {
	*parts.Entry
	option *option.Option
}

var (
	methodOption      = option.Named(option.Sampling, "by")
	independentOption = option.Named(option.Sampling, "independent")
	groupsOption      = option.Named(option.Sampling, "groups")
)

func groupings(method sample.Method) []option.Choice {
	var choices []option.Choice
	if method == sample.Refined {
		choices = []option.Choice{{Label: "over the suite"}}
	}
	return append(choices, groupsOption.Choices...)
}

func (t *tab) buildControls(content fyne.CanvasObject) fyne.CanvasObject {
	c := &t.controls
	c.draw = widget.NewButtonWithIcon("", theme.ViewRefreshIcon(), t.redraw)
	c.remove = widget.NewButton("Remove", t.remove)
	c.export = widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.export)
	c.method = options.For(t.s, methodOption)
	c.groups = options.For(t.s, groupsOption)
	c.caption = parts.Line("")
	c.confidence, c.accuracy, c.margin = t.field("confidence"), t.field("accuracy"), t.field("margin")
	c.size, c.rounds, c.seed = t.field("size"), t.field("rounds"), t.field("sample-seed")

	form := container.New(layout.NewFormLayout())
	for _, f := range []*field{c.confidence, c.accuracy, c.margin, c.size, c.rounds} {
		form.Add(widget.NewLabel(f.option.Title))
		form.Add(sized(f))
	}
	c.independent = widget.NewCheck(independentOption.Title, func(on bool) {
		o := t.s.Options()
		o.Sample.Independent = on
		t.s.SetOptions("", o)
	})
	c.toolbar = grid.Toolbar(
		container.NewHBox(container.New(parts.Width(96), c.draw), c.method, c.groups, widget.NewLabel("Seed"), container.New(parts.Width(56), c.seed.Entry)),
		c.caption,
		container.NewHBox(t.content.pages.Buttons, widget.NewSeparator(), c.remove, c.export))
	return container.NewBorder(c.toolbar, nil, container.NewHBox(parts.Pad(3, container.NewVBox(form, c.independent)), widget.NewSeparator()), nil, content)
}

func sized(f *field) fyne.CanvasObject { return container.New(parts.Width(72), f.Entry) }

func (t *tab) field(flag string) *field {
	c, f := &t.controls, &field{parts.NewEntry("", 1), option.Named(option.Sampling, flag)}
	f.OnChanged = func(text string) {
		if text = strings.TrimSpace(text); text != "" && strings.HasSuffix(f.option.Default, "%") {
			// A percentage may be typed without its sign.
			text = strings.TrimSuffix(text, "%") + "%"
		}
		o := t.s.Options()
		c.typing, c.wrong = f, f.option.Set(&o, text)
		if c.wrong == nil {
			t.s.SetOptions("sample "+flag, o)
		}
		t.fillControls()
	}
	f.OnLeft = func() {
		c.typing, c.wrong = nil, nil
		t.fillControls()
	}
	return f
}

// shownOptions are the project's, or those that an open sample file was drawn with.
func (t *tab) shownOptions() project.SampleOptions {
	if r := t.opened; r != nil {
		return project.SampleOptions{By: string(r.Method), Groups: r.Grouping, Size: r.Size, Confidence: r.Confidence,
			Accuracy: r.Accuracy, Margin: r.Margin, Rounds: r.Rounds, Independent: r.Independent, Seed: &r.Seed}
	}
	return t.s.Options().Sample
}

func (t *tab) fillControls() {
	c, o, free := &t.controls, t.shownOptions(), t.opened == nil
	usual := sample.Options{}.WithDefaults()
	size, _ := sample.Size(cmp.Or(o.Confidence, usual.Confidence), cmp.Or(o.Accuracy, usual.Accuracy), cmp.Or(o.Margin, usual.Margin)) // a draw reports the error
	for f, blank := range map[*field]string{
		c.confidence: c.confidence.option.Default, c.accuracy: c.accuracy.option.Default, c.margin: c.margin.option.Default,
		c.size: grid.Int(size).Text, c.rounds: "1", c.seed: fmt.Sprint(t.s.Options().SeedOrDefault()),
	} {
		if f.PlaceHolder != blank {
			f.SetPlaceHolder(blank)
		}
		if parts.SetEnabled(f, free); f != c.typing {
			f.Fill(f.option.Text(project.Options{Sample: o}))
		}
	}
	c.independent.Checked = o.Independent
	parts.SetEnabled(c.independent, free && (o.Rounds > 1 || o.Independent))
	c.independent.Refresh()
	method := sample.Method(cmp.Or(o.By, string(sample.Random)))
	c.method.Fill(methodOption.Choices, o.By)
	c.groups.Fill(groupings(method), o.Groups)
	parts.SetVisible(c.groups, method != sample.Random)
	parts.SetEnabled(c.method, free)
	parts.SetEnabled(c.groups, free)
	parts.SetEnabled(c.draw, free)
	parts.SetEnabled(c.remove, free && (t.s.Sample() != nil || t.err != nil))
	parts.SetEnabled(c.export, t.s.Sample() != nil)
	if c.draw.Text, c.draw.Importance = "Draw", widget.HighImportance; t.drawn() {
		c.draw.Text, c.draw.Importance = "Redraw", widget.MediumImportance
	}
	if c.caption.Text, c.caption.Importance = t.caption(size), widget.MediumImportance; c.wrong != nil {
		c.caption.Text, c.caption.Importance = session.Sentence(c.wrong), widget.DangerImportance
	}
	c.toolbar.Refresh()
}

// caption gives the size of the sample, and says where that is not the one that was asked for.
func (t *tab) caption(formula int) string {
	if !t.drawn() {
		return ""
	}
	r, asked := t.s.Sample().Record, t.shownOptions()
	text := grid.Int(len(r.Tests)).Text + " of " + grid.Count(r.Population(), "test")
	switch {
	case t.opened != nil:
		return text + ". To draw others, open their model or suite."
	case len(r.Tests) == r.Population() && r.Rounds == 1:
		return "All " + grid.Count(r.Population(), "test") + ". For fewer, type a size."
	case asked.Size == 0 && r.Size > formula && r.Size == len(r.Groups):
		return text + ", so that each group has one."
	case r.Rounds > 1:
		return text + ", in " + grid.Count(r.Rounds, "round") + "."
	}
	return text + "."
}
