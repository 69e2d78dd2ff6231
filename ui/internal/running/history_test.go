package running

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/edit"
	"eventour/app/format/export"
	"eventour/app/store"
	"eventour/esg"
)

func (f fixture) saveIn(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "shop.eventour.json")
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	f.Settle()
	return path
}

func (f fixture) choose(t *testing.T, label string) {
	for _, option := range f.bar.scope.Options {
		if strings.HasPrefix(option, label) {
			f.bar.scope.SetSelected(option)
			return
		}
	}
	t.Fatalf("%q is not among %q", label, f.bar.scope.Options)
}

func (f fixture) finish(keys string) {
	for f.keys(keys); f.hand.active; {
		f.keys("p")
	}
}

func TestAColleagueSeesTheLatestResultsAndRunsTheFailures(t *testing.T) {
	f := open(t, "shop")
	shot := filepath.Join(t.TempDir(), "shot.png")
	if err := os.WriteFile(shot, []byte("picture"), 0o600); err != nil {
		t.Fatal(err)
	}
	f.change(func(s *settings) { s.Build = "1.4" })
	f.run(byHand)
	f.Answer(shot, 0)
	f.finish("afx")
	path := f.saveIn(t)

	colleague := open(t, "hotel")
	colleague.OpenFile(path)
	results, runs := colleague.Results().Results, colleague.Analysis().History.Runs()
	if got := export.Count(results); got != (export.Tally{Passed: 1, Failed: 1, Skipped: 1}) || len(runs) != 1 || runs[0].Build != "1.4" || runs[0].Blocked != 1 {
		t.Fatalf("the colleague sees %v in %+v", got, runs)
	}
	for _, r := range results {
		if len(r.Attachments) > 0 {
			shot = r.Attachments[0].Path
		}
	}
	if picture, _ := os.ReadFile(shot); !strings.HasPrefix(shot, string(store.Beside(path))) || string(picture) != "picture" {
		t.Errorf("the attachment is %s", shot)
	}
	colleague.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	colleague.Settle()
	colleague.choose(t, "the never run, 2 tests")
	colleague.choose(t, "the failures, 1 test")
	colleague.run(byHand)
	colleague.finish("")
	if got := export.Count(colleague.Results().Results); got != (export.Tally{Passed: 2, Skipped: 2}) || colleague.tally().Passed != 1 {
		t.Errorf("after the failure was run again: %v", got)
	}
	f.WatchPast()
	if f.Settle(); len(f.Analysis().History.Runs()) != 2 || export.Count(f.Results().Results).Failed > 0 {
		t.Errorf("the first tester sees %v", export.Count(f.Results().Results))
	}
}

func TestTheCommandStaysOutOfTheFolder(t *testing.T) {
	f := open(t, "shop")
	path := f.saveIn(t)
	f.SelectTests("T2")
	f.Command("Run the selected tests…")
	f.bar.command.SetText(`sh -c "echo $0 >&2" token=hunter2`)
	f.run(adapter)
	files, _ := filepath.Glob(filepath.Join(string(store.Beside(path)), "runs", "*"))
	if text, _ := os.ReadFile(files[0]); len(f.LastRun().Results) != 1 || !strings.Contains(string(text), `"T2"`) || strings.Contains(string(text), "hunter2") {
		t.Errorf("the run is %s", text)
	}
}

func TestWhatVersion1LeftInTheSettingsIsBroughtOver(t *testing.T) {
	const frozen = "../../../app/store/testdata/settings-1.0"
	f, path := open(t, "hotel"), filepath.Join(t.TempDir(), "shop.eventour.json")
	key := store.SettingsOf("", path).Key()
	accepted, _ := os.ReadFile(filepath.Join(frozen, "accepted.json"))
	model, _, _ := strings.Cut(strings.TrimPrefix(string(accepted), `{"project": `), `, "suite": `)
	runs, suites := filepath.Join(store.SettingsRoot(), "runs", key), filepath.Join(store.SettingsRoot(), "accepted", key)
	for _, err := range []error{os.WriteFile(path, []byte(model), 0o600), os.CopyFS(runs, os.DirFS(frozen)), os.MkdirAll(suites, 0o700),
		os.Rename(filepath.Join(runs, "accepted.json"), filepath.Join(suites, "a.json"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		f.OpenFile(path)
	}
	colleague := open(t, "hotel")
	colleague.OpenFile(path)
	got := map[string]string{}
	for _, r := range colleague.Results().Results {
		got[r.ID] = fmt.Sprint(r.Status, " ", r.Message)
	}
	if fmt.Sprint(got) != "map[T1:failed the cart is empty; step 1: slow T2:skipped never run T4:passed ]" || len(colleague.Analysis().History.Runs()) != 1 {
		t.Errorf("the colleague sees %v; the first tester was told %q", got, f.Said)
	}
	if test.Tap(f.bar.resume); !strings.Contains(f.hand.where.Text, "(T2), step 2") {
		t.Errorf("the run resumes at %q", f.hand.where.Text)
	}
}
