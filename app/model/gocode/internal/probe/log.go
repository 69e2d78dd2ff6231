package probe

import (
	"encoding/json"
	"os"
	"reflect"
)

// maxRecorded is how many calls of one function a test logs the arguments of.
const maxRecorded = 60

// An Event is a line of the log. It has the count of steps so far, a point with its outcome and count, a point whose
// operands were equal, or the point at a function's start with the receiver and arguments.
type Event struct {
	Steps   int64   `json:",omitempty"`
	Point   int     `json:",omitempty"`
	Outcome bool    `json:",omitempty"`
	Count   int64   `json:",omitempty"`
	Equal   bool    `json:",omitempty"`
	Args    []Value `json:",omitempty"`
}

var log *os.File

func openLog(path string) {
	if path != "" {
		log, _ = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600) // its reader misses it
	}
}

func writeEvent(e Event) {
	if line, err := json.Marshal(e); err == nil { // NaN is not worth logging
		_, _ = log.Write(append(line, '\n'))
	}
}

// Recording reports whether the function that starts at a point should call [Record].
func Recording(id int) bool { return log != nil && points[id].recorded < maxRecorded }

// Record logs the values that a test gives a function.
func Record(id int, args ...any) {
	defer func() { _ = recover() }() // another goroutine may be changing them
	points[id].recorded++
	e, room := Event{Point: id}, 500
	for _, arg := range args {
		e.Args = append(e.Args, capture(reflect.ValueOf(arg), &room))
	}
	writeEvent(e)
}
