package parts

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestARowKeepsTheEndOfItsName(t *testing.T) {
	test.NewTempApp(t)
	const name = "Log in as a provider, the quick way"
	row := newRow(nil, nil)
	row.Set(0, RowContent{Text: name, KeepEnd: true})
	row.Resize(fyne.NewSize(180, 30))
	if got := row.text.Text; !strings.HasPrefix(got, "Log in") || !strings.HasSuffix(got, "way") || !strings.Contains(got, "…") {
		t.Errorf("a narrow row shows %q", got)
	}
	if row.Resize(fyne.NewSize(600, 30)); row.text.Text != name {
		t.Errorf("a wide row shows %q", row.text.Text)
	}
}
