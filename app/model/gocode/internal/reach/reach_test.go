package reach

import (
	"go/types"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/app/model/gocode/internal/codetest"
	"eventour/app/model/gocode/internal/source"
)

func TestJudgeFindsEveryWayOut(t *testing.T) {
	program, err := source.Load(t.Context(), codetest.Unpack(t, testfiles.Read(t, "testdata/effects.txtar")), source.Dependencies)
	if err != nil {
		t.Fatal(err)
	}
	g, scope, judged := NewGraph(program), program.Roots[0].Types.Scope(), 0
	for _, name := range scope.Names() {
		for prefix, want := range map[string]Effect{"None": None, "Unrepeatable": Unrepeatable, "Outside": Outside} {
			if !strings.HasPrefix(name, prefix) {
				continue
			}
			judged++
			if got := g.Judge(scope.Lookup(name).(*types.Func)); got.Effect != want {
				t.Errorf("%s: got %#v", name, got)
			}
		}
	}
	if got := g.Judge(scope.Lookup("OutsideOtherPackage").(*types.Func)).String(); judged != 31 || !strings.HasSuffix(got, "by os.RemoveAll through Wipe") {
		t.Errorf("%d functions were judged, and one thus: %s", judged, got)
	}
}
