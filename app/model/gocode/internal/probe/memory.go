package probe

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// limitData, where the system has such a limit, makes a larger allocation fail at once.
var limitData = func(uint64) {}

// limitMemory ends the process once it holds more than so many bytes.
func limitMemory(most uint64) {
	limitData(most + most/2)
	debug.SetMaxStack(int(most / 4))
	debug.SetMemoryLimit(int64(most / 2))
	go func() {
		held := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(20 * time.Millisecond) {
			if metrics.Read(held); held[0].Value.Uint64() > most {
				fmt.Fprintln(os.Stderr, "fatal error: out of memory")
				os.Exit(2)
			}
		}
	}()
}
