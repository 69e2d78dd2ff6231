package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model/gocode/internal/probe"
	"eventour/xmachine/memetic"
)

// A text's first genes are its form, its word and its length.
const textHeader = 3

// A text is spelled out by its genes, or is a word of the hints, or is both in either order.
const (
	spelled = iota
	word
	wordFirst
	wordLast
)

// A float has at most so many decimals. Beyond them its gene stands for one of the special values.
const maxDecimals = 20

var specialFloats = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}

// A gene has a narrow range that is searched first, a wide one, and the value that reads most plainly.
type gene struct {
	narrow, wide memetic.Gene
	plain        int64
}

func among(count int) gene {
	g := memetic.Gene{High: int64(max(count, 1) - 1), Unordered: true}
	return gene{g, g, 0}
}

func between(low, high, wideLow, wideHigh int64) gene {
	return gene{memetic.Gene{Low: low, High: high}, memetic.Gene{Low: wideLow, High: wideHigh}, max(low, min(0, high))}
}

func (s *shape) appendGenes(genes []gene, h *hints) []gene {
	reach, longest, repeats := h.reach(), int64(max(s.slots, h.length+2)), 1
	switch s.kind {
	case boolean:
		genes = append(genes, among(2))
	case pointer:
		// Mostly it points somewhere, and that is also the plainer value.
		genes = append(genes, gene{among(8).narrow, among(8).wide, 1})
	case choice:
		genes = append(genes, among(len(s.parts)))
	case integer:
		g := between(max(s.low, -reach), min(s.high, reach), s.low, s.high)
		if s.enumerated {
			g = between(s.first, s.last, s.low, s.high)
		}
		genes = append(genes, g)
	case float:
		// The digits, and how many of them are decimals.
		genes = append(genes, between(-100*reach, 100*reach, -1<<53, 1<<53), between(0, 2, -maxDecimals, maxDecimals+int64(len(specialFloats))))
	case text:
		genes = append(genes, among(min(4, 1+4*len(h.words))), among(len(h.words)), between(0, longest, 0, longest))
		// Below 0 a character is a byte that is not UTF-8.
		character := between(' ', '~', -128, 0x1FFFF)
		character.plain = 'a'
		genes = append(genes, slices.Repeat([]gene{character}, s.slots)...)
	case slice, mapping:
		genes, repeats = append(genes, between(0, longest, 0, longest)), s.slots
	case array:
		repeats = s.slots
	}
	for range repeats {
		for _, part := range s.parts {
			genes = part.appendGenes(genes, h)
		}
	}
	return genes
}

// A decoder makes values from genes, and notes which genes had a say.
type decoder struct {
	hints *hints
	genes []int64
	used  []bool
}

func (d *decoder) read(at int) int64 {
	d.used[at] = true
	return d.genes[at]
}

// rim is how many genes at each end of the widest range stand for the ends of a 64-bit type.
const rim = 1024

func (d *decoder) decode(s *shape, at int) (v probe.Value) {
	switch s.kind {
	case boolean:
		v.Int = d.read(at)
	case integer:
		switch v.Int = d.read(at); {
		case v.Int > widest-rim && s.unsigned:
			v.Int -= widest + 1
		case v.Int > widest-rim:
			v.Int += math.MaxInt64 - widest
		case v.Int < rim-widest:
			v.Int += math.MinInt64 + widest
		}
	case float:
		if special := d.read(at+1) - maxDecimals; special > 0 {
			return probe.Value{Float: specialFloats[special-1]}
		}
		v.Float, _ = strconv.ParseFloat(strconv.FormatInt(d.read(at), 10)+"e"+strconv.FormatInt(-d.read(at+1), 10), 64) // it is a number
	case text:
		v.Text = d.text(s, at)
	case slice, mapping, array:
		length := s.slots
		if s.kind != array {
			length, at = int(d.read(at)), at+1
		}
		v.Nil = length == 0
		for i := range length {
			if item := d.decode(s.parts[0], at+i%s.slots*s.parts[0].width); s.kind == mapping {
				v.Items = append(v.Items, item.Items...)
			} else {
				v.Items = append(v.Items, item)
			}
		}
	case record:
		v.Names = s.names
		for _, part := range s.parts {
			v.Items, at = append(v.Items, d.decode(part, at)), at+part.width
		}
	case pointer:
		if v.Nil = d.read(at) == 0; !v.Nil {
			v.Items = []probe.Value{d.decode(s.parts[0], at+1)}
		}
	case choice:
		chosen := d.read(at)
		for _, part := range s.parts[:chosen] {
			at += part.width
		}
		v = d.decode(s.parts[chosen], at+1)
		v.Int = chosen
	}
	return v
}

func (d *decoder) text(s *shape, at int) string {
	form, chosen := d.read(at), ""
	if form != spelled {
		if chosen = d.hints.words[d.read(at+1)]; form == word {
			return chosen
		}
	}
	var letters strings.Builder
	for i := range int(d.read(at + 2)) {
		if c := d.read(at + textHeader + i%s.slots); c < 0 {
			letters.WriteByte(byte(c))
		} else {
			letters.WriteRune(rune(c))
		}
	}
	if form == wordFirst {
		return chosen + letters.String()
	}
	return letters.String() + chosen
}

// encode sets the genes to a value, or as near to it as they go.
func (s *shape) encode(v probe.Value, genes []int64, h *hints) {
	switch s.kind {
	case boolean:
		genes[0] = v.Int & 1
	case integer:
		if genes[0] = max(s.low, min(v.Int, s.high)); s.unsigned && v.Int < 0 {
			genes[0] = s.high
		}
	case float:
		genes[0], genes[1] = decimal(v.Float)
	case text:
		// A short text is spelled out, so that the search can change its letters.
		runes := []rune(v.Text)
		if i := slices.Index(h.words, v.Text); i >= 0 && len(runes) > s.slots {
			genes[0], genes[1] = word, int64(i)
		} else {
			genes[0] = spelled
		}
		genes[2] = int64(min(len(runes), s.slots))
		for i := range int(genes[2]) {
			genes[textHeader+i] = int64(runes[i])
		}
	case slice, array:
		items := v.Items[:min(len(v.Items), s.slots)]
		if s.kind == slice {
			genes[0], genes = int64(len(items)), genes[1:]
		}
		for i, item := range items {
			s.parts[0].encode(item, genes[i*s.parts[0].width:], h)
		}
	case record:
		for i, part := range s.parts {
			if s.names != nil {
				i = slices.Index(v.Names, s.names[i])
			}
			if i >= 0 && i < len(v.Items) {
				part.encode(v.Items[i], genes, h)
			}
			genes = genes[part.width:]
		}
	case pointer:
		if genes[0] = int64(len(v.Items)); len(v.Items) > 0 {
			s.parts[0].encode(v.Items[0], genes[1:], h)
		}
	}
}

// decimal returns the digits of a number, and how many of them are decimals. A whole number gets one, to vary.
func decimal(x float64) (digits, decimals int64) {
	for decimals = 1; decimals < maxDecimals && math.Abs(x*math.Pow10(int(decimals))) < 1e14; decimals++ {
		if scaled := x * math.Pow10(int(decimals)); math.Abs(scaled-math.Round(scaled)) <= 1e-12*math.Abs(scaled) {
			break
		}
	}
	for decimals > -maxDecimals && math.Abs(x*math.Pow10(int(decimals))) > 1<<53 {
		decimals--
	}
	return int64(max(-1<<53, min(math.Round(x*math.Pow10(int(decimals))), 1<<53))), decimals
}

// favour overwrites some of the genes of a random vector with what code tends to turn on: small numbers, the code's own
// constants and their neighbours, and short texts and lists.
func (s *shape) favour(genes []int64, h *hints, random *rand.Rand) {
	number := func() float64 {
		if len(h.numbers) == 0 || random.IntN(2) == 0 {
			return float64(random.IntN(8) - 2)
		}
		return h.numbers[random.IntN(len(h.numbers))] + float64(random.IntN(3)-1)
	}
	repeats, chosen := 1, random.IntN(3) > 0
	switch s.kind {
	case integer:
		if chosen && !s.enumerated {
			genes[0] = int64(max(float64(s.low), min(number(), float64(s.high))))
		}
	case float:
		if chosen {
			genes[0], genes[1] = decimal(number())
		}
	case text:
		if chosen {
			genes[2] = random.Int64N(4)
		}
		for i := range s.slots {
			if c := int64(number()); c >= ' ' && c <= '~' || c == '\n' || c == '\t' {
				genes[textHeader+i] = c
			}
		}
	case slice, mapping:
		if chosen {
			genes[0] = min(random.Int64N(4), int64(s.slots))
		}
		genes, repeats = genes[1:], s.slots
	case array:
		repeats = s.slots
	case pointer, choice:
		genes = genes[1:]
	}
	for range repeats {
		for _, part := range s.parts {
			part.favour(genes, h, random)
			genes = genes[part.width:]
		}
	}
}
