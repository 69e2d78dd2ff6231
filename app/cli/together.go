package cli

import (
	"reflect"

	"github.com/alecthomas/kong"

	"eventour/app/format"
)

// together holds the GraphWalker files that follow a FILE and open with it, by that FILE.
type together map[string][]string

// paths returns a FILE and those that open with it.
func (t together) paths(file string) []string { return append([]string{file}, t[file]...) }

// collect lets the FILE of every command be several GraphWalker files.
func (t together) collect() kong.Option {
	return kong.PostBuild(func(k *kong.Kong) error {
		for _, command := range k.Model.Children {
			if args := command.Positional; len(args) > 0 && (args[0].Name == "file" || args[0].Name == "in") {
				args[0].Mapper = t.after(args[0].Mapper)
			}
		}
		return nil
	})
}

func (t together) after(first kong.Mapper) kong.MapperFunc {
	joinable := func(next kong.Token) bool { return next.IsValue() && format.Joinable(next.String()) }
	return func(ctx *kong.DecodeContext, file reflect.Value) error {
		if err := first.Decode(ctx, file); err != nil || !joinable(ctx.Scan.Peek()) || !format.Joinable(file.String()) {
			return err
		}
		for _, next := range ctx.Scan.PopWhile(joinable) {
			t[file.String()] = append(t[file.String()], next.String())
		}
		return nil
	}
}
