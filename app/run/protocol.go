package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/model"
)

// maxLine bounds a line of the protocol, in bytes.
const maxLine = 1 << 20

// maxAttachments bounds those of one test.
const maxAttachments = 1000

// A question is a line to an adapter.
type question struct {
	Reset bool `json:"reset,omitempty"`
	model.Request
}

// A reply is a line from an adapter. Further fields are allowed, and ignored.
type reply struct {
	OK      *bool           `json:"ok,omitempty"`
	Refused bool            `json:"refused,omitempty"`
	Output  *string         `json:"output,omitempty"`
	Returns json.RawMessage `json:"returns,omitempty"`
	Message string          `json:"message,omitempty"`
	// Simulated is true in a simulator's answer to a reset. Any other value is ignored, like an unknown field.
	Simulated json.RawMessage `json:"simulated,omitempty"`
	// Attachments is a list of paths, or one. Any other value is ignored too.
	Attachments json.RawMessage `json:"attachments,omitempty"`
}

func (r reply) attached() (paths []string) {
	if len(r.Attachments) > 0 && json.Unmarshal(r.Attachments, &paths) != nil {
		paths = make([]string, 1)
		_ = json.Unmarshal(r.Attachments, &paths[0])
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// trimLine also drops the byte-order mark that .NET and PowerShell put before their output.
func trimLine(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) }

// parseReply accepts only what can be an answer to q.
func parseReply(line []byte, q question) (reply, error) {
	var r reply
	err := json.Unmarshal(line, &r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		kind := "text in double quotes"
		if wrong.Field == "ok" || wrong.Field == "refused" {
			kind = "true or false"
		}
		return r, fmt.Errorf("the adapter answered %s, where %q must be %s", excerpt(line), wrong.Field, kind)
	}
	if err != nil {
		return r, fmt.Errorf("the adapter answered %s, which is not a JSON object on one line; "+
			"anything but answers belongs on standard error", excerpt(line))
	}
	if string(r.Returns) == "null" {
		r.Returns = nil
	}
	var wanted string
	switch {
	case r.broken():
	case q.Reset && (r.OK == nil || r.Refused):
		wanted = `a reset needs {"ok": true}`
	case q.Input != "" && r.Output == nil && !r.Refused:
		wanted = `an input needs {"output": "…"} or {"refused": true}`
	case q.Input == "" && r.OK == nil && !r.Refused:
		wanted = `an event needs {"ok": true}, {"ok": false} or {"refused": true}`
	}
	if wanted != "" {
		return r, fmt.Errorf("the adapter answered %s, but %s", excerpt(line), wanted)
	}
	return r, nil
}

// isAnswer reports whether a line could answer some request.
func isAnswer(line []byte) bool {
	var r reply
	return json.Unmarshal(line, &r) == nil && (r.OK != nil || r.Refused || r.Output != nil)
}

// broken reports whether the adapter itself found the step to have gone wrong.
func (r reply) broken() bool { return r.OK != nil && !*r.OK && !r.Refused }

func excerpt(line []byte) string {
	const room = 120
	if len(line) > room {
		return "`" + strings.ToValidUTF8(string(line[:room]), "") + "…`"
	}
	return "`" + strings.ToValidUTF8(string(line), "?") + "`"
}
