//go:build unix && !linux

package child

import "syscall"

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// descendants finds none, since only Linux lists them. The process group is all that can be reached.
func descendants(int) []int { return nil }
