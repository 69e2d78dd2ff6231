package xmltree

import (
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
)

func TestEncodingsGiveOneTree(t *testing.T) {
	const text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a xmlns:y=\"y\">\n<y:b name=\"Größe\" x=\" 1.5\" y=\"NaN\">1 &lt;<![CDATA[ <2]]></y:b><java.b/></a>\n"
	files := testfiles.Saved([]byte(text))
	files["Latin-1"] = []byte(strings.NewReplacer("UTF-8", "ISO-8859-1", "öß", "\xf6\xdf").Replace(text))
	for name, data := range files {
		root, err := Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		b := root.First("b")
		if len(root.All("b")) != 2 || b.Attr("name") != "Größe" || b.Number("x") != 1.5 || b.Number("y") != 0 || string(b.Text) != "1 < <2" || b.Line != 3 {
			t.Errorf("%s gives %+v", name, b)
		}
		if root.First("c").First("d").Attr("e") != "" {
			t.Error("a missing element has an attribute")
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, words := range map[string][]string{
		"":             {"no XML"},
		"<a>\n<b></a>": {"line 2", "not valid XML"},
		"<a><b>":       {"ends too early"},
		"<a/><a/>":     {"second document"},
		`<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>`: {"&e;"},
		strings.Repeat("<a>", 1e6):                    {"column 3004", "limit is 1000"},
	} {
		_, err := Parse([]byte(text))
		testfiles.Refused(t, err, words...)
	}
	if _, err := Parse([]byte(strings.Repeat("<a>", 1000) + strings.Repeat("</a>", 1000))); err != nil {
		t.Error(err)
	}
}
