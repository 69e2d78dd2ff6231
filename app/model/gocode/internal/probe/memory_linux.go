package probe

import "syscall"

func init() {
	limitData = func(most uint64) {
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: most, Max: most}) // it fails only if the limit is lower already
	}
}
