//go:build linux

package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
)

func BenchmarkVersion(b *testing.B) { buildBinary(b).measure(b, "static", 0, "--version") }

// A tangled graph has arcs between any events, and a local one only between near ones, as drawn models have.
func BenchmarkGraph(b *testing.B) {
	bin := buildBinary(b)
	for _, events := range []int{10_000, 100_000} {
		for _, shape := range []struct {
			name  string
			reach int
		}{{"tangled", events}, {"local", 50}} {
			path, name := randomGraph(b, events, shape.reach), fmt.Sprintf("%s-%d", shape.name, events)
			bin.measure(b, "generate/"+name, 0, "generate", path, "--format", "json")
			bin.measure(b, "rank/"+name, 0, "rank", path, "--format", "json")
		}
	}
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
	bin.measure(b, "doubling-refinements", 2, "generate", doubling)

	dense := streamFile(b, "dense.dot", func(w *bufio.Writer) {
		const all = "{a b c d e f g h i j k l m n o p q r s t}"
		fmt.Fprintf(w, `digraph { "[" -> %s -> %[1]s -> "]" }`, all)
	})
	bin.measure(b, "length-12", 2, "generate", dense, "--length", "12")
	bin.measure(b, "extra-states-9", 2, "generate", "example:microwave", "--extra-states", "9")

	deep := streamFile(b, "deep.mxe", func(w *bufio.Writer) { w.WriteString("<mxGraphModel>" + strings.Repeat("<root>", 1_000_000)) })
	bin.measure(b, "deep-xml", 2, "check", deep)

	hugeRange := streamFile(b, "range.eventour.json", func(w *bufio.Writer) {
		w.WriteString(`{"format": 1, "name": "R", "machines": [{"name": "R", "initial": "s", "states": [{"id": "s"}], "inputs": [{"name": "go"}],
			"functions": [{"name": "F", "input": "go", "guard": "len(1..9000000000) > 0", "output": "ok"}],
			"transitions": [{"from": "s", "function": "F", "to": "s"}]}]}`)
	})
	bin.measure(b, "huge-range", 1, "generate", hugeRange)

	huge := streamFile(b, "huge.mxe", func(*bufio.Writer) {})
	if err := os.Truncate(huge, 257<<20); err != nil {
		b.Fatal(err)
	}
	bin.measure(b, "huge-file", 2, "check", huge)
}
