package run

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	for _, c := range []struct {
		line    string
		windows bool
		want    []string
	}{
		{`  python3  "my adapter.py" --name 'a "b", c' "" Größe`, false, []string{"python3", "my adapter.py", "--name", `a "b", c`, "", "Größe"}},
		{`my\ adapter "a|b" copy(2).py #1`, false, []string{"my adapter", "a|b", "copy(2).py", "#1"}},
		{"a $HOME $(date) `date` *.py", false, []string{"a", "$HOME", "$(date)", "`date`", "*.py"}},
		{`"C:\Program Files (x86)\" \\host\new\test.exe`, true, []string{`C:\Program Files (x86)\`, `\\host\new\test.exe`}},
	} {
		if got, err := splitCommand(c.line, c.windows); !slices.Equal(got, c.want) || err != nil {
			t.Errorf("%s: %q, %v", c.line, got, err)
		}
	}
	for line, message := range map[string]string{" ": "no adapter", `a "b`: "not closed", "a | b": "shell", "a 2>log": "shell", "a; b": "shell"} {
		if got, err := SplitCommand(line); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: %q, %v", line, got, err)
		}
	}
}
