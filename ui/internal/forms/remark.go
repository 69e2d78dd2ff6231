package forms

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/app/typed"
	"eventour/esg"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/xmachine/expr"
)

// A remark says what is wrong with a field, or with a whole element if field is nil.
type remark struct {
	about func(model.Problem) bool
	field *Field
	box   *fyne.Container
	text  *widget.Label
	shown string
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

func (f *Form) newRemark(about func(model.Problem) bool, of *Field) *remark {
	r := &remark{about: about, field: of, box: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	r.box.Hide()
	f.remarks = append(f.remarks, r)
	return r
}

// Problems adds a remark for the problems of an element that none of its fields shows.
func (f *Form) Problems(about func(model.Problem) bool) { f.Add(f.newRemark(about, nil).box) }

// show says why the field's text is refused or what is wrong with its expression, or else gives the first of the problems.
func (r *remark) show(problems []model.Problem) {
	var p model.Problem
	var mistake *expr.Error
	x, source := r.field, ""
	if x != nil && x.expression != nil {
		mistake = x.expression.mistake()
	}
	switch {
	case x != nil && x.refusal != nil:
		p = model.Problem{Severity: esg.Error, Message: x.refusal.Error()}
	case mistake != nil:
		p = model.Problem{Severity: esg.Error, Message: strings.TrimSuffix(capitalised(mistake.Message), ".") + ".", Remedy: mistake.Remedy}
		p.Place.From, p.Place.To, source = mistake.From, mistake.To, x.Text
	case x != nil && x.expression != nil && len(x.expression.offers) > 0:
	case len(problems) > 0:
		if p = problems[0]; x != nil && p.Place.To > 0 {
			source = x.Text
		}
	}
	parts.SetVisible(r.box, p.Message != "")
	if shown := p.Message + source; shown != r.shown && p.Message != "" {
		r.shown = shown
		r.fill(p, []rune(source))
		if mistake != nil && typed.Undefined(source, mistake) != "" {
			r.box.Objects = append(r.box.Objects, container.NewGridWithRows(1, x.expression.mends(typed.Undefined(source, mistake))...))
		}
		r.box.Refresh()
	}
}

func (r *remark) fill(p model.Problem, source []rune) {
	r.text = small(widget.WarningImportance)
	if r.text.Text = p.Message; p.Severity == esg.Error {
		r.text.Importance, r.text.Text = widget.DangerImportance, strings.TrimSpace(brief(p)+" "+p.Remedy)
	}
	r.box.Objects = []fyne.CanvasObject{tight(r.text)}
	if from, to := p.Place.From, min(p.Place.To, len(source)); from < to {
		r.box.Objects = []fyne.CanvasObject{container.New(layout.NewCustomPaddedLayout(-4, -8, 0, 0), excerpt(source, from, to)), tight(r.text)}
	}
}

// capitalised starts a sentence with a capital, unless it starts with a name.
func capitalised(text string) string {
	if strings.HasPrefix(text, "the ") || strings.HasPrefix(text, "there ") || strings.HasPrefix(text, "it ") || strings.HasPrefix(text, "this ") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// brief leaves out the words that say where a mistake is, since the remark stands there.
func brief(p model.Problem) string {
	if _, rest, ok := strings.Cut(p.Message, fmt.Sprintf(", at character %d: ", p.Place.From+1)); ok && p.Code == "bad-expression" {
		return capitalised(rest)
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
