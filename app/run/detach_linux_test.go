package run

import (
	"os/exec"
	"syscall"
)

// detach gives a process a session of its own, as browser drivers do.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
