// Package limits holds the sizes on which a format's writer and its reader must agree.
package limits

// OwnWorkbook is how many bytes a workbook that Eventour writes may unpack to. Its sheets are streamed, so it may be
// larger than other input files.
const OwnWorkbook = 2<<30 - 1
