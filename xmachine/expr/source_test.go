package expr

import "testing"

func TestRenameLeavesTextsCallsAndSpacing(t *testing.T) {
	for source, want := range map[string]string{
		`max+max(max,  maxi) > len("é max") + max`:        `top+max(top,  maxi) > len("é max") + top`,
		`{max: max, b: x ? max : 1}.max + all(max, .max)`: `{max: top, b: x ? top : 1}.max + all(top, .max)`,
		`max + (max <`:    `top + (top <`,
		`max == "unended`: `top == "unended`,
		``:                ``,
	} {
		if got := Rename(source, "max", "top"); got != want {
			t.Errorf("%s became %s", source, got)
		}
	}
}
