package cli

import (
	"eventour/app/format/suitefile"
	"eventour/app/model/gocode"
)

// readCode reads the tests of Go packages, and runs none of their code.
func (c *call) readCode(path string) (input, error) {
	c.bar.progress("Reading", 0, 0)
	code, err := gocode.Open(c.ctx, path)
	if err != nil {
		return input{}, err
	}
	c.warn(code.Warnings...)
	return input{path: path, suite: &suitefile.File{Suite: code.Suite}, code: code}, nil
}
