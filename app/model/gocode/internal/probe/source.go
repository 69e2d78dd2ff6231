package probe

import "embed"

// Source holds the other files of this package.
//
//go:embed probe.go operators.go log.go value.go literal.go serve.go memory.go memory_linux.go
var Source embed.FS
