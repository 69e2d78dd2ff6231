//go:build !linux

package run

import "os/exec"

// detach does nothing, since only on Linux is a process with a session of its own looked for.
func detach(*exec.Cmd) {}
