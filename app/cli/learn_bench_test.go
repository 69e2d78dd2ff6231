//go:build linux

package cli

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// eachEvent walks cases of about a dozen events through 40 activities, each of which has four successors.
func eachEvent(events int, visit func(id int, activity, at string, first, last bool)) {
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	for id, done := 1, 0; done < events; id++ {
		for activity, first := 0, true; activity < 40 && done < events; first = false {
			next := max(0, activity+[...]int{2, 5, 8, -2}[random.IntN(4)])
			done++
			visit(id, fmt.Sprint("Handle step ", activity), start.Add(time.Duration(done)*time.Second).Format(time.RFC3339), first, next >= 40 || done == events)
			activity = next
		}
	}
}

func writeXES(w io.Writer, events int) {
	fmt.Fprintln(w, "<?xml version='1.0' encoding='UTF-8'?>\n<log>")
	eachEvent(events, func(id int, activity, at string, first, last bool) {
		if first {
			fmt.Fprintf(w, "  <trace>\n    <string key=\"concept:name\" value=\"case-%d\"/>\n", id)
		}
		fmt.Fprintf(w, `    <event>
      <string key="concept:name" value="%s"/>
      <string key="org:resource" value="clerk %d"/>
      <string key="lifecycle:transition" value="complete"/>
      <date key="time:timestamp" value="%s"/>
      <float key="amount" value="35.0"/>
    </event>
`, activity, id%50, at)
		if last {
			fmt.Fprintln(w, "  </trace>")
		}
	})
	fmt.Fprintln(w, "</log>")
}

// BenchmarkLearn reads a log, draws and lays out its graph, and writes the project.
func BenchmarkLearn(b *testing.B) {
	bin, out := buildBinary(b), filepath.Join(b.TempDir(), "log.eventour.json")
	for _, events := range []int{100_000, 1_000_000, 10_000_000} {
		table := streamFile(b, "log.csv", func(w *bufio.Writer) {
			fmt.Fprintln(w, "case,activity,resource,timestamp")
			eachEvent(events, func(id int, activity, at string, _, _ bool) {
				fmt.Fprintf(w, "case-%d,%s,clerk %d,%s\n", id, activity, id%50, at)
			})
		})
		bin.measure(b, fmt.Sprint("csv/", events), "learn", table, "-o", out, "--force")
		if events > 1_000_000 {
			continue
		}
		bin.measure(b, fmt.Sprint("against/", events), "learn", table, out)
		bin.measure(b, fmt.Sprint("xes/", events), "learn", streamFile(b, "log.xes", func(w *bufio.Writer) { writeXES(w, events) }), "-o", out, "--force")
		packed := streamFile(b, "log.xes.gz", gzipped(func(w io.Writer) { writeXES(w, events) }))
		bin.measure(b, fmt.Sprint("xes.gz/", events), "learn", packed, "-o", out, "--force")
	}
	padding := streamFile(b, "padding.xes.gz", gzipped(func(w io.Writer) {
		fmt.Fprint(w, "<?xml version='1.0'?><log>")
		for range 500 {
			fmt.Fprint(w, strings.Repeat("<a/>", 1<<18))
		}
	}))
	bin.refuse(b, "refuse/padding", "between two events", "learn", padding)
}

func gzipped(write func(io.Writer)) func(*bufio.Writer) {
	return func(w *bufio.Writer) {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		write(packer)
		_ = packer.Close() // a failure shows when w is flushed
	}
}
