package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/option"
	"eventour/app/project"
)

type sharedFlags struct {
	Format string `short:"f" placeholder:"FORMAT" values:"${formats}" help:"One of ${tableFormats}; for suites also ${suiteFormats}; to convert a model, ${modelFormats}. By default a table, or what the extension of -o says."`
	Output string `short:"o" placeholder:"FILE" help:"Write the result to this file."`
	Force  bool   `help:"Replace an output file even if it holds a project or results."`
	As     string `placeholder:"KIND" values:"${readings}" help:"Read a drawing as a graph or as a machine, or a file as a certain format: one of ${readings}."`
}

// settings are the flags that were given for a project's options.
type settings []option.Setting

// optionFlags gives each command the flags of the groups that its options tag names, and gathers what is typed for them.
func optionFlags(given *settings) kong.Option {
	return kong.PostBuild(func(k *kong.Kong) error {
		add := func(node *kong.Node, groups ...option.Group) {
			for _, opt := range option.In(groups...) {
				node.Flags = append(node.Flags, newFlag(opt, given))
			}
		}
		add(k.Model.Node, option.Shared)
		for _, command := range k.Model.Children {
			var groups []option.Group
			for name := range strings.FieldsSeq(command.Tag.Get("options")) {
				groups = append(groups, option.Group(name))
			}
			add(command, groups...)
		}
		return nil
	})
}

func newFlag(opt *option.Option, given *settings) *kong.Flag {
	flag := &kong.Flag{PlaceHolder: opt.Placeholder, Value: &kong.Value{
		Name: opt.Flag, Help: helpOf(opt), Tag: &kong.Tag{}, Mapper: optionMapper{opt, given}, Target: reflect.New(reflect.TypeFor[string]()).Elem(),
	}}
	flag.Flag = flag
	if heading := headingOf(opt); heading != "" {
		flag.Group = &kong.Group{Key: heading, Title: heading}
	}
	return flag
}

func helpOf(opt *option.Option) string {
	switch keywords := keywordsOf(opt.Choices); {
	case len(keywords) > 0:
		return fmt.Sprintf("%s One of %s; by default %s.", opt.Help, strings.Join(keywords, ", "), keywords[0])
	case opt.Default != "":
		return fmt.Sprintf("%s By default %s.", opt.Help, opt.Default)
	}
	return opt.Help
}

func keywordsOf(choices []option.Choice) (keywords []string) {
	for _, c := range choices {
		keywords = append(keywords, c.Value)
	}
	return keywords
}

func headingOf(opt *option.Option) string {
	if len(opt.Kinds) == 1 {
		return "For " + opt.Kinds[0].Name + "s"
	}
	return map[option.Group]string{option.Generating: "For any model", option.Clustering: "Clustering", option.Ordering: "Ordering", option.Sampling: "Sampling"}[opt.Groups[0]]
}

// An optionMapper notes what is typed for an option, to be parsed once the project's own options are known.
type optionMapper struct {
	option *option.Option
	given  *settings
}

// IsBool implements [kong.BoolMapper].
func (m optionMapper) IsBool() bool { return m.option.Switch }

// Decode implements [kong.Mapper].
func (m optionMapper) Decode(ctx *kong.DecodeContext, _ reflect.Value) error {
	text := "true"
	if m.option.Switch && ctx.Scan.Peek().Type == kong.FlagValueToken {
		var on bool
		if err := kong.NewRegistry().RegisterDefaults().ForValue(reflect.ValueOf(on)).Decode(ctx, reflect.ValueOf(&on).Elem()); err != nil {
			return err
		}
		text = fmt.Sprint(on)
	} else if !m.option.Switch {
		token := ctx.Scan.Pop()
		if text = token.String(); token.IsEOL() || strings.HasPrefix(text, "--") {
			return errors.New("a value must follow")
		}
	}
	*m.given = append(*m.given, option.Setting{Option: m.option, Typed: text})
	return m.option.Set(&project.Options{}, text)
}

// has reports whether a flag was given.
func (s settings) has(flag string) bool {
	return slices.ContainsFunc(s, func(given option.Setting) bool { return given.Flag == flag })
}

func (s settings) apply(o *project.Options) error { return option.Apply(o, s) }

// fitting returns the flags that have an effect on a kind of model.
func (s settings) fitting(kind model.Kind) settings {
	return slices.DeleteFunc(slices.Clone(s), func(given option.Setting) bool { return !given.Fits(kind) })
}

// fit refuses flags that would have no effect on the model.
func (s settings) fit(name string, kind model.Kind) error {
	for _, given := range s {
		if given.Fits(kind) {
			continue
		}
		var alike []string
		for _, opt := range option.In(given.Groups...) {
			if slices.Equal(opt.Kinds, given.Kinds) {
				alike = append(alike, "--"+opt.Flag)
			}
		}
		if kind == model.Imported {
			kind.Name += " already"
		}
		return fmt.Errorf("%s are for %ss, and %s is a %s", words.And(alike), given.Kinds[0].Name, name, kind.Name)
	}
	return nil
}

// A count is a whole number, 1 or more. It is 0 while its flag is not given.
type count int

// Decode implements [kong.MapperValue].
func (n *count) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("a value must follow")
	}
	parsed, err := option.Whole(1)(strings.TrimSpace(token.String()))
	*n = count(parsed)
	return err
}
