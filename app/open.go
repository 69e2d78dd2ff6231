package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/format/dot"
	"eventour/app/format/graphwalker"
	"eventour/app/format/mxe"
	"eventour/app/internal/jsonfile"
	"eventour/app/internal/textfile"
	"eventour/app/project"
	"eventour/assets"
)

// A Kind says whether a file is to be read as a graph or as a machine. Only a DOT file can be either.
type Kind string

// KindAuto leaves the choice to the file's content.
const (
	KindAuto    Kind = ""
	KindGraph   Kind = "graph"
	KindMachine Kind = "machine"
)

// ErrNotModel is wrapped by the error of [Open] for a file that holds no model, though it may hold a suite.
var ErrNotModel = errors.New("this is not a model; models are .eventour.json, .mxe, .dot, .gv, .graphml and GraphWalker .json files")

// Opened is a project as it came from a file.
type Opened struct {
	Project *project.Project
	// Warnings say what an import left out or had to choose.
	Warnings []string
	// Imported is true for another tool's format, which saving must not overwrite.
	Imported bool
}

// Open reads a project, or imports another tool's model, by the file's extension in any letter case.
// An unfinished model opens; its checks say what it lacks. Errors start with the path.
func Open(path string, as Kind) (*Opened, error) {
	opened, err := openModel(path, as)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return opened, nil
}

func openModel(path string, as Kind) (*Opened, error) {
	if as != KindAuto && as != KindGraph && as != KindMachine {
		return nil, fmt.Errorf("a file can be read as a graph or as a machine, not as %q", as)
	}
	extension := filepath.Ext(path)
	read := modelReader(strings.ToLower(extension))
	if read == nil {
		return nil, notModel(path)
	}
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	opened, err := read(data, cmp.Or(strings.TrimSuffix(filepath.Base(path), extension), "Model"), as)
	if err != nil {
		return nil, err
	}
	if p := opened.Project; as == KindGraph && len(p.Graphs) == 0 || as == KindMachine && len(p.Machines) == 0 {
		return nil, fmt.Errorf("the file holds no %s, and only a DOT file can be read as either kind; leave out --as", as)
	}
	return opened, nil
}

// notModel tells a mistyped path from a file of another kind, without reading the file: it may be a pipe.
func notModel(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return errors.New("this is a folder; name a file in it")
	}
	return ErrNotModel
}

func modelReader(extension string) func(data []byte, name string, as Kind) (*Opened, error) {
	switch extension {
	case ".json":
		return readModelJSON
	case ".dot", ".gv":
		return func(data []byte, name string, as Kind) (*Opened, error) {
			return importedModel(dot.Read(data, name, dot.Kind(as)))
		}
	case ".graphml":
		return func(data []byte, name string, _ Kind) (*Opened, error) {
			return importedModel(graphwalker.ReadGraphML(data, name))
		}
	case ".mxe":
		return func(data []byte, name string, _ Kind) (*Opened, error) { return importedModel(mxe.Read(data, name)) }
	}
	return nil
}

func importedModel(p *project.Project, warnings []string, err error) (*Opened, error) {
	return &Opened{Project: p, Warnings: warnings, Imported: true}, err
}

func readModelJSON(data []byte, name string, _ Kind) (*Opened, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	fields, err := jsonfile.Fields(text)
	if err != nil && graphwalker.IsJSON(text) { // It may have comments.
		return importedModel(graphwalker.ReadJSON(text, name))
	}
	if err != nil {
		return nil, err
	}
	has := func(wanted string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(field string) bool { return strings.EqualFold(field, wanted) })
	}
	switch {
	case has("graphs") || has("machines"):
	case has("tests") || has("results"):
		return nil, ErrNotModel
	case has("models") && !has("format"):
		return importedModel(graphwalker.ReadJSON(text, name))
	case !has("format"):
		return nil, ErrNotModel
	}
	p, err := project.Parse(text)
	return &Opened{Project: p}, err
}

// WriteDOT writes a machine, or a graph with the graphs beneath it, as Graphviz DOT that [Open] reads back to the
// same model. The model "" is the whole project.
func WriteDOT(w io.Writer, p *project.Project, model string) error {
	if model == "" {
		return dot.Write(w, p)
	}
	part := project.Project{Name: p.Name, Notes: p.Notes}
	if g := p.Graph(model); g != nil {
		part.Graphs = append(part.Graphs, *g)
	} else if m := p.Machine(model); m != nil {
		part.Machines = append(part.Machines, *m)
	} else {
		return fmt.Errorf("the project has no graph or machine named %q", model)
	}
	for i := 0; i < len(part.Graphs); i++ {
		for _, e := range part.Graphs[i].Events {
			if e.Refinement == "" || part.Graph(e.Refinement) != nil {
				continue
			}
			if g := p.Graph(e.Refinement); g != nil {
				part.Graphs = append(part.Graphs, *g)
			}
		}
	}
	return dot.Write(w, &part)
}

// An Example is a project that comes with Eventour.
type Example struct {
	// Name is what [OpenExample] takes.
	Name string
	// Title is the project's name, and Description the first paragraph of its notes.
	Title, Description string
}

// Examples lists the bundled examples by name.
func Examples() []Example {
	var examples []Example
	for _, name := range exampleNames() {
		// A test opens each, so none is passed over.
		if p, err := OpenExample(name); err == nil {
			description, _, _ := strings.Cut(p.Notes, "\n\n")
			examples = append(examples, Example{name, p.Name, description})
		}
	}
	return examples
}

// OpenExample returns a fresh copy of a bundled example. The name may be in any letter case.
func OpenExample(name string) (*project.Project, error) {
	data, err := assets.Examples.ReadFile("examples/" + strings.ToLower(name) + project.Extension)
	if err != nil {
		return nil, fmt.Errorf("there is no example named %q; the examples are %s", name, strings.Join(exampleNames(), ", "))
	}
	return project.Parse(data)
}

func exampleNames() []string {
	files, _ := assets.Examples.ReadDir("examples") // embedded, so always there
	var names []string
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), project.Extension))
	}
	return names
}
