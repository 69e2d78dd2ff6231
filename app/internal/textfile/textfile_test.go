package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"eventour/app/internal/testfiles"
)

func TestDecode(t *testing.T) {
	for name, data := range testfiles.Saved([]byte("Größe 日本語 😀\n")) {
		if text, err := Decode(data); err != nil || strings.TrimSpace(string(text)) != "Größe 日本語 😀" {
			t.Errorf("%s gives %q, %v", name, text, err)
		}
	}
	_, err := Decode([]byte("first\nö Gr\xf6\xdfe"))
	testfiles.Refused(t, err, "line 2, column 5", "UTF-8")
	_, err = Decode([]byte("a\x00b\x00")) // UTF-16 without its mark
	testfiles.Refused(t, err, "line 1, column 2", "UTF-8")
}

func TestReadRefusesALargeFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path)
	testfiles.Refused(t, err, "is 257 MB", "limit is 256 MB", "split")
}

func TestADeepFileIsRefusedWithoutBeingHeld(t *testing.T) {
	const lines = 40_000 // more than one buffer
	before := strings.Repeat("\n", lines) + "é "
	for name, c := range map[string]struct{ text, column string }{
		"a.JSON":  {before + strings.Repeat("[", 1001), "column 1003"},
		"16.json": {string(testfiles.Saved([]byte(before + strings.Repeat("[", 1001)))["UTF-16LE"]), "column 1003"},
		"a.dot":   {before + "[" + strings.Repeat("{", 1001), "column 1004"},
		"a.mxe":   {before + strings.Repeat("<a>", 1001), "column 3004"},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := errors.Join(os.WriteFile(path, []byte(c.text), 0o600), os.Truncate(path, MaxSize)); err != nil {
			t.Fatal(err)
		}
		var start, end runtime.MemStats
		runtime.ReadMemStats(&start)
		_, err := Read(path)
		runtime.ReadMemStats(&end)
		testfiles.Refused(t, err, "line 40001, "+c.column, "limit is 1000")
		if used := end.TotalAlloc - start.TotalAlloc; used > 1<<20 {
			t.Errorf("%s took %d bytes", name, used)
		}
	}
}

func TestOnlyOpenLevelsCount(t *testing.T) {
	for text, counter := range map[string]io.Writer{
		`["\"[", {"a\\": "{"}]`: &Brackets{},
		`<?p?><a x="1"><b/><!-- <c> - > <c> --><![CDATA[ <br> ]> <br> ]]></a>`: &Tags{},
	} {
		// A byte at a time, so that every sign is split between writes.
		if _, err := io.Copy(counter, iotest.OneByteReader(strings.NewReader(strings.Repeat(text, 2*MaxNesting)))); err != nil {
			t.Errorf("%s: %v", text, err)
		}
		if _, err := io.WriteString(counter, strings.Repeat("[<a>", MaxNesting+1)); !errors.Is(err, ErrTooDeep) {
			t.Errorf("after %s, the counter gives %v", text, err)
		}
	}
}
