package grid

import (
	"math/big"
	"strings"
)

// showDigits shows a number that is not negative in a format of digit placeholders, such as #,##0.0# or "TC-"000.
// It rounds the decimal digits, as a spreadsheet does, so 1.005 gives 1.01 though the nearest float lies below it.
func showDigits(x float64, code string) string {
	bare := literal.ReplaceAllString(code, "")
	first, last := strings.IndexAny(bare, "0#?."), strings.LastIndexAny(bare, "0#?")
	whole, decimals, _ := strings.Cut(bare[first:last+1], ".")
	grouped := strings.Contains(whole, ",")
	whole, decimals = placeholders(whole), placeholders(decimals)

	value, _ := new(big.Rat).SetString(general(x))
	for range strings.Count(bare, "%") {
		value.Mul(value, big.NewRat(100, 1))
	}
	for rest := bare[last+1:]; strings.HasPrefix(rest, ","); rest = rest[1:] {
		value.Quo(value, big.NewRat(1000, 1))
	}
	before, after, _ := strings.Cut(value.FloatString(len(decimals)), ".")
	before = strings.TrimLeft(before, "0")
	before = strings.Repeat("0", max(0, len(strings.TrimLeft(whole, "#?"))-len(before))) + before
	after = after[:max(len(strings.TrimRight(after, "0")), len(strings.TrimRight(decimals, "#?")))]

	// takeWhole returns the digits before the point, but for the last few.
	takeWhole := func(keep int) string {
		var b strings.Builder
		for len(before) > keep {
			b.WriteByte(before[0])
			if before = before[1:]; grouped && before != "" && len(before)%3 == 0 {
				b.WriteByte(',')
			}
		}
		return b.String()
	}
	left := len(whole)
	return expand(code, func(part string) string {
		var b strings.Builder
		for _, c := range part {
			switch isDigit := strings.ContainsRune("0#?", c); {
			case isDigit && left > 0:
				left--
				b.WriteString(takeWhole(left))
			case isDigit && after != "":
				b.WriteByte(after[0])
				after = after[1:]
			case c == '.' && left == 0:
				if b.WriteString(takeWhole(0)); after != "" {
					b.WriteByte('.')
				}
			case !isDigit && c != ',':
				b.WriteRune(c)
			}
		}
		return b.String()
	})
}

func placeholders(code string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("0#?", c) {
			return c
		}
		return -1
	}, code)
}

// expand returns a format's literal text, with each part between the literals replaced by fill.
func expand(code string, fill func(part string) string) string {
	var b strings.Builder
	last := 0
	for _, at := range literal.FindAllStringIndex(code, -1) {
		b.WriteString(fill(code[last:at[0]]))
		switch part := code[at[0]:at[1]]; part[0] {
		case '"':
			b.WriteString(part[1 : len(part)-1])
		case '\\':
			b.WriteString(part[1:])
		case '[':
			if currency, ok := strings.CutPrefix(part[:len(part)-1], "[$"); ok {
				currency, _, _ = strings.Cut(currency, "-")
				b.WriteString(currency)
			}
		}
		last = at[1]
	}
	return b.String() + fill(code[last:])
}

// fillIn returns a format's literal text, with value in place of the placeholder.
func fillIn(code, placeholder, value string) string {
	return expand(code, func(part string) string { return strings.Replace(part, placeholder, value, 1) })
}
