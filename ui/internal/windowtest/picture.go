//go:build linux

package windowtest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"time"
)

// Picture writes the screen to a PNG file, once it has stopped changing.
func (w *Window) Picture(path string) {
	w.t.Helper()
	var dump []byte
	w.poll(func() string { return "the screen to stand still" }, func() bool {
		before := dump
		// Long enough for a frame, and shorter than the blink of a cursor.
		time.Sleep(250 * time.Millisecond)
		w.Screen()
		_, err := w.run("xwd", "-root", "-silent", "-out", w.File("screen.xwd"))
		w.must(err)
		dump, err = os.ReadFile(w.File("screen.xwd"))
		w.must(err)
		return len(dump) == len(before) && differences(dump, before) < cursorBytes
	})
	w.must(os.Remove(w.File("screen.xwd")))
	var encoded bytes.Buffer
	w.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, decodeXWD(dump)))
	w.must(os.WriteFile(path, encoded.Bytes(), 0o644))
}

// cursorBytes is more than a blinking cursor changes.
const cursorBytes = 300

func differences(a, b []byte) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

// decodeXWD reads a dump of this desktop's screen, which has four bytes for each pixel: blue, green, red and nothing.
func decodeXWD(dump []byte) image.Image {
	field := func(n int) int { return int(binary.BigEndian.Uint32(dump[4*n:])) }
	width, height, stride := field(4), field(5), field(12)
	pixels, picture := dump[len(dump)-height*stride:], image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := pixels[y*stride+4*x:]
			picture.SetRGBA(x, y, color.RGBA{R: p[2], G: p[1], B: p[0], A: 0xff})
		}
	}
	return picture
}
