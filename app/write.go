package app

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"eventour/app/format/export"
	"eventour/app/internal/safefile"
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

// ForExport works out what a format shows beside the tests: for a workbook, the attributes and memberships.
// Where that fails, the tests can still be written, and a warning says why they stand alone.
func (a *Analysis) ForExport(ctx context.Context, format export.Format, tests *suite.Suite, progress Progress) (*Analysis, []string, error) {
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
// A workbook also gets [Analysis.Sheets], and the requirements that s covers.
func (a *Analysis) WriteSuite(w io.Writer, format export.Format, s *suite.Suite, extras export.Extras) error {
	if format == export.XLSX {
		extras.Tables = append(a.Sheets(), extras.Tables...)
		if trace := a.Trace(s, extras.Results); len(trace) > 0 {
			const fitInCell = 2000
			extras.Tables = append(extras.Tables, trace.Table(fitInCell))
		}
	}
	return export.WriteSuite(w, format, s, extras)
}
