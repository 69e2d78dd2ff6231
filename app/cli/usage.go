package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// explainUsage says what is wrong with a command line, and where the help is.
func explainUsage(parser *kong.Kong, args []string, err error) string {
	help := "eventour --help"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		name := parse.Context.Selected().Name
		if slices.Contains(args, name) {
			help = "eventour " + name + " --help"
		} else if len(args) > 0 && isMistypedCommand(args[0]) {
			err = unknownCommand(parser, args[0])
		}
	}
	message := noValue.ReplaceAllString(err.Error(), "a value must follow")
	message = strings.Replace(message, ": must be ", " must be ", 1)
	if len(args) > 0 && args[0] == "run" && !slices.Contains(args, "--") && strings.HasPrefix(message, "unknown flag") {
		message += "\nIf it is a flag of the adapter, put -- before the adapter's command."
	}
	return fmt.Sprintf("%s\nSee %s.", printable(message), help)
}

// noValue matches what the parser says of a flag that ends the line, or that another flag follows.
var noValue = regexp.MustCompile(`expected \w+ value but got "[^"]*" \([^)]*\)`)

// isMistypedCommand reports whether a word that stands where a command or a file may stand looks like neither.
func isMistypedCommand(word string) bool {
	_, err := os.Stat(word)
	return err != nil && !strings.ContainsAny(word, `-.:/\`)
}

func unknownCommand(parser *kong.Kong, word string) error {
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	return fmt.Errorf("there is no command or file named %q; the commands are %s", word, strings.Join(names, ", "))
}
