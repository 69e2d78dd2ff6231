package suitefile

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
)

// readWorkbook reads the sheet that looks most like a suite, and the others that hold tests in the same way.
func (b *builder) readWorkbook(data []byte) error {
	sheets, err := grid.Workbook(data)
	if err != nil {
		return err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(sheets, func(s grid.Sheet) bool { return s.Name == name })
	}
	// In Eventour's own workbook the other sheets are derived from the steps.
	own := has("Tests") && has("Steps") && has("About")
	b.mayHoldResults = own
	var tables []grid.Table
	var best grid.Table
	for _, sheet := range sheets {
		if own && sheet.Name == "About" {
			if err := b.readAbout(sheet); err != nil {
				return err
			}
		}
		if own && !strings.HasPrefix(sheet.Name, "Steps") {
			continue
		}
		table := sheet.Table(judgeSuite)
		tables = append(tables, table)
		if table.Score > 0 && best.Hidden && !table.Hidden || table.Score > best.Score && (!table.Hidden || best.Hidden || best.Score == 0) {
			best = table
		}
	}
	if best.Score == 0 {
		return errNoSuiteHeader
	}
	var skipped names
	tables = slices.DeleteFunc(tables, func(t grid.Table) bool {
		differs := t.Hidden && !best.Hidden || t.Score == 0 || mainHeadings(t) != mainHeadings(best)
		if differs {
			skipped.add(t.Name)
		}
		return differs
	})
	b.warnings.list("these sheets were left out", skipped)
	return b.readTables(tables, own)
}

// mainHeadings tells the sheets that hold tests as another does, whatever further columns they have.
func mainHeadings(t grid.Table) (has [4]bool) {
	l := newLayout(grid.Keys(t.Header.Cells))
	if !l.rowIsTest() && l.step < 0 && l.action < 0 {
		// A column of names alone may be a list of anything.
		return [4]bool{false, l.id >= 0, l.number >= 0, l.expected >= 0}
	}
	return [4]bool{true, max(l.id, l.title) >= 0}
}

func (b *builder) readAbout(sheet grid.Sheet) error {
	s := b.suite
	for row, err := range sheet.Rows {
		if err != nil {
			return err
		}
		switch value := row.Cell(1); row.Cell(0) {
		case "Model":
			s.Model = value
		case "Seed":
			s.Seed, _ = strconv.ParseUint(value, 10, 64)
		case "Order":
			s.Order = value
		case "Guarantee":
			s.Guarantee = value
		case "Options":
			if json.Valid([]byte(value)) {
				s.Options = json.RawMessage(value)
			}
		case "Next id":
			s.NextID, _ = strconv.Atoi(value)
		case "Not tested":
			s.Gaps = append(s.Gaps, value)
		}
	}
	return nil
}
