package suitefile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"eventour/prioritize/suite"
)

const shopOutline = `T1: Open the shop=The catalogue / Add "Größe 42", blue=One item; T2: Open the shop=The catalogue; T3: Pay=A receipt / Log out`

// resaved returns a text as other programs save it.
func resaved(t *testing.T, text []byte) map[string][]byte {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	check(t, err)
	return map[string][]byte{"as it is": text, "UTF-16": wide, "byte-order mark": append([]byte("\ufeff"), text...),
		"CRLF": bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), "CR": bytes.ReplaceAll(text, []byte("\n"), []byte("\r")),
		"no last line break": bytes.TrimSpace(text), "blank lines at the end": append(bytes.Clone(text), "\n\n"...)}
}

func TestSamplesHoweverTheyAreSaved(t *testing.T) {
	for name, want := range map[string]string{
		"steps.csv":  shopOutline,
		"tests.csv":  "T1: open / add café / pay; T2: open; T3: open / cancel",
		"lines.txt":  "1: open / add / café / pay; 2: open; 3: open / cancel",
		"suite.json": "T1: add=Cart / pay; 2: Enter=Refused; 3: pay",
	} {
		for how, data := range resaved(t, sample(t, name)) {
			for _, path := range []string{name, strings.ToUpper(name), "stdin"} {
				if file, err := ParseSuite(path, data); err != nil || outline(file.Suite) != want || file.Warnings != nil {
					t.Errorf("%s as %s, %s: %+v, %v", name, path, how, file, err)
				}
			}
		}
	}
}

func TestJSONKeepsWhatItDeclares(t *testing.T) {
	file, err := ReadSuite("testdata/suite.json")
	check(t, err)
	s := file.Suite
	if s.Model != "Café" || s.Seed != 7 || len(s.Steps) != 3 || string(s.Steps[0].Args["sizes"]) != "[1,2]" ||
		s.Tests[0].Objects[0].Name != "cart" || len(file.Fields) != 1 || string(file.Fields["sample"]) != `{"size": 3}` {
		t.Errorf("%+v, %s", s, file.Fields)
	}
}

func TestSuitesAsPeopleTypeThem(t *testing.T) {
	const plain = "A: x / y; B: z"
	for name, c := range map[string]struct{ path, text, want, warning string }{
		"semicolons":       {"s.csv", "Test ID;STEP\nA;x\nA;y\nB;z", plain, ""},
		"tabs":             {"s.tsv", "test\tstep\nA\tx\nA\ty\nB\tz", plain, ""},
		"title and blanks": {"s.csv", "Our tests,\n,\n test , step \n\nA, x \n,y\n,\ntest,step\nB,z", plain, ""},
		"sorted otherwise": {"s.csv", "id,step,name\nA,10,y\nB,1,z\nA,2,x", plain, ""},
		"spelled numbers":  {"s.csv", "id;step;action\nA;2E+00;y\nA;1.00;x\nB;1,0;z", plain, ""},
		"side by side":     {"s.csv", "test,Step 1,Step 2\nA,x,y\nB,z,", plain, ""},
		"running on":       {"s.csv", "test,steps\nA,x,y\nB,z", plain, ""},
		"a numbered list":  {"s.csv", "test,steps,expected\nA,\"1. x\n2. y\",\"1. p\n2. q\"", "A: x=p / y=q", ""},
		"no ids":           {"s.csv", "step,action\n1,x\n2,y\n1,z", "1: x / y; 2: z", ""},
		"a bare quote":     {"s.csv", "test,step\nA,a 5\" disk\nB,z", `A: a 5" disk; B: z`, ""},
		"a guard":          {"s.csv", "test,step\nA,'=1\nA,'tis", "A: =1 / 'tis", ""},
		"an extra column":  {"s.csv", "owner,test,step\nme,A,x\n,A,y\n,B,z", plain, `left out: "owner"`},
		"a stray cell":     {"s.csv", "test,step\nA,x,oops\nA,y\nB,z", plain, `"oops"`},
		"rows apart":       {"s.csv", "test,step\nA,x\nB,z\nA,y", plain, `lie apart`},
		"a row of units":   {"s.csv", "test,step\n,(text)\nB,z", "1: (text); B: z", "row 2 names no test"},
		"a total":          {"s.csv", "test,step\nB,z\nTotal,", "B: z; Total: ", `no steps: "Total"`},
		"blank lines":      {"s.txt", "x y\n\nz", "1: x / y; 2: z", "from line 2"},
		"joined files":     {"s.csv", "\ufeffid,step,name\nA,1,x\nA,2,y\n\ufeffid,step,name\nB,1,z", plain, ""},
		"an odd heading":   {"s.csv", "test,step,Aktion\nA,1,x\nA,2,y", "A: 1 / 2", "only numbers"},
		"commas in lines":  {"s.txt", "x,y\nz", "1: x / y; 2: z", `"," between their steps`},
		"spaced lists":     {"s.txt", "x; y", "1: x / y", `";" between`},
		"arrows in lines":  {"s.txt", "x -> y", "1: x / y", `"->" between`},
		"calls in lines":   {"s.txt", "f(a,b)", "1: f(a,b)", ""},
		"a word as header": {"s.txt", "step\nx", "1: step; 2: x", ""},
		"a bare list":      {"s.json", `[["x", "y"], {"steps": ["z"], "owner": 1}]`, "1: x / y; 2: z", `"owner"`},
		"a workbook": {"s.xlsx", string(workbook(t, "Read me", "Tests\n\n|Test|Step\n|A|x\n||y", "|Test|Step\n|B|z")),
			plain, `sheets were left out: "Sheet1"`},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := ParseSuite(c.path, []byte(c.text))
			check(t, err)
			if got := outline(file.Suite); got != c.want {
				t.Errorf("got %s", got)
			}
			wantWarning(t, file.Warnings, c.warning)
		})
	}
}

func TestBadSuitesAreRefusedWithThePlace(t *testing.T) {
	for _, c := range [][3]string{
		{"s.txt", " \n", "s.txt: there are no tests"},
		{"s.txt", "a\nGr\xf6\xdfe", "line 2, column 3: this is not text in UTF-8"},
		{"s.xml", "<?xml version='1.0'?>\n<mxGraphModel/>", "XML that starts with <mxGraphModel>"},
		{"s.dot.txt", "// A shop\nDigraph shop\n{ a -> b }", "a Graphviz graph"},
		{"stdin", "{ \"tests\": [", "ends too early"},
		{"s.csv", "a,b\n1,2", "no row names the columns"},
		{"s.csv", "test,step\nA,\"x\nB,y", "line 2: a quoted field"},
		{"s.csv", "test,step,action\nA,1,x\nA,2nd,y\nA,3,z", `line 3: the step number "2nd"`},
		{"s.csv", "test,step,action\nA,1,x\nA,1,y", "two steps numbered 1"},
		{"s.csv", "test,steps\nA,x\nA,y → z", `both have the id "A"`},
		{"s.csv", "test,input,args\nA,x,5", `line 2: the args "5"`},
		{"s.csv", "test,step,refused\nA,x,maybe", `line 2: refused is "maybe"`},
		{"s.csv", "test,step,score\nA,x,NaN", `line 2: the score "NaN"`},
		{"s.json", "{\"tests\": [\n[\"a\"],]}", "line 2, column 6: JSON allows no comma"},
		{"s.json", `{"format": 2, "tests": []}`, "newer Eventour"},
		{"s.json", `{"seed": "x"}`, `"seed" has text`},
		{"s.json", `{"results": []}`, `no list of "tests"`},
		{"s.eventour", `{"graphs": []}`, "end its name in .json"},
		{"s.json", `{"tests": [["a"], ["b", {}]]}`, `test 2: step 2: it needs a "name"`},
		{"s.json", `{"tests": [{"steps": 1}]}`, `test 1: "steps" cannot be`},
		{"s.xlsx", "test,step", "name it .csv"},
		{"s.xlsx", "PK\x03\x04 cut short", "not a readable .xlsx"},
		{"s.xlsx", string(workbook(t, "test|step|rank\n\nA|x|top")), `sheet "Sheet1", row 3: the rank`},
	} {
		_, err := ParseSuite(c[0], []byte(c[1]))
		wantError(t, err, c[2])
	}
}

func TestUnreadableFilesAreNamedOnce(t *testing.T) {
	folder := t.TempDir()
	empty, missing := filepath.Join(folder, "empty.xml"), filepath.Join(folder, "missing.csv")
	check(t, os.WriteFile(empty, nil, 0o600))
	for path, cause := range map[string]string{folder: "this is a folder", empty: "the file is empty", missing: ""} {
		_, errSuite := ReadSuite(path)
		_, _, errFaults := ReadFaults(path, shop(t))
		for _, err := range []error{errSuite, errFaults} {
			if err == nil || !strings.HasPrefix(err.Error(), path+": "+cause) || strings.Count(err.Error(), path) != 1 {
				t.Errorf("%s gives %v", path, err)
			}
		}
	}
}

func TestStepsThatLookTheSameAreOneStep(t *testing.T) {
	for _, text := range []string{
		"test,step\nA,add\u00a0café\nB,add café\nC,add cafe\u0301\nD,add cafe",
		"test,step,expected\nA,add\u00a0café,a b\nB,add café,a\u00a0b\nC,add cafe\u0301,a b\nD,add cafe,a b",
	} {
		file, err := ParseSuite("s.csv", []byte(text))
		check(t, err)
		if steps := file.Suite.Steps; len(steps) != 2 || steps[0].Name != "add\u00a0café" || steps[1].Name != "add cafe" {
			t.Errorf("%q gave %+v", text, steps)
		}
	}
}

func TestIDsMatchHoweverAccentsAreSpelled(t *testing.T) {
	s := &suite.Suite{Tests: []suite.Test{{ID: "Cafe"}, {ID: "Caf\u00e9"}}}
	if position, found := newMatcher(s).find("CAFE\u0301"); !found || position != 1 {
		t.Errorf("got %d, %v", position, found)
	}
}

func TestLongLines(t *testing.T) {
	file, err := ParseSuite("s.txt", []byte(strings.Repeat("a,b c ", 50_000)+"\nd\n"))
	check(t, err)
	if s := file.Suite; len(s.Tests) != 2 || s.Length() != 100_001 || len(s.Steps) != 3 {
		t.Errorf("%d tests, %d steps, %d distinct", len(s.Tests), s.Length(), len(s.Steps))
	}
}

// TestRealSuites compares each reader with the plainest reading of the same file.
func TestRealSuites(t *testing.T) {
	const root = "../../../../shared/data/suites"
	folders, err := os.ReadDir(root)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip(root + " is absent")
	}
	check(t, err)
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			path := func(name string) string { return filepath.Join(root, folder.Name(), name) }
			lines := func(name string) []string {
				text, err := os.ReadFile(path(name))
				check(t, err)
				return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
			}
			file, err := ReadSuite(path("tests.txt"))
			check(t, err)
			s := file.Suite
			coverage, coverageWarnings, err := ReadCoverage(path("function-coverage.txt"), s)
			check(t, err)
			faults, faultWarnings, err := ReadFaults(path("faults.csv"), s)
			check(t, err)
			wantWarning(t, slices.Concat(file.Warnings, coverageWarnings, faultWarnings), "")
			found, covered := map[string][]string{}, lines("function-coverage.txt")
			for _, line := range lines("faults.csv")[1:] {
				id, fault, _ := strings.Cut(strings.TrimSpace(line), ",")
				found[id] = append(found[id], fault)
			}
			for n, line := range lines("tests.txt") {
				if !slices.EqualFunc(s.Tests[n].Steps, strings.Fields(line), func(i int32, word string) bool { return s.Steps[i].Name == word }) ||
					!sameItems(coverage, n, strings.Fields(covered[n])) || !sameItems(faults, n, found[strconv.Itoa(n+1)]) {
					t.Fatalf("line %d was misread", n+1)
				}
			}
		})
	}
}

func sameItems(m *Matrix, position int, want []string) bool {
	var got []string
	for _, i := range m.Tests[position] {
		got = append(got, m.Names[i])
	}
	slices.Sort(got)
	slices.Sort(want)
	return slices.Equal(got, slices.Compact(want))
}
