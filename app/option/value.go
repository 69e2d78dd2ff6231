package option

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/cluster"
)

// A Value reads and writes an option's field as text, which is "" while it is not set.
type Value struct {
	Text func(o project.Options) string
	// Switch is true for an option that is "true" or not set.
	Switch bool

	parse func(o *project.Options, text string) error
}

// A field finds an option's place among the options.
type field[T any] func(*project.Options) *T

// value makes a Value of a field whose zero value means that it is not set.
func value[T any](of field[T], format func(T) string, parse func(string) (T, error)) Value {
	return Value{
		Text: func(o project.Options) string { return format(*of(&o)) },
		parse: func(o *project.Options, text string) (err error) {
			var parsed T
			if text = strings.TrimSpace(text); text != "" {
				if parsed, err = parse(text); err != nil {
					return err
				}
			}
			*of(o) = parsed
			return nil
		},
	}
}

// optional makes a Value of a field that is nil while it is not set, since its zero value is a choice.
func optional[T int | uint64 | float64](of field[*T], parse func(string) (T, error)) Value {
	format := func(x *T) string {
		if x == nil {
			return ""
		}
		return fmt.Sprint(*x)
	}
	return value(of, format, func(text string) (*T, error) {
		x, err := parse(text)
		return &x, err
	})
}

func unlessZero[T comparable](x T) string {
	var zero T
	if x == zero {
		return ""
	}
	return fmt.Sprint(x)
}

func whole(least int, of field[int]) Value { return value(of, unlessZero, Whole(least)) }

func toggle(of field[bool]) Value {
	v := value(of, unlessZero, strconv.ParseBool)
	v.Switch = true
	return v
}

func name(of field[string]) Value {
	return value(of, unlessZero, func(text string) (string, error) { return text, nil })
}

// keyword takes any letter case. The stage that heeds it checks it, since a file may hold a wrong one too.
func keyword(of field[string]) Value {
	return value(of, unlessZero, func(text string) (string, error) { return strings.ToLower(text), nil })
}

func list(of field[[]string]) Value {
	join := func(items []string) string { return strings.Join(items, ", ") }
	return value(of, join, func(text string) ([]string, error) { return SplitList(text), nil })
}

func share(of field[float64]) Value {
	return value(of, func(x float64) string {
		if x == 0 {
			return ""
		}
		return strconv.FormatFloat(100*x, 'g', 10, 64) + "%"
	}, parseShare)
}

func weights(of field[map[string]float64]) Value {
	return value(of, func(weights map[string]float64) string {
		var items []string
		for _, name := range slices.Sorted(maps.Keys(weights)) {
			items = append(items, fmt.Sprint(name, "=", weights[name]))
		}
		return strings.Join(items, ", ")
	}, parseWeights)
}

var grouped = regexp.MustCompile(`^\d\d?\d?([,_ ]\d\d\d)+$`)

// ungrouped takes out thousands separators, so that a size can be copied from a message.
func ungrouped(text string) string {
	if grouped.MatchString(text) {
		return strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	}
	return text
}

// Whole returns a parser of whole numbers from least upwards.
func Whole(least int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(ungrouped(text))
		switch {
		case errors.Is(err, strconv.ErrRange):
			return 0, fmt.Errorf("%s is too large", text)
		case err != nil:
			return 0, fmt.Errorf("%q is not a whole number", text)
		case n < least:
			return 0, fmt.Errorf("must be at least %d, not %d", least, n)
		}
		return n, nil
	}
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(ungrouped(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number, 0 or more", text)
	}
	return seed, nil
}

func parseAmount(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !(x >= 0) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number such as 2.5, 0 or more", text)
	}
	return x, nil
}

func parseFuzziness(text string) (float64, error) {
	m, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(m > 1 && m <= cluster.MaxFuzziness) {
		return 0, fmt.Errorf("%q is not a number above 1 and at most %d, such as 1.5", text, cluster.MaxFuzziness)
	}
	return m, nil
}

// parseShare reads a number above 0 and below 1, which may be typed as a percentage or with a decimal comma.
func parseShare(text string) (float64, error) {
	digits, percent := strings.CutSuffix(text, "%")
	digits = strings.Replace(strings.TrimSpace(digits), ",", ".", 1)
	if percent {
		digits += "e-2"
	}
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || !(x > 0 && x < 1) {
		return 0, fmt.Errorf("%q is not a percentage above 0 and below 100; write it like 95%% or 0.95", text)
	}
	return x, nil
}

func parseWeights(text string) (map[string]float64, error) {
	items := SplitList(text)
	named := strings.Contains(text, "=")
	if !named && len(items) < esg.StandardAttributes {
		return nil, fmt.Errorf("give a number for each of the 13 attributes, not %d, or name them, as in x8=2,x13=0", len(items))
	}
	weights := map[string]float64{}
	for i, item := range items {
		name, number := fmt.Sprint("x", i+1), item
		if named {
			at := strings.LastIndex(item, "=")
			if at < 0 {
				return nil, fmt.Errorf("%q names no attribute; write each weight like x8=1.5", item)
			}
			name, number = strings.TrimSpace(item[:at]), strings.TrimSpace(item[at+1:])
		}
		weight, err := parseAmount(number)
		if err != nil {
			return nil, fmt.Errorf("the weight of %s is %q; it must be a number, 0 or more", name, number)
		}
		if _, twice := weights[name]; twice {
			return nil, fmt.Errorf("%s has two weights", name)
		}
		weights[name] = weight
	}
	return weights, nil
}

// SplitList splits at commas and semicolons, and drops spaces around the items and empty items.
func SplitList(text string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
