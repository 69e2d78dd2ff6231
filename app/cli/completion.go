package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"eventour/app"
	"eventour/app/option"
)

// completeWord is the first argument when a shell asks what may come next. The words so far follow it.
const completeWord = "__complete"

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCommand) Help() string {
	return `Put the line for your shell into its start-up file.

Examples:

  source <(eventour completion bash)
  source <(eventour completion zsh)
  eventour completion fish | source`
}

// Each script offers file names where Eventour has nothing to offer.
var completionScripts = map[string]string{
	"bash": `_eventour() {
	local words IFS=$'\n'
	IFS=' ' read -ra words <<<"${COMP_LINE:0:COMP_POINT}x"
	words[${#words[@]}-1]=${words[${#words[@]}-1]%x}
	COMPREPLY=($("$1" __complete "${words[@]:1}"))
	[[ $COMP_WORDBREAKS == *:* ]] && COMPREPLY=("${COMPREPLY[@]#*:}")
	[[ $COMP_WORDBREAKS == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
	return 0
}
complete -o default -F _eventour eventour
`,
	"zsh": `_eventour() {
	local -a found=(${(f)"$(eventour __complete "${(@)words[2,CURRENT]}")"})
	if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
compdef _eventour eventour
`,
	"fish": `complete -c eventour -a '(eventour __complete (commandline -opc)[2..-1] (commandline -ct | string collect -a))'
`,
}

func (k completionCommand) Run(c *call) error {
	_, err := io.WriteString(c.Stdout, completionScripts[k.Shell])
	return err
}

// complete prints the words that the last of the given ones may become.
func complete(w io.Writer, root *kong.Node, words []string) {
	if len(words) == 0 {
		words = []string{""}
	}
	before, typed := words[:len(words)-1], words[len(words)-1]
	prefix := ""
	if flag, value, ok := strings.Cut(typed, "="); ok && strings.HasPrefix(flag, "--") {
		before, typed, prefix = append(slices.Clone(before), flag), value, flag+"="
	}
	if len(before) == 1 && before[0] == "help" {
		before = nil
	}
	for _, word := range candidates(root, before, typed) {
		if strings.HasPrefix(word, typed) {
			fmt.Fprintln(w, prefix+word)
		}
	}
}

func candidates(root *kong.Node, before []string, typed string) (words []string) {
	if slices.Contains(before, "--") {
		return nil
	}
	var command *kong.Node
	flags := root.Flags
	for _, child := range root.Children {
		if len(before) > 0 && child.Name == before[0] {
			command, flags = child, slices.Concat(child.Flags, root.Flags)
		}
	}
	for _, f := range flags {
		if n := len(before); n > 0 && !f.IsBool() && (before[n-1] == "--"+f.Name || before[n-1] == "-"+string(f.Short)) {
			if m, ok := f.Mapper.(optionMapper); ok {
				return keywordsOf(m.option.Choices)
			}
			return option.SplitList(strings.ReplaceAll(f.Tag.Get("values"), "${orders}", orderNames()))
		}
	}
	switch {
	case strings.HasPrefix(typed, "-"):
		for _, f := range flags {
			words = append(words, "--"+f.Name)
		}
	case strings.HasPrefix(typed, examplePrefix):
		for _, e := range app.Examples() {
			words = append(words, examplePrefix+e.Name)
		}
	case len(before) == 0:
		for _, child := range root.Children {
			words = append(words, child.Name)
		}
	case command != nil && len(command.Positional) > 0 && command.Positional[0].Enum != "":
		words = command.Positional[0].EnumSlice()
	}
	return words
}
