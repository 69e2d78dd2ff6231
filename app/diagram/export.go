package diagram

import (
	"errors"
	"io"
)

// WriteSVG writes s with its overlay as one svg element, which can stand alone or inside an HTML page.
func WriteSVG(w io.Writer, s *Scene, theme Theme) error { return errors.ErrUnsupported }

// WritePNG writes s with its overlay at twice its size, or smaller where that would be too many pixels.
func WritePNG(w io.Writer, s *Scene, theme Theme) error { return errors.ErrUnsupported }
