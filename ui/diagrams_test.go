//go:build linux

package ui_test

import (
	"os"
	"strings"
	"testing"
)

func TestJobOfStartingFromADiagram(t *testing.T) {
	drawn, err := os.ReadFile("../app/format/drawio/testdata/returns.drawio")
	if err != nil {
		t.Fatal(err)
	}
	inBothThemes(t, func(j job) { startFromADiagram(j, drawn) })
}

func startFromADiagram(j job, drawn []byte) {
	for name, text := range map[string]string{"returns.drawio": string(drawn), "newer.drawio": strings.Replace(string(drawn), "Get the refund", "Get the money back", 1)} {
		if err := os.WriteFile(j.File(name), []byte(text), 0o600); err != nil {
			j.t.Fatal(err)
		}
	}
	j.Click("Open a draw.io or BPMN diagram…")
	j.Enter(j.File("returns.drawio"))
	j.WaitFor("3 tests")
	j.command("go to: Problems")
	j.WaitFor("It is right")
	j.picture("mending")
	j.Click("It is right")
	j.WaitFor("No problems")

	j.Key("ctrl+o")
	j.Enter(j.File("newer.drawio"))
	j.WaitFor("Update the project?")
	j.Click("Update")
	j.WaitFor(`"Get the refund" is now "Get the money back"`)
	j.Click("OK")

	j.Paste("stateDiagram-v2\n[*] --> Shut\nShut --> Open : coin / click\nOpen --> Shut : push\n")
	j.WaitFor("Pasted diagram")
}
