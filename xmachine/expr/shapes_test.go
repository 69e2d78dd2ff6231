package expr

import (
	"testing"

	"pgregory.net/rapid"
)

// TestShapesHoldWhateverIsReached applies random updates to values and to shapes. Nothing that is true of a value
// that is reached may be excluded.
func TestShapesHoldWhateverIsReached(t *testing.T) {
	start, _ := Parse(`{"a": {"n": 1, "s": "new"}}`)
	typ, _ := start.Type().asMap()
	scope := Scope{Memory: []Name{{"m", typ}, {"l", listOf(intType)}}, Params: []Name{{"k", stringType}, {"x", intType}}}
	keys := []Value{OfString("a"), OfString("b"), OfString("<id 1>"), OfString("<id 2>")}
	excluded := 0
	rapid.Check(t, func(t *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "part") }
		compile := func(source string) *Expr {
			x, err := Compile(source, scope, Type{})
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			return x
		}
		number := func() string {
			return pick("x", "0", "2", "-x", "m[k].n", "m.a.n", "m[k].n - x", "m[k].n + 1", "len(m)", "l[0]", "get(m, k, {n: 9, s: k}).n", "4 % x", "count(m, .n > x)")
		}
		text := func() string { return pick("k", `"new"`, `"old"`, `"<id 1>"`, "m[k].s", "m.a.s", "keys(m)[0]") }
		atom := func() string {
			relation := pick(" < ", " <= ", " == ", " != ", " >= ", " > ")
			return pick(number()+relation+number(), text()+relation+text(), text()+" in m", number()+" in l", "all(m, .n"+relation+number()+")",
				"any(l, #"+relation+number()+")", "all(values(m), .s"+relation+text()+")")
		}
		condition := func() *Expr {
			return compile(pick("", "!") + "(" + atom() + ")" + pick("", " && "+atom(), " || "+atom()))
		}
		type function struct {
			guard    Claim
			variable int
			update   *Expr
		}
		var functions []function
		for range 3 {
			functions = append(functions, function{Claim{condition(), true}, 0, compile(pick("put(m, "+text()+", {n: "+number()+", s: "+text()+"})",
				"remove(m, "+text()+")", `put(m, k, put(m[k], "n", `+number()+"))"))})
		}
		functions = append(functions, function{Claim{condition(), true}, 1, compile(pick("append(l, "+number()+")", "map(m, .n)", "filter(l, # > x)"))})
		e := &Env{Memory: []Value{start, ofList(nil)}}
		shapes := Shapes{Memory: []*Shape{ShapeOf(start), ShapeOf(ofList(nil))}, Args: []*Shape{ShapeOf(keys...), ShapeOf(OfInt(0), OfInt(3))}}
		for round, again := 0, true; again; round++ {
			again = false
			for _, f := range functions {
				var grew bool
				shapes.Memory[f.variable], grew = shapes.Memory[f.variable].Widen(shapes.Of(f.update, f.guard), round > 2)
				again = again || grew
			}
		}
		var impossible [][]Claim
		for range 30 {
			first := Claim{condition(), true}
			for _, claims := range [][]Claim{{first}, {first, {condition(), false}}, {first, condition().Fails()}} {
				if shapes.Exclude(claims...) {
					impossible, excluded = append(impossible, claims), excluded+1
				}
			}
		}
		for _, draw := range rapid.SliceOfN(rapid.IntRange(0, 63), 60, 60).Draw(t, "steps") {
			e.Args = []Value{keys[draw%4], OfInt(int64(draw / 4 % 4))}
			for _, claims := range impossible {
				if claims[0].Holds(e) && claims[len(claims)-1].Holds(e) {
					t.Fatalf("%s with %s is excluded, but holds at %v, %v", claims[0].Expr.Source, claims[len(claims)-1].Expr.Source, e.Memory, e.Args)
				}
			}
			f := functions[draw/16]
			if v, fault := f.update.Eval(e); fault == nil && f.guard.Holds(e) {
				e.Memory[f.variable] = v
			}
		}
	})
	if excluded < 1000 {
		t.Errorf("only %d claims were excluded", excluded)
	}
}
