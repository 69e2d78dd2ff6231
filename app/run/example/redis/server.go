package main

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A server is a redis-server that listens only on a socket in a temporary folder, and one connection to it.
type server struct {
	folder  string
	process *exec.Cmd
	conn    net.Conn
	replies *bufio.Reader
	// err is the first error of the connection.
	err error
}

// A reply has the kind that the Redis protocol gives it. An array's text is its length.
type reply struct {
	kind byte
	text string
}

// none is the kind of the reply nil.
const none = '_'

func number(n int) reply { return reply{':', strconv.Itoa(n)} }

func (r reply) number() int {
	n, _ := strconv.Atoi(r.text)
	return n
}

func startServer() (*server, error) {
	folder, err := os.MkdirTemp("", "redis")
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(folder, "socket")
	s := &server{folder: folder, process: exec.Command("redis-server", "--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder)}
	if err = s.process.Start(); err != nil {
		_ = os.Remove(folder)
		return nil, err
	}
	for range 1000 {
		if s.conn, err = net.Dial("unix", socket); err == nil {
			s.replies = bufio.NewReader(s.conn)
			return s, nil
		}
		time.Sleep(20 * time.Millisecond)
	}
	s.stop()
	return nil, err
}

func (s *server) stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
	_ = os.RemoveAll(s.folder)
}

// send takes words without spaces.
func (s *server) send(command ...string) reply {
	_, err := fmt.Fprintf(s.conn, "%s\r\n", strings.Join(command, " "))
	s.err = cmp.Or(s.err, err)
	return s.read()
}

func (s *server) line() string {
	line, err := s.replies.ReadString('\n')
	s.err = cmp.Or(s.err, err)
	return strings.TrimSpace(line)
}

func (s *server) read() reply {
	line := cmp.Or(s.line(), "-")
	r := reply{line[0], line[1:]}
	switch {
	case line == "$-1":
		return reply{kind: none}
	case r.kind == '$':
		r.text = s.line()
	case r.kind == '*':
		for range r.number() {
			s.read()
		}
	}
	return r
}
