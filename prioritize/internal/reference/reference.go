// Package reference decodes the outside data for tests. A test skips when it is absent.
package reference

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"eventour/assets/shareddata"
)

// Read returns a file of the outside data.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(shareddata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// JSON decodes a file.
func JSON[T any](t testing.TB, name string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(Read(t, name), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// Records returns the rows of a CSV file below its header.
func Records(t testing.TB, name string) [][]string {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(Read(t, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records[1:]
}

// Numbers returns the first columns of a CSV file.
func Numbers(t testing.TB, name string, columns int) [][]float64 {
	t.Helper()
	var rows [][]float64
	for _, record := range Records(t, name) {
		row := make([]float64, columns)
		for j := range row {
			var err error
			if row[j], err = strconv.ParseFloat(record[j], 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, row)
	}
	return rows
}
