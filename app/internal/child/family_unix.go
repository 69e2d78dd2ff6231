//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// A family is a program's process group. It also keeps Ctrl+C at the terminal from reaching the program.
type family struct{ leader int }

func start(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = attributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{cmd.Process.Pid}, nil
}

// kill also reaches the descendants that lead groups of their own, as browsers do.
func (f *family) kill() {
	for _, pid := range append(descendants(f.leader), f.leader) {
		// Either fails only if there is nothing left to kill.
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// release kills what is left once the program has ended.
func (f *family) release() { _ = syscall.Kill(-f.leader, syscall.SIGKILL) }
