package suitefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// maxSteps is the limit on the steps of one suite.
const maxSteps = 50_000_000

// A builder makes a suite in which equal steps are stored once.
type builder struct {
	suite    *suite.Suite
	fields   map[string]json.RawMessage
	warnings warnings
	// mayHoldResults is set once the file is seen to have a place for results.
	mayHoldResults bool
	// words finds the steps that have only a name, and steps the others by their JSON.
	words, steps map[string]int32
}

func newBuilder(model string) *builder {
	return &builder{suite: &suite.Suite{Model: model, Seed: 1}, words: map[string]int32{}, steps: map[string]int32{}}
}

func (b *builder) word(name []byte) int32 {
	if index, ok := b.words[string(name)]; ok {
		return index
	}
	text := string(name)
	key := looks(text)
	index, ok := b.words[key]
	if !ok {
		index = b.store(b.words, key, suite.Step{Name: text})
	}
	b.words[text] = index
	return index
}

// looks evens out what a reader cannot see: no-break spaces, and the two ways in which Unicode spells an accent.
func looks(text string) string { return norm.NFC.String(strings.ReplaceAll(text, "\u00a0", " ")) }

func (b *builder) step(s suite.Step) (int32, error) {
	// Values are compared and shown without the spaces that an editor may have put in.
	s.Returns = compact(s.Returns)
	for name, value := range s.Args {
		s.Args[name] = compact(value)
	}
	seen := s
	seen.Name, seen.Action, seen.Expect = looks(s.Name), looks(s.Action), looks(s.Expect)
	key, err := json.Marshal(seen)
	if err != nil {
		return 0, err
	}
	if bare, _ := json.Marshal(suite.Step{Name: seen.Name}); bytes.Equal(key, bare) {
		return b.word([]byte(s.Name)), nil
	}
	if index, ok := b.steps[string(key)]; ok {
		return index, nil
	}
	return b.store(b.steps, string(key), s), nil
}

func (b *builder) store(index map[string]int32, key string, s suite.Step) int32 {
	index[key] = int32(len(b.suite.Steps))
	b.suite.Steps = append(b.suite.Steps, s)
	return index[key]
}

func compact(value json.RawMessage) json.RawMessage {
	var out bytes.Buffer
	if json.Compact(&out, value) != nil {
		return value
	}
	return out.Bytes()
}

func checkLength(steps int) error {
	if steps > maxSteps {
		return fmt.Errorf("the suite has %s steps, and the limit is %s; split it into smaller files", words.Number(steps), words.Number(maxSteps))
	}
	return nil
}

// finish gives each test without an id its position, and checks that ids are unique.
func (b *builder) finish() error {
	if len(b.suite.Tests) == 0 {
		return errors.New("there are no tests in this file")
	}
	positions := make(map[string]int, len(b.suite.Tests))
	var empty names
	for i := range b.suite.Tests {
		t := &b.suite.Tests[i]
		if t.ID == "" {
			t.ID = strconv.Itoa(i + 1)
		}
		if earlier, taken := positions[t.ID]; taken {
			return fmt.Errorf("tests %d and %d both have the id %.60q; give each test an id of its own", earlier, i+1, t.ID)
		}
		positions[t.ID] = i + 1
		if len(t.Steps) == 0 {
			empty.add(t.ID)
		}
	}
	b.warnings.list("these tests have no steps", empty)
	return checkLength(b.suite.Length())
}
