package names

import "strings"

// HasUnmatched reports whether name has the bracket, "[" or "]", without its partner. Modellers name the entry and
// exit of a part so, as in "core[".
func HasUnmatched(name, bracket string) bool {
	return 2*strings.Count(name, bracket) > strings.Count(name, "[")+strings.Count(name, "]")
}
