package sampling

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/cli"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

type fixture struct {
	*sessiontest.Harness
	*tab
}

// open shows the tab on the oven, with an extra state so that there are more tests than a sample takes.
func open(t testing.TB) (f fixture) {
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.tab = install(s) })
	f.OpenExample("microwave")
	f.ShowTab(Title)
	f.set(func(o *project.Options) { o.Generate.ExtraStates = 1 })
	return f
}

func (f fixture) set(change func(*project.Options)) {
	o := f.Options()
	change(&o)
	f.SetOptions("", o)
	f.Settle()
}

func (f fixture) draw() []string {
	test.Tap(f.controls.draw)
	f.Settle()
	return ids(f.Sample().Suite)
}

func (f fixture) enter(in *field, text string) {
	in.SetText(text)
	f.Settle()
}

func ids(s *suite.Suite) (all []string) {
	for _, t := range s.Tests {
		all = append(all, t.ID)
	}
	slices.Sort(all)
	return all
}

func TestSizeFollowsTheParameters(t *testing.T) {
	f := open(t)
	if f.Sample() != nil || !strings.Contains(f.content.frame.Says(), "Press Draw") {
		t.Fatalf("before a draw the tab says %q", f.content.frame.Says())
	}
	before, c := f.Analysis(), &f.controls
	for _, step := range []struct {
		in   *field
		text string
		size int
	}{{c.size, "10", 10}, {c.confidence, "99", 40}, {c.confidence, "", 23}, {c.accuracy, "98,5 %", 23}, {c.rounds, "2", 46}, {c.margin, "120", 46}} {
		if f.enter(step.in, step.text); len(f.Sample().Suite.Tests) != step.size {
			t.Errorf("after typing %q there are %d tests, not %d", step.text, len(f.Sample().Suite.Tests), step.size)
		}
	}
	if !strings.Contains(c.caption.Text, "below 100") || f.Options().Sample != (project.SampleOptions{Accuracy: 0.985, Rounds: 2}) {
		t.Errorf("a wrong margin gave %q and %+v", c.caption.Text, f.Options().Sample)
	}
	f.Undo()
	if f.Settle(); len(f.Sample().Suite.Tests) != 23 || f.Analysis() != before {
		t.Errorf("undo left %d tests, or the suite was worked out again", len(f.Sample().Suite.Tests))
	}
	var marked []string
	for row := range f.content.tests.Rows() {
		if f.content.tests.Cell(row, "Sample").Text == "drawn" {
			marked = append(marked, f.content.tests.Cell(row, "Test").Text)
		}
	}
	if slices.Sort(marked); !slices.Equal(marked, ids(f.Sample().Suite)) || f.content.tests.Rows() != len(before.Suite.Tests) {
		t.Errorf("of %d rows these are marked: %v", f.content.tests.Rows(), marked)
	}
}

func TestRedrawKeepsTheRankingAndCanBeRepeated(t *testing.T) {
	f, path := open(t), filepath.Join(t.TempDir(), "oven.eventour.json")
	f.set(func(o *project.Options) { o.Sample.By = "proportional" })
	before, first := f.Analysis(), ids(f.Sample().Suite)
	second := f.draw()
	if slices.Equal(first, second) || f.Analysis() != before || f.Sample().Record.Seed != 2 {
		t.Fatalf("the redraw has seed %d and the tests %v", f.Sample().Record.Seed, second)
	}
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		want []string
		args []string
	}{
		{second, []string{path}},
		{second, []string{"example:microwave", "--extra-states", "1", "--by", "proportional", "--sample-seed", "2"}},
		{first, []string{path, "--seed", "1"}},
	} {
		var out, said bytes.Buffer
		cli.Program{Stdout: &out, Stderr: &said}.Run(t.Context(), append([]string{"sample", "--format", "json"}, c.args...))
		if file, err := suitefile.ParseSuite("out.json", out.Bytes()); err != nil || !slices.Equal(ids(file.Suite), c.want) {
			t.Errorf("sample %v drew other tests: %v %s", c.args, err, &said)
		}
	}
	if f.OpenFile(path); f.Sample() == nil || !slices.Equal(ids(f.Sample().Suite), second) {
		t.Error("the saved project did not bring its sample back")
	}
	test.Tap(f.controls.remove)
	if f.Settle(); f.Sample() != nil || f.Options().Sample != (project.SampleOptions{}) {
		t.Error("the sample was not removed")
	}
}

func TestSampleFollowsTheOrderButNotOtherTests(t *testing.T) {
	f := open(t)
	drawn := f.draw()
	f.set(func(o *project.Options) { o.Rank.By = "gain" })
	if s := f.Sample().Suite; s.Order != "gain" || !slices.Equal(ids(s), drawn) {
		t.Errorf("after ranking anew the sample is in the order %q, with %v", s.Order, ids(s))
	}
	f.set(func(o *project.Options) { o.Generate.ExtraStates = 0 })
	if !strings.Contains(f.content.frame.Says(), "earlier suite") || !slices.Equal(ids(f.Sample().Suite), drawn) {
		t.Errorf("with other tests the tab says %q", f.content.frame.Says())
	}
	if f.draw(); f.content.frame.Says() != "" || f.Sample().Of != f.Analysis() {
		t.Errorf("after drawing again the tab says %q", f.content.frame.Says())
	}
	f.set(func(o *project.Options) { o.Sample.By, o.Sample.Groups = "proportional", "requirement" })
	if f.Sample() != nil || !strings.Contains(f.content.frame.Says(), "No step has a requirement") {
		t.Errorf("an impossible draw says %q", f.content.frame.Says())
	}
}

func TestExportedSampleOpensWithItsRecord(t *testing.T) {
	f, folder := open(t), t.TempDir()
	f.draw()
	drawn, record := f.draw(), f.Sample().Record
	for kind := range formats() {
		path := filepath.Join(folder, fmt.Sprint(kind, ".json"))
		f.Answer(path, kind)
		f.Command("Export sample…")
		data, err := os.ReadFile(path)
		if err != nil || !bytes.HasPrefix(data, []byte("PK")) && !bytes.Contains(data, []byte(drawn[0])) {
			t.Errorf("kind %d lacks %s: %v %q", kind, drawn[0], err, f.Said)
		}
	}
	f.OpenFile(filepath.Join(folder, "0.json"))
	if !record.SameDraw(f.Sample().Record) || !f.controls.draw.Disabled() || f.controls.seed.Text != "2" {
		t.Errorf("the opened sample is %+v", f.Sample().Record)
	}
	if !sampling.Contains(record.Suite, f.Sample().Suite) {
		t.Error("the opened sample has other tests")
	}
}

// BenchmarkRedraw100000 times a redraw from 100,000 tests, until it is shown.
func BenchmarkRedraw100000(b *testing.B) {
	f := open(b)
	f.OpenLarge(100_000)
	for b.Loop() {
		f.draw()
	}
}
