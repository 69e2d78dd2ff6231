package names

import (
	"slices"
	"strings"
	"testing"
)

func TestUniquePassesOverNamesThatAreTaken(t *testing.T) {
	set := Set{}
	var got []string
	for _, name := range []string{"a", "a_2", "a", "a", "a_2"} {
		got = append(got, set.Unique(name, "_"))
	}
	if want := []string{"a", "a_2", "a_3", "a_4", "a_2_2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{OneLine(" a\r\n\tb "), "a b"},
		{Paragraphs(" a ", "\n", "b"), "a\n\nb"},
		{Few([]string{"a", "b"}), "a, b"},
		{Few(strings.Split("abcdefghij", "")), "a, b, c, d, e, f, g, h and 2 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
