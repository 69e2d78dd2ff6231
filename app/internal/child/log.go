package child

import (
	"io"
	"sync"
)

// SharedLog returns a log that several processes can write to, each write holding mu.
func SharedLog(mu *sync.Mutex, w io.Writer) io.Writer { return sharedLog{mu, w} }

type sharedLog struct {
	mu *sync.Mutex
	w  io.Writer
}

func (l sharedLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(data)
}
