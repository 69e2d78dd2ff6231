package export

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// A Story is a shrunk failure in words.
type Story struct {
	// Heading names the tests, and Steps say what each step does and expects. The last says what came instead.
	Heading string
	Steps   []string
	// Replay is the command that runs the steps, or is empty.
	Replay string
}

// StoryOf puts a form into words.
func StoryOf(f suite.Form) Story {
	const mostNamed = 100
	verb := "fail"
	if f.Status == suite.Error {
		verb = "break"
	}
	if len(f.IDs) == 1 {
		verb += "s"
	}
	story := Story{Heading: fmt.Sprintf("%s %s in %s", words.List(f.IDs, mostNamed), verb, words.Count(len(f.Shrunk), "step")), Replay: f.Replay}
	if f.Flaky {
		story.Heading += ", though not each time"
	}
	for _, step := range f.Shrunk[:len(f.Shrunk)-1] {
		text := stepText(step)
		if expected := step.Expected(); expected != "" {
			text += arrow + expected
		}
		story.Steps = append(story.Steps, text)
	}
	last := f.Shrunk[len(f.Shrunk)-1]
	outcome := Explain(suite.Result{Expected: f.ShrunkExpected, Actual: f.ShrunkActual, Message: f.ShrunkMessage})
	story.Steps = append(story.Steps, stepText(last)+": "+outcome)
	return story
}

// Brief cuts a result's message to its first line if the result has a story, which then tells the rest.
func Brief(r suite.Result) suite.Result {
	if len(r.Shrunk) > 0 && r.Status == suite.Failed {
		r.Message, _, _ = strings.Cut(r.Message, "\n")
	}
	return r
}

func stepText(step suite.Step) string { return strings.Join(strings.Fields(step.Instruction()), " ") }

// String writes the story for a log, on several lines.
func (s Story) String() string {
	text := s.Heading + ":"
	for n, step := range s.Steps {
		text += fmt.Sprintf("\n  %d. %s", n+1, strings.ReplaceAll(strings.TrimSpace(step), "\n", "\n     "))
	}
	if s.Replay != "" {
		text += "\n  Replay: " + s.Replay
	}
	return text
}

// failureText is the body of a JUnit failure, which a CI server shows without the other tests' bodies.
func failureText(message string, r suite.Result) string {
	for _, form := range suite.Forms([]suite.Result{r}) {
		message += "\n\n" + StoryOf(form).String()
	}
	return message
}

// writeStory leaves an error to the writer's next use. Markdown gets a code block, in which a name stays text.
func writeStory(w io.Writer, format Format, story Story) {
	text := strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, story.String())
	if format == Markdown {
		text = "    " + strings.ReplaceAll(text, "\n", "\n    ")
	}
	fmt.Fprintf(w, "\n%s\n", text)
}
