package dot

import (
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
)

func TestTransitionLabels(t *testing.T) {
	// Each file has the inputs j and k on other edges.
	for label, want := range map[string]string{
		`"0/1, 1/0"`:                     "0=1 1=0",
		`"0/1,1/0;2/2"`:                  "0=1 1=0 2=2",
		`"a / x; b / y"`:                 "a=x b=y",
		`"coin/click\ntoken/clack"`:      "coin=click token=clack",
		`"a/x,\lb / y\l"`:                "a=x b=y",
		"\"a/x\nb/y, c/z\"":              "a=x b=y c=z",
		`"a/x, y\nb/z"`:                  "a=x, y b=z",
		`"a/x, y, b/z"`:                  "a=x, y b=z",
		`"a/x, j, k/z"`:                  "a=x j=z k=z",
		`"j, k / x"`:                     "j=x k=x",
		`"j\nk/x"`:                       "j=x k=x",
		`"x=1, y=2 / ok"`:                "x=1, y=2=ok",
		`"a / x, j/y"`:                   "a=x j=y",
		`"a/x, b / y"`:                   "a=x b=y",
		`"a / x, b/y"`:                   "a=x, b/y ambiguous",
		`"a/b/c"`:                        "a=b/c ambiguous",
		`"a/x b/y"`:                      "a=x b/y ambiguous",
		`"a/x | b/y"`:                    "a=x | b/y ambiguous",
		`"SYN(V,0)/RST(a,0), f(a/b)/g"`:  "SYN(V,0)=RST(a,0) f(a/b)=g",
		`"say \"a/b, c\"/ok"`:            `say "a/b, c"=ok`,
		`"(/push, )/pop"`:                "(=push )=pop",
		`"GET /login / 200 OK"`:          "GET /login=200 OK",
		`"GET /login/200"`:               "GET /login=200",
		`"GET / / 200"`:                  "GET /=200",
		`"GET /a/b / 200, PUT /c / 403"`: "GET /a/b=200 PUT /c=403",
		`"GET /a / 200\nPUT /c / 403"`:   "GET /a=200 PUT /c=403",
		`"GET /a, /b / 200"`:             "GET /a, /b=200",
		`"GET /a/b\n/ 200"`:              "GET /a/b=200",
		`"GET /a /\ntext/html"`:          "GET /a=text/html",
		`"http://host/ok"`:               "http://host=ok",
		`"coin\n/click"`:                 "coin=click",
		`"coin/"`:                        "coin=-",
		`<a/x<br/>b/y>`:                  "a=x b=y",
		`<a/x, b/y>`:                     "a=x b=y",
		`<GET /a<br/>200>`:               "GET /a=200",
		`<coin<br/>/ click>`:             "coin=click",
		`<Finished<br/>Alert / Closed>`:  "Finished=Alert / Closed",
		`"", xlabel="a/x"`:               "a=x",
		`<<table><tr><td>a</td><td>/</td><td>x</td></tr><tr><td>b / c</td><td>/</td><td>y</td></tr></table>>`: "a=x b / c=y",
		`<<table><tr><td>a/x</td></tr><tr><td>b/y</td></tr></table>>`:                                         "a=x b=y",
	} {
		p, warnings := read(t, `digraph { __start0 -> s; s -> t [label=`+label+`]; t -> s [label="j/-"]; t -> t [label="k/-"] }`, Auto)
		if p.Machines == nil {
			t.Fatalf("%s makes a graph", label)
		}
		var moves []string
		for _, f := range p.Machines[0].Functions[:len(p.Machines[0].Transitions)-2] {
			moves = append(moves, f.Input+"="+f.Output)
		}
		if warnings != nil {
			testfiles.Warned(t, warnings, "several slashes")
			moves = append(moves, "ambiguous")
		}
		if got := strings.Join(moves, " "); got != want {
			t.Errorf("%s gives %q, want %q", label, got, want)
		}
	}
}
