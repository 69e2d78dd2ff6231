package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"eventour/app"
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

// printCompletions prints the words that the last of the given ones may become. It spoils the parser for parsing.
func printCompletions(w io.Writer, parser *kong.Kong, words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	before, typed, prefix := words[:len(words)-1], words[len(words)-1], ""
	if slices.Contains(before, "--") {
		return nil
	}
	if flag, value, ok := strings.Cut(typed, "="); ok && strings.HasPrefix(flag, "--") {
		before, typed, prefix = append(slices.Clone(before), flag), value, flag+"="
	}
	declareValues(parser.Model.Node, formatVars().CloneWith(kong.Vars{"orders": orderNames()}))
	command, err := kongplete.Command(parser)
	if err != nil {
		return err
	}
	args := complete.Args{All: append(slices.Clone(before), typed), Completed: before, Last: typed}
	if len(before) > 0 {
		args.LastCompleted = before[len(before)-1]
	}
	candidates := command.Predict(args)
	if strings.HasPrefix(typed, examplePrefix) {
		for _, e := range app.Examples() {
			candidates = append(candidates, examplePrefix+e.Name)
		}
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		if strings.HasPrefix(word, typed) {
			fmt.Fprintln(w, prefix+word)
		}
	}
	return nil
}

// declareValues makes each flag's keywords its enum, which is where kongplete looks for them. They are no enum while
// parsing, since that would refuse another letter case.
func declareValues(node *kong.Node, vars kong.Vars) {
	for _, f := range node.Flags {
		f.Enum = os.Expand(f.Tag.Get("values"), func(name string) string { return vars[name] })
		if m, ok := f.Mapper.(optionMapper); ok {
			f.Enum = strings.Join(keywordsOf(m.option.Choices), ",")
		}
	}
	for _, child := range node.Children {
		declareValues(child, vars)
	}
}
