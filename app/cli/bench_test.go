//go:build linux

package cli

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"eventour/app/format/suitefile"
)

func BenchmarkVersion(b *testing.B) { buildBinary(b).measure(b, "static", "--version") }

// A tangled graph has arcs between any events, and a local one only between near ones, as drawn models have.
func BenchmarkGraph(b *testing.B) {
	bin := buildBinary(b)
	for _, events := range []int{10_000, 100_000} {
		for _, shape := range []struct {
			name  string
			reach int
		}{{"tangled", events}, {"local", 50}} {
			path, name := randomGraph(b, events, shape.reach), fmt.Sprintf("%s-%d", shape.name, events)
			bin.measure(b, "generate/"+name, "generate", path, "--format", "json")
			bin.measure(b, "rank/"+name, "rank", path, "--format", "json")
		}
	}
}

// The orders that compare every two tests take part up to 3,000 events, which give under 1,000 tests.
func BenchmarkEvaluate(b *testing.B) {
	bin := buildBinary(b)
	for _, events := range []int{300, 3000, 10_000, 100_000} {
		bin.measure(b, fmt.Sprint("tangled-", events), "evaluate", randomGraph(b, events, events), "--format", "json")
	}
}

func BenchmarkRealMachine(b *testing.B) {
	bin, tcp, esm := buildBinary(b), shared(b, "mealy/tcp_server_ubuntu_trans.dot"), shared(b, "mealy/esm-0.dot")
	for _, method := range []string{"wp", "short"} {
		bin.measure(b, "tcp-"+method, "generate", tcp, "--method", method, "--extra-states", "1", "--format", "json")
	}
	for _, method := range []string{"hsi", "short"} {
		bin.measure(b, "esm-"+method, "generate", esm, "--method", method, "--format", "json")
	}
	bin.measure(b, "superlarge-tour", "generate", shared(b, "graphwalker/SuperLarge.json"), "--method", "tour", "--max-length", "0", "--format", "json")
}

func BenchmarkRefusal(b *testing.B) {
	bin := buildBinary(b)
	doubling := streamFile(b, "doubling.eventour.json", func(w *bufio.Writer) {
		fmt.Fprint(w, `{"format": 1, "name": "Doubling", "graphs": [`)
		for level := range 30 {
			fmt.Fprintf(w, `{"name": "G%d", "events": [{"id": "a", "refinement": "G%[2]d"}, {"id": "b", "refinement": "G%[2]d"}],
				"arcs": [{"from": "[", "to": "a"}, {"from": "a", "to": "b"}, {"from": "b", "to": "]"}]},`, level, level+1)
		}
		fmt.Fprint(w, `{"name": "G30", "events": [{"id": "a"}], "arcs": [{"from": "[", "to": "a"}, {"from": "a", "to": "]"}]}]}`)
	})
	bin.refuse(b, "doubling-refinements", "the limit is 200,000", "generate", doubling)

	dense := streamFile(b, "dense.dot", func(w *bufio.Writer) {
		const all = "{a b c d e f g h i j k l m n o p q r s t}"
		fmt.Fprintf(w, `digraph { "[" -> %s -> %[1]s -> "]" }`, all)
	})
	bin.refuse(b, "length-12", "the limit is 2,000,000", "generate", dense, "--length", "12")
	bin.refuse(b, "extra-states-9", "the limit is 50,000,000", "generate", "example:bank", "--extra-states", "9")

	deep := streamFile(b, "deep.mxe", func(w *bufio.Writer) { w.WriteString("<mxGraphModel>" + strings.Repeat("<root>", 1_000_000)) })
	bin.refuse(b, "deep-xml", "the limit is 1000", "check", deep)

	hugeRange := streamFile(b, "range.eventour.json", func(w *bufio.Writer) {
		w.WriteString(`{"format": 1, "name": "R", "machines": [{"name": "R", "initial": "s", "states": [{"id": "s"}], "inputs": [{"name": "go"}],
			"functions": [{"name": "F", "input": "go", "guard": "len(1..9000000000) > 0", "output": "ok"}],
			"transitions": [{"from": "s", "function": "F", "to": "s"}]}]}`)
	})
	bin.refuse(b, "huge-range", "the limit is 65536", "generate", hugeRange)

	packed := streamFile(b, "packed.drawio", func(w *bufio.Writer) {
		w.WriteString("<mxfile><diagram>")
		encoder := base64.NewEncoder(base64.StdEncoding, w)
		packer, _ := flate.NewWriter(encoder, flate.BestSpeed)
		spaces := bytes.Repeat([]byte(" "), 1<<20)
		for range 1024 {
			_, _ = packer.Write(spaces)
		}
		_, _ = packer.Close(), encoder.Close()
		w.WriteString("</diagram></mxfile>")
	})
	bin.refuse(b, "packed-page", "limit of 32 MB", "check", packed)

	tasks := streamFile(b, "tasks.bpmn", func(w *bufio.Writer) {
		w.WriteString("<definitions><process>" + strings.Repeat("<task/>", 249_000) + "</process></definitions>")
	})
	bin.refuse(b, "many-tasks", "10,000 shapes", "check", tasks)

	ladder := streamFile(b, "ladder.mmd", func(w *bufio.Writer) {
		w.WriteString("flowchart TD\na --> q0\n")
		for i := range 40 {
			fmt.Fprintf(w, "q%d{More?} -->|yes| q%d\nq%[1]d -->|no| q%[2]d\n", i, i+1)
		}
	})
	bin.refuse(b, "ladder-of-decisions", "too many ways", "check", ladder)

	huge := streamFile(b, "huge.mxe", func(*bufio.Writer) {})
	if err := os.Truncate(huge, 257<<20); err != nil {
		b.Fatal(err)
	}
	bin.refuse(b, "huge-file", "256 MB", "check", huge)
}

// This one reads a suite itself, so it comes after those that report memory.
func BenchmarkSimulate(b *testing.B) {
	bin, path := buildBinary(b), filepath.Join(b.TempDir(), "tests.json")
	if err := exec.Command(string(bin), "generate", "example:microwave", "--extra-states", "7", "-o", path).Run(); err != nil {
		b.Fatal(err)
	}
	file, err := suitefile.ReadSuite(path)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if out, err := exec.Command(string(bin), "run", path, "--", string(bin), "simulate", "example:microwave").Output(); err != nil {
			b.Fatalf("%v: %.500s", err, out)
		}
	}
	b.ReportMetric(float64(file.Suite.Length()), "steps")
	b.ReportMetric(float64(b.N*file.Suite.Length())/b.Elapsed().Seconds(), "steps/s")
}
