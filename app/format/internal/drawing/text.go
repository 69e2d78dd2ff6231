package drawing

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"eventour/app/internal/names"
)

// blocks are the tags that start a new line.
var blocks = strings.Fields("br p div li tr td th hr h1 h2 h3 h4 h5 h6 ul ol table blockquote pre")

// Text returns what a browser shows of some HTML, with a line for each of its lines that is not blank.
func Text(markup string) string {
	if !strings.ContainsAny(markup, "<&") {
		return Lines(markup)
	}
	var text strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			// A < that starts no whole tag is text.
			text.Write(tokens.Raw())
			return Lines(text.String())
		case html.TextToken:
			if !hidden {
				text.Write(tokens.Text())
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			tag, _ := tokens.TagName()
			if hidden = kind == html.StartTagToken && (string(tag) == "style" || string(tag) == "script"); slices.Contains(blocks, string(tag)) {
				text.WriteByte('\n')
			}
		}
	}
}

// Lines tidies the spaces of each line, and drops the blank ones.
func Lines(text string) string {
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(text, "\ufffd")) {
		if line = names.OneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// A Report gathers what an import left out or had to choose, as one warning of each sort.
type Report struct {
	sorts []string
	items map[string][]string
	seen  map[[2]string]bool
}

// Add names one more item, such as a shape, of which a sentence holds.
func (r *Report) Add(sentence, item string) {
	if r.seen == nil {
		r.items, r.seen = map[string][]string{}, map[[2]string]bool{}
	}
	if r.items[sentence] == nil {
		r.sorts = append(r.sorts, sentence)
	}
	if !r.seen[[2]string{sentence, item}] {
		r.items[sentence], r.seen[[2]string{sentence, item}] = append(r.items[sentence], item), true
	}
}

func (r *Report) warnings() (all []string) {
	for _, sentence := range r.sorts {
		all = append(all, sentence+": "+names.Few(r.items[sentence]))
	}
	return all
}
