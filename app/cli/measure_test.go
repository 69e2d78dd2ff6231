//go:build linux

package cli

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A binary is the static program, which the benchmarks run whole: starting, reading and writing all count.
type binary string

func buildBinary(b *testing.B) binary {
	path := filepath.Join(b.TempDir(), "eventour")
	build := exec.Command("go", "build", "-o", path, "eventour")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return binary(path)
}

// measure times a command line that must succeed, and reports its peak memory.
func (bin binary) measure(b *testing.B, name string, args ...string) {
	bin.refuse(b, name, "", args...)
}

// refuse is measure for a command line that must fail for the given reason.
func (bin binary) refuse(b *testing.B, name, reason string, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			var stderr strings.Builder
			command := exec.Command(string(bin), args...)
			command.Stderr = &stderr
			if err := command.Run(); (err == nil) != (reason == "") || !strings.Contains(stderr.String(), reason) {
				b.Fatalf("got %v: %s", err, &stderr)
			}
			b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
	})
}

// streamFile writes a file without holding it, since a child's peak memory starts from its parent's.
func streamFile(b *testing.B, name string, write func(*bufio.Writer)) string {
	path := filepath.Join(b.TempDir(), name)
	f, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	w := bufio.NewWriter(f)
	write(w)
	if err := errors.Join(w.Flush(), f.Close()); err != nil {
		b.Fatal(err)
	}
	return path
}

// randomGraph writes a project with a chain of events and arcs at random, three arcs for each event in all.
// One event in a hundred follows the entry, and one leads to the exit. Random arcs span at most reach events.
func randomGraph(b *testing.B, events, reach int) string {
	return streamFile(b, "random.eventour.json", func(w *bufio.Writer) {
		fmt.Fprint(w, `{"format": 1, "name": "Random", "graphs": [{"name": "Random", "events": [{"id": "e0"}`)
		for v := 1; v < events; v++ {
			fmt.Fprintf(w, `, {"id": "e%d"}`, v)
		}
		fmt.Fprintf(w, `], "arcs": [{"from": "[", "to": "e0"}, {"from": "e%d", "to": "]"}`, events-1)
		arcs := 2
		arc := func(from, to string) { arcs++; fmt.Fprintf(w, ",\n"+`{"from": %q, "to": %q}`, from, to) }
		id := func(v int) string { return fmt.Sprint("e", v) }
		random := rand.New(rand.NewPCG(1, 2))
		for v := 1; v < events; v++ {
			arc(id(v-1), id(v))
			switch v % 100 {
			case 25:
				arc("[", id(v))
			case 75:
				arc(id(v), "]")
			}
		}
		for seen := map[[2]int32]bool{}; arcs < 3*events; {
			from := random.IntN(events)
			to := from - reach + random.IntN(2*reach)
			if pair := [2]int32{int32(from), int32(to)}; to >= 0 && to < events && to != from+1 && !seen[pair] {
				seen[pair] = true
				arc(id(from), id(to))
			}
		}
		fmt.Fprint(w, "]}]}")
	})
}
