//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The adapter hangs up on its parent at the second reset, as a closing terminal would.
const hangingUpAdapter = `resets=0
while read -r line; do
	case $line in *reset*) resets=$((resets + 1));; esac
	if [ $resets = 2 ]; then kill -HUP $PPID; read -r line; exit; fi
	echo '{"ok": true}'
done`

func TestClosingTheTerminalKeepsTheResults(t *testing.T) {
	results := filepath.Join(t.TempDir(), "results.csv")
	program := exec.Command(os.Args[0], "run", "example:shop", "-o", results, "--", "sh", "-c", hangingUpAdapter)
	log, _ := program.CombinedOutput()
	if got := readFile(t, results); program.ProcessState.ExitCode() != statusInterrupted || strings.Count(got, "passed") != 1 {
		t.Errorf("%v, %s: the results are %s", program.ProcessState, log, got)
	}
}
