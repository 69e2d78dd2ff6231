package typeset

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWrapBreaksWherePeopleWould(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                       {""},
		"Größe":                                  {"Größe"},
		"two\r\nlines":                           {"two", "lines"},
		"a\x00b\tc":                              {"a b c"},
		"Enter a wrong password":                 {"Enter a wrong", "password"},
		"e_ValidPremiumCredentials":              {"e_ValidPremiumCredentials"},
		"ConnectionClosedBecauseOfAnUnknownPeer": {"ConnectionClosedBecause", "OfAnUnknownPeer"},
		"日本語のとても長い名前です。": {"日本語のとても", "長い名前です。"},
	} {
		if got := Wrap(text, 13, 124, 8); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

func TestWrapKeepsEveryCharacterWithinTheRoom(t *testing.T) {
	squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aiW_ \nß日\u0301")), 0, 200, -1).Draw(t, "text")
		lines := Wrap(text, 13, 100, 1000)
		if squeeze(strings.Join(lines, "")) != squeeze(text) || Widest(lines, 13) > 150.01 {
			t.Fatalf("got %q, %v wide", lines, Widest(lines, 13))
		}
		if short := Wrap(text, 13, 100, 2); len(short) > 2 || len(lines) > 2 && !strings.HasSuffix(short[1], "…") {
			t.Fatalf("limited to two lines, got %q", short)
		}
	})
}

func TestDrawnTextStaysWithinItsMeasure(t *testing.T) {
	var s Setter
	for _, line := range []string{"Größe", "Привет", "日本語", "مرحبا", "pay 🙂"} {
		var inked image.Rectangle
		s.Set(line, 40, 0, 0, func(mask *image.Alpha, at image.Point) { inked = inked.Union(mask.Rect.Add(at)) })
		if room := Width(line, 40); float64(inked.Dx()) > room+22 || float64(inked.Dx()) < room/2 {
			t.Errorf("%s is drawn %d wide but measured %v", line, inked.Dx(), room)
		}
	}
}

func TestSystemFontsSupplyJapanese(t *testing.T) {
	var s Setter
	glyphs := s.shape("a日本").glyphs
	if _, ok := s.fonts.ResolveFace('日').NominalGlyph('日'); !ok {
		t.Skip("no Japanese font is installed")
	}
	if glyphs[0].face != s.fonts.own || glyphs[1].id == 0 || glyphs[1].id == glyphs[2].id {
		t.Errorf("got the glyphs %v", glyphs)
	}
}
