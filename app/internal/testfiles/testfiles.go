// Package testfiles gives tests the files that they read.
package testfiles

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"eventour/assets/shareddata"
)

// Read returns the bytes of a file that must be there.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Outside returns the files of the outside data that match a pattern. Without any the test skips.
func Outside(t testing.TB, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(shareddata.Path(t, "."), pattern))
	if paths == nil {
		t.Skipf("the outside data is absent: %s", pattern)
	}
	return paths
}

// Expected returns the cells of each row of a folder's expected.tsv, by the path of the file that the row is about.
func Expected(t testing.TB, folder string) map[string][]string {
	t.Helper()
	table := shareddata.Path(t, folder+"/expected.tsv")
	rows := map[string][]string{}
	for _, line := range strings.Split(strings.TrimSpace(string(Read(t, table))), "\n")[1:] {
		cells := strings.Split(line, "\t")
		rows[filepath.Join(filepath.Dir(table), cells[0])] = cells[1:]
	}
	return rows
}

// Saved returns UTF-8 text as various editors save it.
func Saved(text []byte) map[string][]byte {
	utf16 := func(order unicode.Endianness) []byte {
		declared := strings.Replace(string(text), `encoding="UTF-8"`, `encoding="UTF-16"`, 1)
		data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(declared)) // UTF-16 holds any text
		return data
	}
	return map[string][]byte{
		"byte-order mark":  append([]byte("\uFEFF"), text...),
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"CRLF":             []byte(strings.ReplaceAll(string(text), "\n", "\r\n")),
		"no final newline": []byte(strings.TrimSpace(string(text))),
		"blank lines":      []byte(string(text) + "\n \n\t\n"),
	}
}

// Refused fails the test unless err mentions each of the words.
func Refused(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, want one that mentions %q", err, word)
		}
	}
}

// Warned fails the test unless there is a warning for each phrase, in that order, and no other.
func Warned(t testing.TB, warnings []string, phrases ...string) {
	t.Helper()
	ok := len(warnings) == len(phrases)
	for i := 0; ok && i < len(phrases); i++ {
		ok = strings.Contains(warnings[i], phrases[i])
	}
	if !ok {
		t.Errorf("got the warnings %q, want %q", warnings, phrases)
	}
}
