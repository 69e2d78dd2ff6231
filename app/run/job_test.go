//go:build unix

package run

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/prioritize/suite"
)

func shell(t *testing.T, answer string) *Adapter {
	return &Adapter{Dir: t.TempDir(), Command: []string{"sh", "-c", `while read -r line; do echo "` + strings.ReplaceAll(answer, `"`, `\"`) + `"; done`}}
}

func TestProgramsThatRunTogetherHaveDifferentJobs(t *testing.T) {
	t.Setenv("EVENTOUR_JOB", "99")
	adapter := shell(t, `{"ok": true, "output": "$EVENTOUR_JOB"}`)
	s := new(suite.Suite).With(suite.Test{}, []suite.Step{adding(1, 1)})
	start := func(want string) Session {
		session, err := adapter.Start(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := session.Run(0); r.Actual != want || err != nil {
			t.Errorf("got the job %q, %v; want %s", r.Actual, err, want)
		}
		return session
	}
	first, second := start("1"), start("2")
	_ = first.Close()
	for _, session := range []Session{second, start("1"), start("3")} {
		_ = session.Close()
	}
}

func TestAttachments(t *testing.T) {
	for value, names := range map[string][]string{`["a.png", "", "b/c.txt"]`: {"a.png", "b/c.txt"}, `"a.png"`: {"a.png"}, `{"a": 1}`: nil, `[1]`: nil, `null`: nil} {
		adapter := shell(t, `{"ok": true, "attachments": `+value+`}`)
		var want []suite.Attachment
		for _, name := range names {
			want = append(want, suite.Attachment{Step: 1, Path: filepath.Join(adapter.Dir, name)})
		}
		if r := mustRun(t, adapter, script([]string{"a"}), Options{})[0]; r.Status != suite.Passed || !slices.Equal(r.Attachments, want) {
			t.Errorf("%s gave %+v", value, r)
		}
	}
}

func TestAShellReadsAJoinedCommandBack(t *testing.T) {
	words := []string{"", "a b", `'"\`, "$(true) `true` $HOME ~ * ; & | > #", "é\n!", "a=b"}
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+joinCommand(words, false)).Output()
	if want := strings.Join(words, "\x00") + "\x00"; string(out) != want || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}
