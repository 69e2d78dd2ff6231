package sampling

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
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
	// typing is the field that is being typed in, and wrong what is amiss with it.
	typing *field
	wrong  error
}

// A field edits one of the options as it is typed.
type field struct {
	*parts.Entry
	get func(project.SampleOptions) string
}

var methods = []options.Choice{
	{Value: string(sample.Random), Label: "At random"},
	{Value: string(sample.Proportional), Label: "In proportion"},
	{Value: string(sample.Refined), Label: "Evenly spread"},
}

func groupings(method sample.Method) []options.Choice {
	var choices []options.Choice
	if method == sample.Refined {
		choices = []options.Choice{{Label: "over the suite"}}
	}
	for _, g := range app.Groupings() {
		choices = append(choices, options.Choice{Value: g.Name, Label: "by " + g.Title})
	}
	return choices
}

func (t *tab) buildControls(content fyne.CanvasObject) fyne.CanvasObject {
	c := &t.controls
	c.draw = widget.NewButtonWithIcon("", theme.ViewRefreshIcon(), t.redraw)
	c.remove = widget.NewButton("Remove", t.remove)
	c.export = widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.export)
	c.method = options.NewSelect(t.s, func(o *project.Options, name string) { o.Sample.By = name })
	c.groups = options.NewSelect(t.s, func(o *project.Options, name string) { o.Sample.Groups = name })
	c.caption = parts.Line("")
	c.confidence = t.share("confidence", func(o *project.SampleOptions) *float64 { return &o.Confidence })
	c.accuracy = t.share("accuracy", func(o *project.SampleOptions) *float64 { return &o.Accuracy })
	c.margin = t.share("margin", func(o *project.SampleOptions) *float64 { return &o.Margin })
	c.size = t.count("size", func(o *project.SampleOptions) *int { return &o.Size })
	c.rounds = t.count("rounds", func(o *project.SampleOptions) *int { return &o.Rounds })
	c.seed = t.seedField()

	form := container.New(layout.NewFormLayout(),
		widget.NewLabel("How sure you want to be"), sized(c.confidence),
		widget.NewLabel("Tests you expect to pass"), sized(c.accuracy),
		widget.NewLabel("Fault rate you can accept"), sized(c.margin),
		widget.NewLabel("Size of a round"), sized(c.size),
		widget.NewLabel("Rounds"), sized(c.rounds))
	c.toolbar = grid.Toolbar(
		container.NewHBox(container.New(parts.Width(96), c.draw), c.method, c.groups, widget.NewLabel("Seed"), container.New(parts.Width(56), c.seed.Entry)),
		c.caption,
		container.NewHBox(t.content.pages.Buttons, widget.NewSeparator(), c.remove, c.export))
	return container.NewBorder(c.toolbar, nil, container.NewHBox(parts.Pad(3, form), widget.NewSeparator()), nil, content)
}

func sized(f *field) fyne.CanvasObject { return container.New(parts.Width(72), f.Entry) }

func (t *tab) field(name string, get func(project.SampleOptions) string, set func(*project.SampleOptions, string) error) *field {
	c, f := &t.controls, &field{parts.NewEntry("", 1), get}
	f.OnChanged = func(text string) {
		o := t.s.Options()
		if c.typing, c.wrong = f, set(&o.Sample, strings.TrimSpace(text)); c.wrong == nil {
			t.s.SetOptions("sample "+name, o)
		}
		t.fillControls()
	}
	f.OnLeft = func() {
		c.typing, c.wrong = nil, nil
		t.fillControls()
	}
	return f
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'g', 10, 64) + "%" }

// share is a field for a percentage, with or without its sign.
func (t *tab) share(name string, of func(*project.SampleOptions) *float64) *field {
	return t.field(name, func(o project.SampleOptions) string {
		if *of(&o) == 0 {
			return ""
		}
		return percent(*of(&o))
	}, func(o *project.SampleOptions, text string) error {
		share, err := app.ParseShare(strings.TrimSuffix(text, "%") + "%")
		if err != nil && text != "" {
			return errors.New("type a percentage above 0 and below 100, or nothing")
		}
		// As on the command line, a size that was given makes way for the formula.
		*of(o), o.Size = share, 0
		return nil
	})
}

func (t *tab) count(name string, of func(*project.SampleOptions) *int) *field {
	return t.field(name, func(o project.SampleOptions) string {
		if *of(&o) == 0 {
			return ""
		}
		return strconv.Itoa(*of(&o))
	}, func(o *project.SampleOptions, text string) error {
		n, err := strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(text))
		if text != "" && (err != nil || n < 1) {
			return errors.New("type a whole number that is 1 or more, or nothing")
		}
		*of(o) = n
		return nil
	})
}

func (t *tab) seedField() *field {
	return t.field("seed", func(o project.SampleOptions) string {
		if o.Seed == nil {
			return ""
		}
		return fmt.Sprint(*o.Seed)
	}, func(o *project.SampleOptions, text string) error {
		if o.Seed = nil; text == "" {
			return nil
		}
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("type a whole number that is 0 or more, or nothing")
		}
		o.Seed = &seed
		return nil
	})
}

// shownOptions are the project's, or those that an open sample file was drawn with.
func (t *tab) shownOptions() project.SampleOptions {
	if r := t.opened; r != nil {
		return project.SampleOptions{By: string(r.Method), Groups: r.Grouping, Size: r.Size, Confidence: r.Confidence,
			Accuracy: r.Accuracy, Margin: r.Margin, Rounds: r.Rounds, Seed: &r.Seed}
	}
	return t.s.Options().Sample
}

func (t *tab) fillControls() {
	c, o, free := &t.controls, t.shownOptions(), t.opened == nil
	usual := sample.Options{}.WithDefaults()
	size, _ := sample.Size(cmp.Or(o.Confidence, usual.Confidence), cmp.Or(o.Accuracy, usual.Accuracy), cmp.Or(o.Margin, usual.Margin)) // a draw reports the error
	for f, blank := range map[*field]string{
		c.confidence: percent(usual.Confidence), c.accuracy: percent(usual.Accuracy), c.margin: percent(usual.Margin),
		c.size: grid.Int(size).Text, c.rounds: "1", c.seed: fmt.Sprint(t.s.Options().SeedOrDefault()),
	} {
		if f.PlaceHolder != blank {
			f.SetPlaceHolder(blank)
		}
		if parts.SetEnabled(f, free); f != c.typing {
			f.Fill(f.get(o))
		}
	}
	method := sample.Method(cmp.Or(o.By, string(sample.Random)))
	c.method.Fill(methods, o.By)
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
