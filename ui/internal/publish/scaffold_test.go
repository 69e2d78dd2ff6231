package publish

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"eventour/ui/internal/session/sessiontest"
)

func TestATestProjectOffersItsMissingSteps(t *testing.T) {
	const command = "Export test project…"
	h, folder := sessiontest.New(t, Install), filepath.Join(t.TempDir(), "tests")
	h.OpenExample("shop")
	h.Answer(folder, 2)
	h.Command(command)
	path := filepath.Join(folder, "steps.go")
	steps, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, h.Said)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(steps), "Pay(", "Other(", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	// The folder's language now comes first.
	h.Answer(folder, 0)
	h.Command(command)
	if copied := fyne.CurrentApp().Clipboard().Content(); !strings.Contains(copied, "func (s *Steps) Pay() error") {
		t.Errorf("copied %q after %q", copied, h.Said)
	}
}
