package session

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventour/app/format/export"
	"eventour/app/option"
	"eventour/app/output"
	"eventour/app/task"
	"eventour/ui/internal/picker"
)

// A Front is what a session asks of the window. Its methods are the session's own; a test supplies another.
type Front interface {
	// Notify shows a sentence over the diagram for a few seconds.
	Notify(text string)
	// Tell shows paragraphs, such as an import's warnings, until they are dismissed.
	Tell(title string, paragraphs ...string)
	// Confirm calls yes if the tester presses the button named verb.
	Confirm(title, question, verb string, yes func())
	// Pick asks for a file to open or to save, and calls done unless that is cancelled. It touches no file, and has
	// asked before it gives one to replace. Kind is a position in the request's Kinds.
	Pick(r picker.Request, done func(path string, kind int))
	// ShowTab brings the tab or inspector with that title into view.
	ShowTab(title string)
	// EnterTab is ShowTab for a tab, and gives it the keyboard.
	EnterTab(title string)
}

// Fail shows an error under a title such as "Could not export". It passes over nil and a cancellation, and reports
// whether there was any error.
func (s *Session) Fail(title string, err error) bool {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.Tell(title, Sentence(err))
	}
	return err != nil
}

// Warn shows warnings, each as a [Sentence], if there are any.
func (s *Session) Warn(title string, warnings []string) {
	var sentences []string
	for _, warning := range warnings {
		sentences = append(sentences, Sentence(errors.New(warning)))
	}
	if len(sentences) > 0 {
		s.Tell(title, sentences...)
	}
}

// Sentence gives an error the window's names for options, a full stop and, unless it starts with a path, a capital.
func Sentence(err error) string {
	text := option.Spell(err.Error(), func(opt *option.Option) string { return "“" + opt.Title + "”" })
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Write writes a file in the background, whole or not at all, and tells the tester how it went. Format may be empty.
// It refuses the file that is open.
func (s *Session) Write(path string, format export.Format, write func(io.Writer) error) {
	s.WriteUntil(path, format, func(_ context.Context, w io.Writer) error { return write(w) })
}

// WriteUntil is [Session.Write] for work that may take long before it writes, and so must watch for cancellation.
func (s *Session) WriteUntil(path string, format export.Format, write func(context.Context, io.Writer) error) {
	s.writeThen(path, format, write, func() {})
}

func (s *Session) writeThen(path string, format export.Format, write func(context.Context, io.Writer) error, written func()) {
	name := filepath.Base(path)
	if s.doc.IsSource(path) {
		s.Tell("Could not write "+name, "That is the file you have open. Choose another name.")
		return
	}
	Go(s, "Writing "+name, func(ctx context.Context, _ task.Progress) (struct{}, error) {
		return struct{}{}, output.WriteFile(ctx, path, format, func(w io.Writer) error { return write(ctx, w) })
	}, func(_ struct{}, err error) {
		if !s.Fail("Could not write "+name, err) {
			s.Notify("Wrote " + path)
			written()
		}
	})
}
