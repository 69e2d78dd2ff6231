package eventlog

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/internal/testfiles"
)

func readText[T string | []byte](text T) (*suitefile.File, error) {
	f := source.New("log", []byte(text), "")
	if MatchXES(f) {
		return ReadXES([]*source.File{f})
	}
	return ReadCSV([]*source.File{f})
}

// counts returns the cases by their activities, joined with ">".
func counts[T string | []byte](t rapid.TB, text T) map[string]int {
	t.Helper()
	f, err := readText(text)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]int{}
	for i, test := range f.Suite.Tests {
		var steps []string
		for _, step := range test.Steps {
			steps = append(steps, f.Suite.Steps[step].Name)
		}
		found[strings.Join(steps, ">")] += f.Cases[i]
	}
	return found
}

func packed(text string) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.Bytes()
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}

func TestAnyLogReadsBackInEveryFormAndRowOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		activity := rapid.SampledFrom([]string{"Pay", `Say "a, b"`, "R&D <1>", "Größe", "x;y"})
		want, xes, rows := map[string]int{}, "<log>", []string{}
		for id, steps := range rapid.SliceOfN(rapid.SliceOfN(activity, 1, 5), 1, 6).Draw(t, "cases") {
			want[strings.Join(steps, ">")]++
			xes += "<trace>"
			for i, name := range steps {
				xes += `<event><string value="` + escaped(name) + `" key='concept:name'><string key="concept:name" value="nested"/></string></event>`
				zone := time.FixedZone("", 3600*rapid.IntRange(-9, 9).Draw(t, "zone"))
				at := time.Date(2025, 12, 31, 23, 58+i, 0, 0, time.UTC).In(zone).Format(time.RFC3339)
				rows = append(rows, fmt.Sprintf(`%s,"%s",%d`, at, strings.ReplaceAll(name, `"`, `""`), id))
			}
			xes += "</trace>\n"
		}
		table := "Timestamp,Activity,Case ID\n" + strings.Join(rapid.Permutation(rows).Draw(t, "rows"), "\n")
		for _, text := range [][]byte{[]byte(xes + "</log>"), packed(xes + "</log>"), []byte(table), packed(table)} {
			if got := counts(t, text); !maps.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestLogsAsPeopleSaveThem(t *testing.T) {
	texts := map[string][]byte{}
	for name, text := range map[string]string{
		"title":         "Orders of \"May\"\n\nCase;Activity;Time\n1;Pay;2\n;;\n1;Ask;1,5\nCase;Activity;Time\n",
		"no time":       "case\tactivity\n1\tAsk\n1\tPay\n",
		"macintosh":     "case,activity\r1,Ask\r1,Pay\r",
		"day first":     "case,activity,date\n1,Pay,01/02/2025\n1,Ask,13/01/2025\n",
		"month first":   "case,activity,date\n1,Pay,02/01/2025\n1,Ask,1/13/2025\n",
		"either way":    "case,activity,date,time\n1,Pay,1/2/25,1:00 pm\n1,Ask,1/2/25,11:00 AM\n",
		"month names":   "session,event,timestamp\n1,Pay,\"Feb 1, 2025 9:00\"\n1,Ask,31/Jan/2025:23:00:00 +0100\n",
		"dots":          "case,activity,timestamp\n1,Pay,01.02.2025 08:00\n1,Ask,02.01.2025 09:00:01.5\n",
		"life cycle":    "case,activity,lifecycle\n1,Ask,start\n1,Ask,COMPLETE\n1,Pay,start\n",
		"ids as floats": "case,activity\n1,Ask\n1.0,Pay\n",
		"spaces":        "case , activity\n1, Ask \n1,\u00a0Pay\n",
		"a classifier":  `<log><classifier keys="Task"/><trace><!-- <event> --><event><string key="Task" value="Ask"/></event><event><string key="Task" value="P&#97;y"/></event></trace></log>`,
	} {
		texts[name] = []byte(text)
	}
	maps.Copy(texts, testfiles.Saved([]byte("case,activity\n1,Ask\n1,Pay\n")))
	for name, text := range texts {
		if got := counts(t, text); len(got) != 1 || got["Ask>Pay"] != 1 {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := counts(t, "case,activity,time\n1,C,2\n1,B,1\n1,A,1\n"); got["A>B>C"] != 1 {
		t.Errorf("a log with the newest row first gives %v", got)
	}
	latin := "<?xml version='1.0' encoding='ISO-8859-1'?><log><trace><event><string key='concept:name' value='Gr\xf6\xdfe'/></event></trace></log>"
	if got := counts(t, latin); got["Größe"] != 1 {
		t.Errorf("Latin-1 gives %v", got)
	}
}

func TestWhatIsLeftOutOrChosenIsSaid(t *testing.T) {
	f, err := readText("case,activity,time,lifecycle\n1,A,1,start\n1,A,1,complete\n1,B,1,\n,C,2,\n1,,3,\n1,D,,\n")
	if err != nil {
		t.Fatal(err)
	}
	testfiles.Warned(t, f.Warnings, "1 row without a case", "1 event without a time", "same time", "life cycle", "1 event without an activity")
}

// Chunks end anywhere: in a tag, a value or a comment.
func TestTagsAcrossChunks(t *testing.T) {
	trace := `<trace><!-- > --><event><string key="concept:name" value="a > b"/></event></trace>`
	for cut := 0; cut <= len(trace); cut += 2 {
		text := "<log a=''>" + strings.Repeat(" ", chunkSize-10-cut) + trace + "</log>"
		if got := counts(t, text); len(got) != 1 || got["a > b"] != 1 {
			t.Errorf("cut at %d: got %v", cut, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	const open = "<?xml version='1.0'?>\n<log>\n"
	whole := packed(open + strings.Repeat("<trace/>", 100_000) + "</log>")
	for text, words := range map[string][]string{
		open + "<trace>":                                                  {"line 3", "ends too early"},
		open + "<trace></event></log>":                                    {"line 3", "<trace> is closed by </event>"},
		open + "</log><log/>":                                             {"second document"},
		open + "</log>":                                                   {"no case"},
		open + strings.Repeat("<a>", 2000):                                {"1000"},
		open + "<a b='" + strings.Repeat("x", 2<<20):                      {"longer than the limit of 1 MB"},
		string(whole[:len(whole)-20]):                                     {"damaged"},
		string(packed(open + strings.Repeat(" ", 20<<20))):                {"between two events"},
		string(packed("case,activity\n1," + strings.Repeat("x", 20<<20))): {"between two events"},
		"who,what\n1,a\n":                                                 {`"case", "activity"`},
		"case,activity\n1,Gr\xf6\xdfe\n":                                  {"line 2", "UTF-8"},
		"case,activity\n1,\"open\n2,b\n":                                  {"line 2", "quotes"},
		"case,activity\n1,a,b\n":                                          {"line 2", "3 cells"},
		"case,activity,time\n1,a,soon\n":                                  {"line 2", `"soon"`},
		"case,activity,time\n1,a,5\n1,b,2025-01-01\n":                     {"line 3", "plain numbers"},
		"case,activity,time\n1,a,01/02/2025\n1,b,02/01/2025\n":            {"line 2", "day or the month first"},
		"case,activity,time\n1,a,13/02/2025\n1,b,02/13/2025\n":            {"line 3", "other way round"},
	} {
		_, err := readText(text)
		testfiles.Refused(t, err, words...)
	}
}

// Among so many, some have the same hash.
func TestManyCasesStayApart(t *testing.T) {
	ids := newCaseIDs()
	for range 2 {
		for i := range int32(300_000) {
			if got := ids.number(fmt.Sprint("c", i)); got != i {
				t.Fatalf("case %d has the number %d", i, got)
			}
		}
	}
}

func TestASuiteIsNoLog(t *testing.T) {
	for header, want := range map[string]bool{
		"case,activity": true, "session id,page": true, "Case ID,Action,Timestamp": true,
		"case,step": false, "Case ID,Action,Expected Result,Date": false, "test,event,time": false,
	} {
		if got := MatchCSV(source.New("a.csv", []byte(header+"\n1,a,b\n"), "")); got != want {
			t.Errorf("%s: got %v", header, got)
		}
	}
}

func TestRealLogsAgreeInBothFormats(t *testing.T) {
	for _, path := range testfiles.Outside(t, "logs/*.xes") {
		xes, table := counts(t, testfiles.Read(t, path)), counts(t, testfiles.Read(t, strings.TrimSuffix(path, "xes")+"csv"))
		var document struct {
			Traces []struct {
				Events []struct {
					Strings []struct {
						Key   string `xml:"key,attr"`
						Value string `xml:"value,attr"`
					} `xml:"string"`
				} `xml:"event"`
			} `xml:"trace"`
		}
		if err := xml.Unmarshal(testfiles.Read(t, path), &document); err != nil {
			t.Fatal(err)
		}
		want := map[string]int{}
		for _, trace := range document.Traces {
			var steps []string
			for _, event := range trace.Events {
				for _, s := range event.Strings {
					if s.Key == nameKey {
						steps = append(steps, s.Value)
					}
				}
			}
			want[strings.Join(steps, ">")]++
		}
		if !maps.Equal(xes, want) || !maps.Equal(table, want) {
			t.Errorf("%s has %v; its XES gives %v and its CSV %v", path, want, xes, table)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("case,activity,time,lifecycle\n1,a,1/2/2025 3:04 PM,start\n1,b,,\n"))
	f.Add([]byte(`<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><log><trace><event><string key="concept:name" value="&b;"/></event></trace></log>`))
	f.Add(packed("case;activity\n1;a\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := readText(data)
		if err != nil {
			return
		}
		for i, test := range log.Suite.Tests {
			if len(test.Steps) == 0 || log.Cases[i] < 1 || log.Suite.Steps[test.Steps[0]].Name == "" {
				t.Errorf("path %d is %+v", i, test)
			}
		}
	})
}
