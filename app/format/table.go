package format

import (
	"io"

	"eventour/app/diagram"
	"eventour/app/format/bpmn"
	"eventour/app/format/dot"
	"eventour/app/format/drawio"
	"eventour/app/format/eventlog"
	"eventour/app/format/export"
	"eventour/app/format/feature"
	"eventour/app/format/graphwalker"
	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/format/mermaid"
	"eventour/app/format/mxe"
	"eventour/app/format/pict"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// Project is Eventour's own format, the only one that saving may overwrite.
const Project export.Format = "project"

// table is in the order of the menus. Where several formats fit a file equally well, the first is taken.
var table = List{
	{Name: Project, Label: "Eventour project", Extensions: []string{project.Extension, ".json"},
		match: isProject, readModel: readProject, WriteModel: writeProject},
	{Name: "svg", Label: "SVG picture", Extensions: []string{".svg"}, Draw: diagram.WriteSVG},
	{Name: "png", Label: "PNG picture", Extensions: []string{".png"}, Draw: diagram.WritePNG},
	{Name: "dot", Label: "Graphviz DOT", Extensions: []string{".dot", ".gv"},
		match: seems(sniff.Graphviz), readModel: readDOT, WriteModel: writeDOT},
	{Name: "drawio", Label: "draw.io", Extensions: []string{".drawio", ".dio", ".xml", ".svg", ".png"},
		match: drawio.Match, readModel: oneDrawing(drawio.Read), also: ReadsDrawings},
	{Name: "bpmn", Label: "BPMN 2.0", Extensions: []string{".bpmn", ".bpmn2", ".xml"},
		match: bpmn.Match, readModel: oneDrawing(bpmn.Read), also: ReadsDrawings},
	{Name: "mermaid", Label: "Mermaid", Extensions: []string{".mmd", ".mermaid"},
		match: mermaid.Match, readModel: oneDrawing(mermaid.Read), WriteModel: mermaid.Write, OneModel: true, also: ReadsDrawings},
	{Name: "mermaid-md", Label: "Mermaid in Markdown", Extensions: []string{".md", ".markdown"},
		match: mermaid.MatchMarkdown, readModel: oneDrawing(mermaid.Read), WriteModel: mermaid.WriteMarkdown, also: ReadsDrawings},
	{Name: "mxe", Label: "Test Suite Designer", Extensions: []string{".mxe"},
		match: xmlRoot("mxGraphModel"), readModel: oneModel(mxe.Read)},
	{Name: "graphwalker", Label: "GraphWalker", Extensions: []string{".graphml", ".json"},
		match: graphwalker.Match, readModel: graphwalker.Read, joins: true},
	{Name: "pict", Label: "PICT model", Extensions: []string{".pict"}, readModel: oneModel(pict.Read)},

	{Name: export.CSV, Label: "CSV", Extensions: []string{".csv", ".tsv"},
		readSuite: oneSuite(suitefile.ParseTable), WriteSuite: exported(export.CSV), also: ReadsResults | writesAll},
	{Name: export.XLSX, Label: "Excel workbook", Extensions: []string{".xlsx"},
		match: isWorkbook, readSuite: oneSuite(suitefile.ParseSuite), WriteSuite: exported(export.XLSX), also: ReadsResults | writesAll},
	{Name: export.JSON, Label: "Eventour JSON", Extensions: []string{".json"},
		match: isJSONSuite, readSuite: oneSuite(suitefile.ParseSuite), WriteSuite: exported(export.JSON), also: ReadsResults | WritesResults | WritesData},
	{Name: export.Markdown, Label: "Markdown", Extensions: []string{".md", ".markdown"}, WriteSuite: exported(export.Markdown), also: writesAll},
	{Name: export.Gherkin, Label: "Gherkin feature", Extensions: []string{".feature"},
		match: seems(sniff.Gherkin), readSuite: feature.Read, joins: true, WriteSuite: exported(export.Gherkin)},
	{Name: export.JUnit, Label: "JUnit XML", Extensions: []string{".xml"}, WriteSuite: exported(export.JUnit), also: ReadsResults | WritesResults},
	{Name: export.TestRail, Label: "TestRail CSV", Extensions: []string{".csv"}, WriteSuite: exported(export.TestRail)},
	{Name: export.Xray, Label: "Xray CSV", Extensions: []string{".csv"}, WriteSuite: exported(export.Xray)},
	{Name: export.Azure, Label: "Azure Test Plans CSV", Extensions: []string{".csv"}, WriteSuite: exported(export.Azure)},
	{Name: export.Aligned, Label: "Text table", Extensions: []string{".txt"}, WriteSuite: exported(export.Aligned), also: writesAll},
	{Name: "xes", Label: "XES event log", Extensions: []string{".xes", ".gz"}, match: eventlog.MatchXES, readSuite: eventlog.ReadXES, streams: true},
	{Name: "log", Label: "Event log in CSV", Extensions: []string{".csv", ".gz"}, match: eventlog.MatchCSV, readSuite: eventlog.ReadCSV, streams: true},
	lines,
}

// lines is also what any other text is tried as.
var lines = &Format{Name: "lines", Label: "A test on each line", Extensions: []string{".txt"}, readSuite: readText}

const writesAll = WritesResults | WritesTables | WritesData

// xmlRoot matches XML whose first element has the name, whatever its prefix.
func xmlRoot(name string) func(*source.File) bool {
	return func(f *source.File) bool { return sniff.XMLRoot(f.Head) == name }
}

// seems matches what package sniff knows by a mark.
func seems(kind string) func(*source.File) bool {
	return func(f *source.File) bool { return sniff.Marked(f.Head) == kind }
}

// oneModel adapts a reader that takes one file's bytes, and a name for a model that has none.
func oneModel(read func(data []byte, name string) (*project.Project, []string, error)) func([]*source.File) (*project.Project, []string, error) {
	return func(files []*source.File) (*project.Project, []string, error) {
		p, warnings, err := read(files[0].Data, files[0].Name())
		return p, warnings, files[0].Wrap(err)
	}
}

func oneDrawing(read func(*source.File) (*project.Project, []string, error)) func([]*source.File) (*project.Project, []string, error) {
	return func(files []*source.File) (*project.Project, []string, error) {
		p, warnings, err := read(files[0])
		return p, warnings, files[0].Wrap(err)
	}
}

func oneSuite(parse func(path string, data []byte) (*suitefile.File, error)) func([]*source.File) (*suitefile.File, error) {
	return func(files []*source.File) (*suitefile.File, error) { return parse(files[0].Path, files[0].Data) }
}

func exported(name export.Format) func(io.Writer, *suite.Suite, export.Extras) error {
	return func(w io.Writer, s *suite.Suite, extras export.Extras) error {
		return export.WriteSuite(w, name, s, extras)
	}
}

func isWorkbook(f *source.File) bool { return suitefile.IsWorkbook(f.Data) }

func isJSONSuite(f *source.File) bool { return f.HasField("tests") }

// readText takes the user's word that a text has a test on each line, and otherwise looks at it first.
func readText(files []*source.File) (*suitefile.File, error) {
	if files[0].As == "lines" {
		return suitefile.ParseLines(files[0].Path, files[0].Data)
	}
	return suitefile.ParseSuite(files[0].Path, files[0].Data)
}

func readDOT(files []*source.File) (*project.Project, []string, error) {
	f, kind := files[0], dot.Auto
	if isKind(f.As) {
		kind = dot.Kind(f.As)
	}
	p, warnings, err := dot.Read(f.Data, f.Name(), kind)
	return p, warnings, f.Wrap(err)
}
