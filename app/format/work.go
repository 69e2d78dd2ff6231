package format

import (
	"io"
	"os"
	"regexp"
	"strings"

	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/internal/textfile"
	"eventour/app/project"
)

// modelsField also finds a project that is damaged, as by a merge.
var modelsField = regexp.MustCompile(`(?i)"(graphs|machines)"\s*:\s*\[`)

// AProject is what [WorkIn] says of one.
const AProject = "a project"

// WorkIn names what a file holds that cannot be made again: "a project" or "results". It returns "" for anything else,
// such as a plain export, and for a file that is missing or no regular one.
func WorkIn(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return ""
	}
	if strings.HasSuffix(strings.ToLower(path), project.Extension) {
		return AProject
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	// Of a file past the limit, the start must tell.
	data, _ := io.ReadAll(io.LimitReader(file, textfile.MaxSize))
	f := source.New(path, data, "")
	switch {
	case modelsField.Match(f.Head) && isProject(f):
		return AProject
	case suitefile.HoldsResults(data):
		return "results"
	}
	return ""
}
