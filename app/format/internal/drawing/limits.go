package drawing

import (
	"bytes"
	"errors"
	"fmt"

	"eventour/app/internal/words"
	"eventour/app/internal/xmltree"
)

// The limits on one file.
const (
	// MaxSize is in bytes, for the file and again for all that its pages unpack to.
	MaxSize   = 32 << 20
	MaxShapes = 10_000
	maxArrows = 20_000
	MaxDepth  = 32
	// MaxCorners is how many waypoints of an arrow are kept. One with more is drawn straight.
	MaxCorners = 50
	// XML takes far more room in memory than in the file.
	maxElements   = 250_000
	maxAttributes = 750_000
	// maxWork counts the moves made, and the text and states built, in following a file's arrows.
	maxWork = 2_000_000
	// maxNotes is the length past which notes take no further paragraph.
	maxNotes = 64 << 10
)

// The refusals.
var (
	ErrTooLarge = fmt.Errorf("the drawing takes more than the limit of %d MB, unpacked; remove its pictures, or split it", MaxSize>>20)
	ErrTooDeep  = fmt.Errorf("shapes lie more than %d deep in one another, which is the limit; flatten the drawing", MaxDepth)
	errTooMany  = fmt.Errorf("the drawing is past the limit of %s shapes and %s arrows; split it", words.Number(MaxShapes), words.Number(maxArrows))
	errTooLong  = errors.New("the decisions and parallel parts of the drawing allow too many ways to list; put steps between the decisions, or split it")
)

// A Budget counts what has been read of one file, and refuses what is past a limit.
type Budget struct{ size, elements, attributes, shapes, arrows int }

// Room returns how many bytes may still be unpacked.
func (b *Budget) Room() int { return MaxSize - b.size }

// Unpacked counts bytes that were unpacked.
func (b *Budget) Unpacked(size int) error {
	if b.size += size; b.size > MaxSize {
		return ErrTooLarge
	}
	return nil
}

// Count counts further shapes and arrows.
func (b *Budget) Count(shapes, arrows int) error {
	if b.shapes, b.arrows = b.shapes+shapes, b.arrows+arrows; b.shapes > MaxShapes || b.arrows > maxArrows {
		return errTooMany
	}
	return nil
}

// Parse is [xmltree.Parse] within the limits.
func (b *Budget) Parse(text []byte) (*xmltree.Element, error) {
	if len(text) > MaxSize {
		return nil, ErrTooLarge
	}
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	b.elements, b.attributes = b.elements+count("<")-count("</"), b.attributes+(count(`"`)+count("'"))/2
	if b.elements > maxElements || b.attributes > maxAttributes {
		return nil, fmt.Errorf("the drawing is past the limit of %s XML elements and %s attributes; split it", words.Number(maxElements), words.Number(maxAttributes))
	}
	return xmltree.Parse(text)
}
