package schedule

import "testing"

// The fuzzer makes no structs, so three bytes are a command.
func Fuzz(f *testing.F) {
	f.Add([]byte{0, 1, 0, 0, 3, 0, 5, 0, 0, 5, 0, 0})
	f.Fuzz(func(_ *testing.T, data []byte) {
		var commands []Command
		for ; len(data) >= 3; data = data[3:] {
			commands = append(commands, Command{Op(data[0]), int(int8(data[1])), float64(int8(data[2])) / 100})
		}
		Run(commands)
	})
}
