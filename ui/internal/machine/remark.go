package machine

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/esg"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

// A remark says what is wrong with a field, or with a whole element if field is nil.
type remark struct {
	about func(xmachine.Place) bool
	field *field
	box   *fyne.Container
	text  *widget.Label
	// mend, unless nil, returns buttons for a name that the field's expression uses and nothing defines.
	mend    func(name string) []fyne.CanvasObject
	buttons *fyne.Container
	shown   string
}

func small(importance widget.Importance) *widget.Label {
	label := parts.Paragraph("")
	label.Importance, label.SizeName = importance, theme.SizeNameCaptionText
	return label
}

// tight takes back some of the margin that text has of its own.
func tight(o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(-4, -4, -3, 0), o)
}

func (f *form) newRemark(about func(xmachine.Place) bool, of *field) *remark {
	r := &remark{about: about, field: of, box: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	r.box.Hide()
	f.remarks = append(f.remarks, r)
	return r
}

// problems adds a remark for the problems of an element that none of its fields shows.
func (f *form) problems(about func(xmachine.Place) bool) { f.add(f.newRemark(about, nil).box) }

// show says why the field's text is refused, or else gives the first of the problems.
func (r *remark) show(problems []model.Problem) {
	var p model.Problem
	source := ""
	if r.field != nil && r.field.refusal != nil {
		p = model.Problem{Severity: esg.Error, Message: r.field.refusal.Error()}
	} else if len(problems) > 0 {
		if p = problems[0]; r.field != nil && p.Place.To > 0 {
			source = r.field.Text
		}
	}
	parts.SetVisible(r.box, p.Message != "")
	if shown := p.Message + source; shown != r.shown && p.Message != "" {
		r.shown = shown
		r.fill(p, []rune(source))
	}
}

func (r *remark) fill(p model.Problem, source []rune) {
	text := small(widget.WarningImportance)
	if text.Text = p.Message; p.Severity == esg.Error {
		text.Importance, text.Text = widget.DangerImportance, strings.TrimSpace(brief(p)+" "+p.Remedy)
	}
	r.text, r.buttons, r.box.Objects = text, nil, []fyne.CanvasObject{tight(text)}
	if from, to := p.Place.From, min(p.Place.To, len(source)); from < to {
		r.box.Objects = []fyne.CanvasObject{container.New(layout.NewCustomPaddedLayout(-4, -8, 0, 0), excerpt(source, from, to)), tight(text)}
		if name := string(source[from:to]); r.mend != nil && strings.Contains(p.Message, ": "+name+" is neither a variable") {
			r.buttons = container.NewGridWithRows(1, r.mend(name)...)
			r.box.Objects = append(r.box.Objects, r.buttons)
		}
	}
	r.box.Refresh()
}

// brief leaves out the words that say where a mistake is, since the remark stands there.
func brief(p model.Problem) string {
	if _, rest, ok := strings.Cut(p.Message, fmt.Sprintf(", at character %d: ", p.Place.From+1)); ok && p.Code == "bad-expression" {
		if strings.HasPrefix(rest, "the ") || strings.HasPrefix(rest, "there ") {
			return session.Sentence(errors.New(rest))
		}
		return rest
	}
	return p.Message
}

// excerpt shows the text round some characters, with carets under them.
func excerpt(source []rune, from, to int) *widget.RichText {
	const width, lead = 32, 14
	start := max(0, min(from-lead, len(source)-width))
	end := min(len(source), start+width)
	to = min(to, end)
	part := func(text string, color fyne.ThemeColorName, inline bool) widget.RichTextSegment {
		style := widget.RichTextStyle{ColorName: color, Inline: inline, TextStyle: fyne.TextStyle{Monospace: true}, SizeName: theme.SizeNameCaptionText}
		return &widget.TextSegment{Text: strings.NewReplacer("\n", " ", "\t", " ").Replace(text), Style: style}
	}
	before, after := string(source[start:from]), string(source[to:end])
	if start > 0 {
		before = "…" + before
	}
	if end < len(source) {
		after += "…"
	}
	text := widget.NewRichText(part(before, look.Muted, true), part(string(source[from:to]), theme.ColorNameError, true), part(after+" ", look.Muted, false),
		part(strings.Repeat(" ", len([]rune(before)))+strings.Repeat("^", to-from), theme.ColorNameError, true))
	text.Truncation = fyne.TextTruncateClip
	return text
}
