package app

import (
	"fmt"
	"strings"

	"eventour/app/project"
	"eventour/assets"
)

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
