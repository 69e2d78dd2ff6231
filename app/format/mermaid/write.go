package mermaid

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// Write writes the named graph as a flowchart with a subgraph for each refinement, or the named machine as a state
// diagram. The model "" is the project's first.
func Write(w io.Writer, p *project.Project, model string) error {
	if all := roots(p); model == "" && len(all) == 0 {
		return errors.New("the project has no graph or machine")
	} else if model == "" {
		model = all[0]
	}
	out := &writer{project: p, ids: names.Set{}, drawn: map[string]string{}}
	fmt.Fprintf(out, "---\ntitle: %s\n---\n", strings.NewReplacer("%", `\x25`, "<", `\x3c`).Replace(strconv.Quote(names.OneLine(model))))
	if g := p.Graph(model); g != nil {
		out.WriteString("flowchart TD\n")
		out.drawn[g.Name] = ""
		out.graph(g, "    ")
	} else if m := p.Machine(model); m != nil {
		out.machine(m)
	} else {
		return fmt.Errorf("the project has no graph or machine named %q", model)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteMarkdown is [Write] in a fenced block. The model "" gives a block for each that can be tested.
func WriteMarkdown(w io.Writer, p *project.Project, model string) error {
	models := []string{model}
	if model == "" {
		models = roots(p)
	}
	var text strings.Builder
	for _, name := range models {
		text.WriteString("\n```mermaid\n")
		if err := Write(&text, p, name); err != nil {
			return err
		}
		text.WriteString("```\n")
	}
	_, err := io.WriteString(w, strings.TrimPrefix(text.String(), "\n"))
	return err
}

func roots(p *project.Project) []string {
	all := esg.Roots(p.Graphs)
	for _, m := range p.Machines {
		all = append(all, m.Name)
	}
	return all
}

type writer struct {
	strings.Builder
	project *project.Project
	ids     names.Set
	// drawn has the id of the subgraph that shows each graph.
	drawn map[string]string
}

var (
	notInID = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	// Mermaid takes an id that starts with some of its words for that word, and a line with others in it for a statement.
	keyword     = regexp.MustCompile(`(?i)^([^a-z]|[xov]$|(end|graph|flowchart|subgraph|style|linkStyle|class|classDef|click|call|href|default|interpolate|state|note|scale|as|root|direction|accTitle|accDescr|stateDiagram|constructor)(_|$))`)
	keywordText = regexp.MustCompile(`(?i)direction|style|classDef|fa[bklrs]?:`)
)

// id returns one that is safe and new.
func (w *writer) id(own string) string {
	id := notInID.ReplaceAllString(own, "_")
	if id == "" || keyword.MatchString(id) {
		id = "n_" + id
	}
	if strings.HasSuffix(strings.ToLower(id), "direction") {
		id += "_"
	}
	return w.ids.Unique(id, "_")
}

// literal spells as a number each character that could be syntax, HTML or Markdown.
func literal(text string) string {
	var b strings.Builder
	text = names.OneLine(text)
	words := keywordText.FindAllStringIndex(text, -1)
	for i, r := range text {
		inWord := r == '_' && i > 0 && i < len(text)-1 && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1 && unicode.IsGraphic(r) || inWord ||
			strings.ContainsRune(" ,?!'/=()", r) || i > 0 && strings.ContainsRune(".+-", r) && text[i-1] != byte(r)
		if plain && !slices.ContainsFunc(words, func(word []int) bool { return word[0] == i }) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return cmp.Or(b.String(), "#160;")
}

func isAlphanumeric(c byte) bool { return unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) }

func (w *writer) graph(g *esg.Graph, indent string) {
	ids := map[string]string{}
	terminal := func(id, name string) {
		if slices.ContainsFunc(g.Arcs, func(a esg.Arc) bool { return a.From == id || a.To == id }) {
			ids[id] = w.id(map[string]string{esg.Entry: "entry", esg.Exit: "exit"}[id])
			fmt.Fprintf(w, "%s%s([%s])\n", indent, ids[id], name)
		}
	}
	terminal(esg.Entry, "Start")
	for _, e := range g.Events {
		id, name := w.id(e.ID), literal(e.Label())
		ids[e.ID] = id
		inner := w.project.Graph(e.Refinement)
		switch subgraph, drawn := w.drawn[e.Refinement]; {
		case inner == nil:
			fmt.Fprintf(w, "%s%s[\"%s\"]\n", indent, id, name)
		case drawn:
			fmt.Fprintf(w, "%s%s[[\"%s\"]]\n%[1]s%%%% %[2]s is refined by %[4]s\n", indent, id, name, subgraph)
		default:
			w.drawn[inner.Name] = id
			fmt.Fprintf(w, "%ssubgraph %s [\"%s\"]\n", indent, id, name)
			w.graph(inner, indent+"    ")
			w.WriteString(indent + "end\n")
		}
	}
	terminal(esg.Exit, "End")
	for _, a := range g.Arcs {
		arrow, text := "-->", a.Label
		if a.Guard != "" {
			text += " [" + a.Guard + "]"
		}
		if strings.TrimSpace(text) != "" {
			arrow += `|"` + literal(text) + `"|`
		}
		if ids[a.From] != "" && ids[a.To] != "" {
			fmt.Fprintf(w, "%s%s %s %s\n", indent, ids[a.From], arrow, ids[a.To])
		}
	}
}

func (w *writer) machine(m *xmachine.Machine) {
	w.WriteString("stateDiagram-v2\n")
	ids, labels := map[string]string{}, map[string]string{}
	for _, s := range m.States {
		ids[s.ID] = w.id(s.ID)
		fmt.Fprintf(w, "    state \"%s\" as %s\n", literal(s.Label()), ids[s.ID])
	}
	if ids[m.Initial] != "" {
		fmt.Fprintf(w, "    [*] --> %s\n", ids[m.Initial])
	}
	for _, f := range m.Functions {
		if labels[f.Name] = f.Input; f.Guard != "" {
			labels[f.Name] += " [" + f.Guard + "]"
		}
		labels[f.Name] += " / " + f.Output
	}
	for _, t := range m.Transitions {
		if ids[t.From] != "" && ids[t.To] != "" {
			fmt.Fprintf(w, "    %s --> %s : %s\n", ids[t.From], ids[t.To], literal(cmp.Or(labels[t.Function], t.Function)))
		}
	}
}
