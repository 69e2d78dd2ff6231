package document

import (
	"context"

	"eventour/app/diagram"
	"eventour/app/format"
)

// Pasted returns a document for a drawing that came as text. No file holds it, so it counts as unsaved.
func Pasted(ctx context.Context, drawing *format.Opened) (*Document, error) {
	p, err := diagram.Spread(ctx, drawing.Project)
	if err != nil {
		return nil, err
	}
	d, err := New(ctx, p)
	if err == nil {
		d.saved, d.Warnings = nil, drawing.Warnings
	}
	return d, err
}
