package expr

import "testing"

func TestRenameLeavesTextsCallsAndSpacing(t *testing.T) {
	for source, want := range map[string]string{
		`max+max(max,  maxi) > len("é max") + max`: `top+max(top,  maxi) > len("é max") + top`,
		`max + (max <`:    `top + (top <`,
		`max == "unended`: `top == "unended`,
		``:                ``,
	} {
		if got := Rename(source, "max", "top"); got != want {
			t.Errorf("%s became %s", source, got)
		}
	}
}
