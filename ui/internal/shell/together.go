package shell

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/format"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
)

// pathSeparator joins the files that were opened together into one entry of the recent files.
const pathSeparator = "\n"

func (sh *Shell) openRecent(entry string) { sh.openFile(strings.Split(entry, pathSeparator)...) }

// recentLabel names an entry of the recent files by its first file, as shorten spells that.
func recentLabel(entry string, shorten func(path string) string) string {
	paths := strings.Split(entry, pathSeparator)
	if len(paths) == 1 {
		return shorten(entry)
	}
	return fmt.Sprintf("%s and %d more", shorten(paths[0]), len(paths)-1)
}

// joinAction opens the GraphWalker files that are open again, with one more.
func (sh *Shell) joinAction() parts.Action {
	request := picker.Request{Title: "Add a GraphWalker file", Kinds: picker.Each(format.Joining())}
	return parts.Action{Label: "Add a GraphWalker file…", Enabled: func() bool { return sh.s.Document().Joinable() }, Do: func() {
		open := sh.s.Document().Sources()
		sh.guard(func() {
			sh.s.Pick(request, func(path string, _ int) { sh.openFile(append(slices.Clone(open), path)...) })
		})
	}}
}
