package option

import (
	"regexp"
	"strings"
)

var libraryField = regexp.MustCompile(`\bOptions\.[A-Z][A-Za-z]+`)

// Spell rewrites the options that an error of a library names, as in Options.MaxLength, the way that a user knows them.
func Spell(message string, name func(*Option) string) string {
	return libraryField.ReplaceAllStringFunc(message, func(field string) string {
		for _, opt := range In(Generating) {
			if strings.EqualFold("Options."+strings.ReplaceAll(opt.Flag, "-", ""), field) {
				return name(opt)
			}
		}
		return field
	})
}
