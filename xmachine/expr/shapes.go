package expr

import "slices"

// Shapes has a [Shape] for each variable and each parameter, and stands for every memory and call within them.
type Shapes struct{ Memory, Args []*Shape }

// Exclude reports whether the claims are proved never to hold together, overflow and the limits on size aside.
func (s Shapes) Exclude(claims ...Claim) bool {
	e := s.given(claims)
	return slices.ContainsFunc(e.facts, func(f fact) bool {
		// A fact would prove itself, so each is judged by the others.
		others := e
		others.facts = slices.DeleteFunc(slices.Clone(e.facts), func(other fact) bool { return other.n == f.n })
		return !others.shape(f.n).may(f.want)
	})
}

// Of returns the shape of x where the claims hold and x does not fail.
func (s Shapes) Of(x *Expr, claims ...Claim) *Shape { return s.given(claims).shape(x.root) }

// A fact is a condition with a known value. Its texts are those of the condition and of its first two operands.
type fact struct {
	n     *node
	want  bool
	texts [3]string
}

// A shaper works out the shapes of nodes, where some facts hold.
type shaper struct {
	Shapes
	facts []fact
	// item is the shape of # in a predicate.
	item *Shape
	// risky is set on meeting a node that may fail, and left is the work that is still allowed.
	risky *bool
	left  *int
}

func (s Shapes) given(claims []Claim) shaper {
	e := shaper{Shapes: s, risky: new(false), left: new(5000)}
	for _, c := range claims {
		if c.Expr != nil {
			e = e.assuming(c.Expr.root, c.Want)
		}
	}
	return e
}

func (e shaper) assuming(n *node, want bool) shaper {
	switch {
	case n.op == "!":
		return e.assuming(n.kids[0], !want)
	case n.op == "&&" && want, n.op == "||" && !want:
		return e.assuming(n.kids[0], want).assuming(n.kids[1], want)
	}
	f := fact{n: n, want: want, texts: [3]string{n.tree.String()}}
	if relationOf(n.op) != 0 || n.op == "has" {
		f.texts[1], f.texts[2] = n.kids[0].tree.String(), n.kids[1].tree.String()
	}
	e.facts = append(slices.Clip(e.facts), f)
	return e
}

func (f fact) relation() relation {
	if r := relationOf(f.n.op); r == 0 || f.want {
		return r
	}
	return relationOf(f.n.op) ^ anyRelation
}

// shape is what a node's operands allow, narrowed by the facts about a term that is written alike.
func (e shaper) shape(n *node) *Shape {
	if n.constant() {
		return ShapeOf(n.eval(new(Env)))
	} else if *e.left--; *e.left < 0 {
		*e.risky = true
		return anything
	}
	s := e.operation(n)
	if len(e.facts) == 0 {
		return s
	}
	text, bare := n.tree.String(), e
	bare.facts, bare.risky = nil, new(false)
	for _, f := range e.facts {
		switch r := f.relation(); {
		case text == f.texts[0]:
			s = s.related(equal, truth(f.want, !f.want), Bool)
		case r != 0 && text == f.texts[1]:
			s = s.related(r, bare.shape(f.n.kids[1]), n.typ.Kind)
		case r != 0 && text == f.texts[2]:
			s = s.related(r.mirror(), bare.shape(f.n.kids[0]), n.typ.Kind)
		case f.n.op == "has" && f.want && text == f.texts[1] && n.typ.Kind == String:
			if object := bare.shape(f.n.kids[1]); object != nil {
				s = s.related(equal, object.allKeys(), String)
			}
		}
	}
	return s
}

// known reports whether some fact about two terms, in this order, passes a test.
func (e shaper) known(a, b *node, test func(fact) bool) bool {
	return slices.ContainsFunc(e.facts, func(f fact) bool {
		return a.tree != nil && b.tree != nil && f.texts[1] != "" && test(f) && f.texts[1] == a.tree.String() && f.texts[2] == b.tree.String()
	})
}

// branches returns the shape of one of two values, by a condition. A nil node stands for the condition's own value.
func (e shaper) branches(test, yes, no *node) (s *Shape) {
	condition := e.shape(test)
	for i, then := range []*node{yes, no} {
		if want := i == 0; condition.may(want) && then == nil {
			s = s.union(truth(want, !want))
		} else if condition.may(want) {
			s = s.union(e.assuming(test, want).shape(then))
		}
	}
	return s
}

func (e shaper) operation(n *node) *Shape {
	switch n.op {
	case "variable":
		return e.Memory[n.slot]
	case "parameter":
		return e.Args[n.slot]
	case "#":
		return e.item
	case newID:
		return ofTexts(someID)
	case "&&":
		return e.branches(n.kids[0], n.kids[1], nil)
	case "||":
		return e.branches(n.kids[0], nil, n.kids[1])
	case "?":
		return e.branches(n.kids[0], n.kids[1], n.kids[2])
	case "fails":
		e.risky = new(false)
		e.shape(n.kids[0])
		return truth(*e.risky, true)
	case "all", "any", "count", "filter", "map":
		return e.overItems(n)
	}
	kids := make([]*Shape, len(n.kids))
	for i, kid := range n.kids {
		// The default of a get is not always evaluated.
		if kids[i] = e.shape(kid); kids[i] == nil && (n.op != "get" || i < 2) {
			return nil
		}
	}
	if n.op != "[k]" && n.picks() || n.divides() && kids[1].span.holds(0) {
		*e.risky = true
	}
	if s, ok := e.onObject(n, kids); ok {
		return s
	}
	return e.onOthers(n, kids)
}

func (e shaper) overItems(n *node) *Shape {
	items := e.shape(n.kids[0])
	if items == nil {
		return nil
	}
	// The facts about an outer # are not about this one.
	e.facts = slices.DeleteFunc(slices.Clone(e.facts), func(f fact) bool { return f.n.item })
	var body *Shape
	if e.item = items.at(anything); e.item != nil {
		body = e.shape(n.kids[1].kids[0])
	}
	switch n.op {
	case "all":
		return truth(true, body.may(false))
	case "any":
		return truth(body.may(true), true)
	case "count":
		return spanning(Interval{0, maxSize})
	case "filter":
		return &Shape{items: e.item}
	}
	return &Shape{items: body}
}

// onObject is [shaper.operation] for what makes, changes or looks into an object.
func (e shaper) onObject(n *node, kids []*Shape) (s *Shape, ok bool) {
	key := func(i int) *Shape {
		if n.kids[i].typ.Kind != String {
			return anything
		}
		return kids[i]
	}
	switch n.op {
	case "{}":
		s = &Shape{}
		for i, f := range n.typ.Fields() {
			s = s.put(ofTexts(abstractText(f.Name)), kids[i])
		}
		return s, true
	case "field":
		return kids[0].at(ofTexts(abstractText(n.kids[0].typ.Fields()[n.slot].Name))), true
	case "[k]":
		if !kids[0].always(key(1)) && !e.known(n.kids[1], n.kids[0], func(f fact) bool { return f.n.op == "has" && f.want }) {
			*e.risky = true
		}
		return kids[0].at(key(1)), true
	case "get":
		return kids[0].at(key(1)).union(kids[2]), true
	case "has":
		return truth(key(0).related(equal, kids[1].allKeys(), String) != nil, !kids[1].always(key(0))), true
	case "put":
		return kids[0].put(key(1), kids[2]), true
	case "remove":
		return kids[0].remove(key(1)), true
	case "keys":
		return &Shape{items: kids[0].allKeys()}, true
	case "values":
		return &Shape{items: kids[0].at(anything)}, true
	}
	return nil, false
}

func (e shaper) onOthers(n *node, kids []*Shape) *Shape {
	switch r := relationOf(n.op); {
	case r != 0:
		kind := n.kids[0].typ.Kind
		return truth(kids[0].related(r, kids[1], kind) != nil, kids[0].related(r^anyRelation, kids[1], kind) != nil)
	case n.op == "!":
		return truth(kids[0].may(false), kids[0].may(true))
	case n.op == "in":
		return truth(kids[0].related(equal, kids[1].at(anything), n.kids[0].typ.Kind) != nil, true)
	case n.typ.Kind == Bool && n.op != "[i]":
		return truth(true, true)
	case n.op == "[i]" && n.kids[0].typ.Kind == List:
		return kids[0].at(anything)
	case n.typ.Kind == List && n.op == "[:]":
		return kids[0]
	case n.typ.Kind == List && (n.op == "[]" || n.op == "append" || n.op == "concat"):
		list := &Shape{}
		for i, kid := range kids {
			if n.op == "concat" || n.op == "append" && i == 0 {
				kid = kid.at(anything)
			}
			list.items = list.items.union(kid)
		}
		return list
	case n.op == "len":
		return spanning(Interval{0, maxSize})
	case len(kids) == 0 || n.typ.Kind != Int && n.typ.Kind != Float || slices.ContainsFunc(n.kids, func(kid *node) bool { return !kid.typ.numeric() }):
		return anything
	}
	span := n.bounds(func(i int) Interval { return kids[i].span })
	if n.op == "-" && (e.known(n.kids[0], n.kids[1], func(f fact) bool { return f.relation() != 0 && f.relation()&less == 0 }) ||
		e.known(n.kids[1], n.kids[0], func(f fact) bool { return f.relation() != 0 && f.relation()&greater == 0 })) {
		span.Low = max(span.Low, 0)
	}
	return spanning(span)
}
