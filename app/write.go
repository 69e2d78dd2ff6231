package app

import (
	"bufio"
	"context"
	"io"

	"eventour/app/export"
	"eventour/app/internal/safefile"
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
	buffer := bufio.NewWriterSize(cancellable{ctx, w}, 1<<16)
	if err := write(buffer); err != nil {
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
