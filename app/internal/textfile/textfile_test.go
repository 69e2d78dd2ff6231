package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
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

func TestOnlyOpenTagsCount(t *testing.T) {
	const text = `<?p?><a x="1"><b/><!-- <c> - > <c> --><![CDATA[ <br> ]> <br> ]]></a>`
	counter := &Tags{}
	// A byte at a time, so that every sign is split between writes.
	if _, err := io.Copy(counter, iotest.OneByteReader(strings.NewReader(strings.Repeat(text, 2*MaxNesting)))); err != nil {
		t.Error(err)
	}
	if _, err := io.WriteString(counter, strings.Repeat("<a>", MaxNesting+1)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("the counter gives %v", err)
	}
}
