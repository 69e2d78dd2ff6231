package eventlog

import (
	"hash/maphash"
	"strings"
)

// caseIDs numbers the ids of cases. A log may have as many as events, and this takes half the memory of a map of strings.
type caseIDs struct {
	// all holds one id after another, and ends says where each ends.
	all  []byte
	ends []int
	// numbers finds an id by its hash, or by the next free value where two have the same.
	numbers map[uint32]int32
	seed    maphash.Seed
}

func newCaseIDs() caseIDs { return caseIDs{numbers: map[uint32]int32{}, seed: maphash.MakeSeed()} }

func (c *caseIDs) text(number int32) []byte {
	if number == 0 {
		return c.all[:c.ends[0]]
	}
	return c.all[c.ends[number-1]:c.ends[number]]
}

func (c *caseIDs) number(id string) int32 {
	// Programs that take a column of ids for numbers write 17 as 17.0.
	if whole, ok := strings.CutSuffix(id, ".0"); ok && whole != "" && strings.Trim(whole, "0123456789") == "" {
		id = whole
	}
	latest := int32(len(c.ends) - 1)
	if latest >= 0 && string(c.text(latest)) == id {
		return latest
	}
	for hash := uint32(maphash.String(c.seed, id)); ; hash++ {
		number, taken := c.numbers[hash]
		if !taken {
			c.all = append(c.all, id...)
			c.numbers[hash], c.ends = latest+1, append(c.ends, len(c.all))
			return latest + 1
		}
		if string(c.text(number)) == id {
			return number
		}
	}
}
