package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/internal/await"
	"eventour/app/output"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// tableFormats are those of every result that is not a suite.
var tableFormats = format.That(format.WritesData)

func suiteFormats() format.List  { return format.That(format.WritesSuites) }
func resultFormats() format.List { return format.That(format.WritesResults) }

// formatVars are the lists of formats that flags name in their help and offer for completion.
func formatVars() kong.Vars {
	others := func(uses format.Use) string {
		return strings.Join(slices.DeleteFunc(format.That(uses).Names(), func(name string) bool { return slices.Contains(tableFormats.Names(), name) }), ", ")
	}
	return kong.Vars{
		"formats":      strings.Join(format.That(format.WritesData|format.WritesSuites|format.WritesModels|format.Draws).Names(), ", "),
		"tableFormats": strings.Join(tableFormats.Names(), ", "),
		"suiteFormats": others(format.WritesSuites),
		"modelFormats": others(format.WritesModels | format.Draws),
		"readings":     strings.Join(format.Readings(), ", "),
	}
}

// format returns the one that --format or -o asks for. Commands call it before their work, to fail early.
func (c *call) format(allowed format.List) (export.Format, error) {
	if strings.HasSuffix(strings.ToLower(c.Output), project.Extension) {
		return "", fmt.Errorf("%s is a project's name, and this result is no project; end the name in plain .json", c.Output)
	}
	name, choices := export.Format(strings.ToLower(c.Format)), strings.Join(allowed.Names(), ", ")
	if name == "" {
		switch f := cmp.Or(allowed.ForPath(c.Output), suiteFormats().ForPath(c.Output)); {
		case f != nil:
			name = f.Name
		case filepath.Ext(c.Output) != "":
			return "", fmt.Errorf("the extension of %s names no format; add --format with one of %s", c.Output, choices)
		default:
			name = export.Aligned
		}
	}
	if allowed.Named(name) == nil {
		return "", fmt.Errorf("this result cannot be written as %q; --format takes %s", name, choices)
	}
	if name == export.XLSX && c.toStdout() && isTerminal(c.Stdout) {
		return "", errors.New("a workbook cannot be shown here; name a file for it, as in -o tests.xlsx")
	}
	return name, c.protectWork()
}

// protectWork refuses an output file that holds a project or results, unless --force is given. It looks only once.
func (c *call) protectWork() error {
	if c.Force || c.toStdout() || c.replaceable == c.Output {
		return nil
	}
	work, err := await.Result(c.ctx, func() (string, error) { return format.WorkIn(c.Output), nil })
	if work != "" {
		return fmt.Errorf("%s holds %s, which would be lost; choose another name, or add --force to replace it", c.Output, work)
	}
	c.replaceable = c.Output
	return err
}

// reads refuses files that are about to be read if the output would replace one.
func (c *call) reads(paths ...string) error {
	out, errOut := os.Stat(c.Output)
	for _, path := range paths {
		if in, err := os.Stat(path); err == nil && errOut == nil && in.Mode().IsRegular() && os.SameFile(in, out) {
			return fmt.Errorf("the result would overwrite %s, which it is made from; choose another name", path)
		}
	}
	return nil
}

// checkWritable tries -o without changing it, before work that cannot simply be done again.
func (c *call) checkWritable() error {
	if info, err := os.Stat(c.Output); c.toStdout() || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	trial := errors.New("only a trial")
	if err := output.WriteFile(c.ctx, c.Output, "", func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return err
	}
	return nil
}

func (c *call) toStdout() bool { return c.Output == "" || c.Output == "-" || c.Output == "/dev/stdout" }

// write sends a result to -o, whole or not at all, or else to standard output.
func (c *call) write(format export.Format, result func(io.Writer) error) error {
	if !c.toStdout() {
		if err := c.protectWork(); err != nil {
			return err
		}
		c.bar.progress("Writing", 0, 0)
		return output.WriteFile(c.ctx, c.Output, format, result)
	}
	c.bar.clear()
	return output.WriteTo(c.ctx, c.Stdout, func(w io.Writer) error {
		if width := terminalWidth(c.Stdout); format == export.Aligned && width > 0 {
			w = &wrapper{w: w, width: width}
		}
		return result(w)
	})
}

// writeWithSummary ends a table with the summary. With a file, the summary goes to standard error instead.
func (c *call) writeWithSummary(format export.Format, summary string, result func(io.Writer) error) error {
	err := c.write(format, func(w io.Writer) error {
		if err := result(w); err != nil || format != export.Aligned || summary == "" {
			return err
		}
		_, err := fmt.Fprintf(w, "\n%s\n", printable(summary))
		return err
	})
	if err == nil && !c.toStdout() {
		c.say("%s", strings.TrimSpace(fmt.Sprintf("Wrote %s. %s", c.Output, summary)))
	}
	return err
}

// writeSuite writes the analysis's suite, ranked if it has been.
func (c *call) writeSuite(format export.Format, a *app.Analysis, summary string, extras export.Extras) error {
	return c.writeTests(format, a, a.Best(), summary, extras)
}

// writeTests writes a part of the analysis's suite.
func (c *call) writeTests(format export.Format, a *app.Analysis, tests *suite.Suite, summary string, extras export.Extras) error {
	a, warnings, err := output.Prepare(c.ctx, a, format, tests, c.bar.progress)
	if err != nil {
		return err
	}
	c.warn(warnings...)
	if len(extras.Results) > 0 && format != export.Aligned && resultFormats().Named(format) == nil {
		c.warn(fmt.Sprintf("the format %s has no place for the results that came with these tests", format))
	}
	if err := c.writeWithSummary(format, summary, func(w io.Writer) error { return output.WriteSuite(w, a, format, tests, extras) }); err != nil {
		return err
	}
	return c.keepExported(a, format, tests)
}

// writeResult writes a result as JSON, or as its tables.
func writeResult[T any](c *call, format export.Format, summary string, asJSON T, tables ...export.Table) error {
	return c.writeWithSummary(format, summary, func(w io.Writer) error {
		if format != export.JSON {
			return export.WriteTables(w, format, tables...)
		}
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(asJSON)
	})
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// terminalWidth is 0 for anything but a terminal.
func terminalWidth(w io.Writer) (width int) {
	if f, ok := w.(*os.File); ok {
		width, _, _ = term.GetSize(int(f.Fd()))
	}
	return width
}

// printable keeps a name in a message from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
