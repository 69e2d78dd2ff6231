package cli

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// numbers reads the flags that are numbers, and words their errors without the names of Go's types.
func numbers() []kong.Option {
	return []kong.Option{
		number("a whole number", func(text string) (int, error) { return strconv.Atoi(ungrouped(text)) }),
		number("a whole number, 0 or more", func(text string) (uint64, error) { return strconv.ParseUint(ungrouped(text), 10, 64) }),
		number("a number such as 2.5", func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }),
	}
}

func number[T int | uint64 | float64](what string, parse func(string) (T, error)) kong.Option {
	return kong.TypeMapper(reflect.TypeFor[T](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		token := ctx.Scan.Pop()
		if token.IsEOL() {
			return fmt.Errorf("%s must follow", what)
		}
		value, err := parse(strings.TrimSpace(token.String()))
		switch {
		case errors.Is(err, strconv.ErrRange):
			return fmt.Errorf("%s is too large", token)
		case err != nil:
			return fmt.Errorf("%q is not %s", token.String(), what)
		}
		target.Set(reflect.ValueOf(value))
		return nil
	}))
}

var grouped = regexp.MustCompile(`^\d\d?\d?([,_]\d\d\d)+$`)

// ungrouped takes out thousands separators, so that a size can be copied from a message.
func ungrouped(text string) string {
	if grouped.MatchString(text) {
		return strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	return text
}
