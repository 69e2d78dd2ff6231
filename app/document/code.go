package document

import (
	"context"

	"eventour/app/format/suitefile"
	"eventour/app/model/gocode"
)

// OpenCode reads the tests of the Go packages in a folder and beneath it, and runs none of their code.
func OpenCode(ctx context.Context, path string) (*Document, error) {
	code, err := gocode.Open(ctx, gocode.Beneath(path))
	if err != nil {
		return nil, err
	}
	d := OfSuite(&suitefile.File{Suite: code.Suite, Warnings: code.Warnings})
	d.Code, d.origin = code, code.Dir
	return d, nil
}
