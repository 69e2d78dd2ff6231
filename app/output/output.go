// Package output writes suites and results together with what the analysis knows of them.
package output

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"eventour/app"
	formats "eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/internal/safefile"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/prioritize/suite"
)

// WriteFile writes a file in the given format, which may be empty, whole or not at all.
// A failure or a cancellation leaves any old file as it was.
func WriteFile(ctx context.Context, path string, format export.Format, write func(io.Writer) error) error {
	return safefile.Write(path, func(w io.Writer) error {
		if _, err := io.WriteString(w, format.FilePrefix()); err != nil {
			return err
		}
		return WriteTo(ctx, w, write)
	})
}

// WriteTo buffers what write writes to w, and makes it fail once ctx is cancelled.
func WriteTo(ctx context.Context, w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := cmp.Or(write(cancellable{ctx, buffer}), ctx.Err()); err != nil {
		return err
	}
	return buffer.Flush()
}

type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(data)
}

// Prepare works out what a format shows beside the tests: for a workbook, the attributes and memberships.
// Where that fails, the tests can still be written, and a warning says why they stand alone.
func Prepare(ctx context.Context, a *app.Analysis, format export.Format, tests *suite.Suite, progress task.Progress) (*app.Analysis, []string, error) {
	if format != export.XLSX {
		return a, nil, nil
	}
	var warnings []string
	if split := export.Warning(format, tests); split != "" {
		warnings = append(warnings, split)
	}
	clustered, err := a.Cluster(ctx, progress)
	if err != nil {
		return a, append(warnings, "the workbook has no attributes or memberships: "+err.Error()), ctx.Err()
	}
	return clustered, warnings, nil
}

// WriteSuite writes s, which is the analysis's suite or a part of it.
// A workbook also gets the attributes, the memberships, and the requirements that s covers.
func WriteSuite(w io.Writer, a *app.Analysis, format export.Format, s *suite.Suite, extras export.Extras) error {
	if format == export.XLSX {
		extras.Appendix = sheets(a)
		if traced := trace.Requirements(a, s, extras.Results); len(traced) > 0 {
			const fitInCell = 2000
			extras.Tables = append(extras.Tables, traced.Table(fitInCell))
		}
	}
	return formats.WriteSuite(w, format, s, extras)
}

// WriteResults is [export.WriteResults] with the analysis's sheets in a workbook.
func WriteResults(w io.Writer, a *app.Analysis, format export.Format, s *suite.Suite, results []suite.Result, fields ...export.Field) error {
	if format == export.XLSX {
		return WriteSuite(w, a, format, s.WithWalks(results), export.Extras{Results: results})
	}
	return export.WriteResults(w, format, s, results, fields...)
}
