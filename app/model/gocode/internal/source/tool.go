package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/child"
)

// oldestGo is the oldest toolchain that compiles what we add to a package.
const oldestGo = "go1.22"

// offline keeps the go command from fetching a module, and from starting a version control program for one.
var offline = []string{"GOPROXY=off", "GONOPROXY=none", "GOVCS=*:off", "GOSUMDB=off"}

// An Overlay gives the go command other contents for files, by their absolute paths. nil hides a file.
type Overlay map[string][]byte

// A tool is the go command, run in one folder. It is always the installed one, whatever a go.mod asks for.
type tool struct {
	dir string
	env []string
	// base gives a go.mod to a folder that is in no module.
	base Overlay
}

func newTool(ctx context.Context, dir string) (*tool, error) {
	t := &tool{dir: dir, env: []string{"GOTOOLCHAIN=local", "GO111MODULE=on"}}
	out, err := t.run(ctx, offline, nil, "env", "-json", "GOFLAGS", "GOMOD", "GOVERSION")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("reading Go code needs the go command, which is not on the PATH; install Go from go.dev")
	} else if err != nil {
		return nil, err
	}
	var settings struct{ GOFLAGS, GOMOD, GOVERSION string }
	if err := json.Unmarshal(out, &settings); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	language := version.Lang(settings.GOVERSION)
	if language != "" && version.Compare(language, oldestGo) < 0 {
		return nil, fmt.Errorf("the go command is %s, and %s or later is needed", settings.GOVERSION, oldestGo)
	}
	// -mod=mod would let the go command rewrite go.mod.
	flags := slices.DeleteFunc(strings.Fields(settings.GOFLAGS), func(flag string) bool { return strings.TrimLeft(flag, "-") == "mod=mod" })
	t.env = append(t.env, "GOFLAGS="+strings.Join(append(flags, "-buildvcs=false"), " "))
	if settings.GOMOD == os.DevNull {
		t.base = Overlay{filepath.Join(dir, "go.mod"): fmt.Appendf(nil, "module local\n\ngo %s\n", cmp.Or(language, oldestGo)[len("go"):])}
		t.env = append(t.env, "GOWORK=off")
	}
	return t, nil
}

// run returns the standard output of a go command. The error of one that fails is the command's own message.
func (t *tool) run(ctx context.Context, env []string, overlay Overlay, verb string, args ...string) ([]byte, error) {
	// It also takes the go command's own work folder, which would stay behind after an interruption.
	scratch, err := os.MkdirTemp("", "eventour-go-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	all := Overlay{}
	maps.Copy(all, t.base)
	maps.Copy(all, overlay)
	if len(all) > 0 {
		path, err := all.write(scratch)
		if err != nil {
			return nil, err
		}
		args = append([]string{"-overlay", path}, args...)
	}
	cmd := exec.Command("go", append([]string{verb}, args...)...)
	cmd.Dir = t.dir
	cmd.Env = slices.Concat(cmd.Environ(), t.env, env, []string{"GOTMPDIR=" + scratch})
	var message bytes.Buffer
	process, err := child.Start(cmd, &message)
	if err != nil {
		return nil, err
	}
	defer process.Kill()
	defer context.AfterFunc(ctx, process.Kill)()
	out, _ := io.ReadAll(process.Out) // the exit status tells whether it is whole
	<-process.Done
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !process.Succeeded():
		return nil, errors.New(advise(cmp.Or(strings.TrimSpace(message.String()), "go "+verb+": "+process.Outcome())))
	}
	return out, nil
}

func advise(message string) string {
	switch {
	case strings.Contains(message, "GOTOOLCHAIN=local"):
		return message + "\nEventour fetches no toolchain; put a newer go command first on the PATH"
	case strings.Contains(message, "GOMODCACHE"):
		return message + "\ncopy the module to a folder of your own"
	}
	return message
}

// write saves the overlay in dir, and returns the file that -overlay takes.
func (o Overlay) write(dir string) (string, error) {
	replace := map[string]string{}
	for path, content := range o {
		if replace[path] = ""; content == nil {
			continue
		}
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+"-"+filepath.Base(path))
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	index, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, index, 0o600)
}

// A Builder compiles the tests of a program's packages. It holds none of their syntax, so it is cheap to keep.
type Builder struct{ tool *tool }

// Build writes the test binary of the package in dir to path. Like go test, it fetches the modules that go.mod requires.
// The error of code that does not compile is the compiler's message.
func (b Builder) Build(ctx context.Context, dir, path string, overlay Overlay, flags ...string) error {
	_, err := b.tool.run(ctx, nil, overlay, "test", slices.Concat([]string{"-c", "-vet=off", "-o", path}, flags, []string{dir})...)
	return err
}
