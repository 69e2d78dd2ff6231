// Package seeded turns a user's seed into random numbers.
package seeded

import (
	"encoding/binary"
	"math/rand/v2"
)

// New returns the generator for a seed and a purpose of up to 24 bytes. Different purposes get unrelated numbers,
// so that a suite shuffled and then sampled with one seed is not shuffled the same way twice.
func New(seed uint64, purpose string) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	copy(key[8:], purpose)
	return rand.New(rand.NewChaCha8(key))
}
