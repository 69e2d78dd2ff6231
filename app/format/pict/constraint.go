package pict

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/names"
	"eventour/xmachine/expr"
)

const (
	maxNesting = 100
	// maxComparisons bounds the work of spelling out which values the constraints match.
	maxComparisons = 10_000_000
)

// token matches a comment, a parameter, a text, a number, a word or a sign, after any spaces.
var token = regexp.MustCompile(`^\s*(#[^\n]*|\[(?:[^\]\\\n]|\\.)*\]|"(?:[^"\\\n]|\\.)*"|[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[\pL_][\pL\pN_]*|<>|<=|>=|\S)`)

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\]`, `]`)

// A parser translates constraints into Eventour's expressions. After the first error it sees only the end of the text.
type parser struct {
	*reader
	rest string
	// next is the token that is looked at, or "" at the end, and line is where it stands.
	next        string
	line, depth int
	err         error
	// unknown is a name in the present constraint that no parameter has.
	unknown     string
	comparisons int
}

// constraints reads the rest of the file, which starts at a line.
func (r *reader) constraints(text string, line int) error {
	p := &parser{reader: r, rest: text, line: line}
	var all, skipped []string
	for p.advance(); p.next != ""; {
		line, first, from := p.line, p.next, p.rest
		p.unknown = ""
		constraint := p.constraint()
		if p.next != "" && p.next != ";" {
			p.fail("a semicolon")
		}
		switch {
		case p.err != nil:
			return p.err
		case p.unknown != "":
			r.warn(line, "a constraint is left out, as in PICT, since %.60q is no parameter; it is in the event's notes", p.unknown)
			skipped = append(skipped, names.OneLine(first+from[:len(from)-len(p.rest)]))
		case len(constraint) > expr.MaxLength:
			return fmt.Errorf("line %d: the constraint comes to more than %d characters; split it into several", line, expr.MaxLength)
		default:
			all = append(all, constraint)
		}
		p.advance()
	}
	if r.event.Constraint = strings.Join(all, ";\n"); skipped != nil {
		r.event.Notes = "Constraints that were left out:\n" + strings.Join(skipped, "\n")
	}
	return p.err
}

// advance moves on, and returns the token that it leaves.
func (p *parser) advance() string {
	left := p.next
	for p.next = "#"; strings.HasPrefix(p.next, "#"); {
		match := token.FindStringSubmatch(p.rest)
		if match == nil {
			p.next, p.rest = "", ""
			break
		}
		p.next, p.rest, p.line = match[1], p.rest[len(match[0]):], p.line+strings.Count(match[0], "\n")
	}
	return left
}

func (p *parser) stop(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: %s", p.line, fmt.Sprintf(format, args...))
	}
	p.next, p.rest = "", ""
}

func (p *parser) fail(wanted string) {
	if p.next == "" {
		p.stop("the file ends where a constraint needs %s", wanted)
	}
	p.stop("a constraint has %.60s where it needs %s", p.next, wanted)
}

func (p *parser) accept(word string) bool {
	if !strings.EqualFold(p.next, word) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.fail(word)
	}
}

func (p *parser) constraint() string {
	if !p.accept("IF") {
		return p.predicate()
	}
	condition := p.predicate()
	p.expect("THEN")
	then := p.predicate()
	if p.accept("ELSE") {
		return fmt.Sprintf("(!(%s) || %s) && (%s || %s)", condition, then, condition, p.predicate())
	}
	return fmt.Sprintf("!(%s) || %s", condition, then)
}

// predicate relies on AND binding more tightly than OR in both languages.
func (p *parser) predicate() string {
	var text strings.Builder
	for text.WriteString(p.clause()); ; text.WriteString(p.clause()) {
		switch {
		case p.accept("AND"):
			text.WriteString(" && ")
		case p.accept("OR"):
			text.WriteString(" || ")
		default:
			return text.String()
		}
	}
}

func (p *parser) clause() string {
	if p.depth++; p.depth > maxNesting {
		p.stop("a constraint is nested more than %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	switch invalid := strings.EqualFold(p.next, "IsNegative"); {
	case p.accept("NOT"):
		return "!(" + p.clause() + ")"
	case p.accept("("):
		inner := p.predicate()
		p.expect(")")
		return "(" + inner + ")"
	case p.accept("IsNegative"), p.accept("IsPositive"):
		p.expect("(")
		if p.next != "" && p.next != ")" && p.next[0] != '[' {
			p.next = "[" + p.next + "]"
		}
		subject := p.parameter()
		p.expect(")")
		return p.among(subject, 1, func(v value) bool { return v.invalid == invalid })
	}
	return p.term()
}

// parameter reads a name in brackets. For one that is unknown it returns a parameter without values.
func (p *parser) parameter() *parameter {
	if len(p.next) < 2 || p.next[0] != '[' {
		p.fail("a parameter, such as [Size]")
		return &parameter{}
	}
	text := p.advance()
	name := unescape.Replace(text[1 : len(text)-1])
	if known := p.byName[folded(name)]; known != nil {
		return known
	}
	p.unknown = name
	return &parameter{}
}

// value reads a text or a number, which must be of the parameter's sort.
func (p *parser) value(of *parameter) value {
	number, err := strconv.ParseFloat(p.next, 64)
	quoted := len(p.next) >= 2 && p.next[0] == '"'
	switch {
	case !quoted && (err != nil || !decimal.MatchString(p.next)):
		p.fail(`a number or a text in double quotes`)
		return value{}
	case of.values != nil && of.numeric == quoted:
		p.fail(map[bool]string{true: "a number, like all the values of ", false: "a text in double quotes, since not all are numbers among the values of "}[quoted] + of.name)
		return value{}
	case quoted:
		text := p.advance()
		return value{text: unescape.Replace(text[1 : len(text)-1])}
	}
	return value{text: p.advance(), number: number}
}

// among is [parameter.among] for a test that makes so many comparisons.
func (p *parser) among(subject *parameter, cost int, matches func(value) bool) string {
	if p.comparisons += cost * len(subject.values); p.comparisons > maxComparisons {
		p.stop("the constraints compare more than %d values in all", maxComparisons)
		return ""
	}
	return subject.among(matches)
}

// relations lists for each the results of a comparison at which it holds.
var relations = map[string][]int{"=": {0}, "<>": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

func (p *parser) term() string {
	subject := p.parameter()
	negated := p.accept("NOT")
	switch {
	case p.accept("IN"):
		p.expect("{")
		set := []value{p.value(subject)}
		for p.accept(",") {
			set = append(set, p.value(subject))
		}
		p.expect("}")
		return p.among(subject, len(set), func(v value) bool {
			return slices.ContainsFunc(set, func(w value) bool { return subject.compare(v, w) == 0 }) != negated
		})
	case p.accept("LIKE"):
		wildcards := p.value(&parameter{}).text
		pattern, err := regexp.Compile(`(?is)^` + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(wildcards)) + "$")
		if err != nil {
			p.stop("the pattern %.60q is too long", wildcards)
			return ""
		}
		return p.among(subject, 10+len(wildcards), func(v value) bool { return pattern.MatchString(v.text) != negated })
	case negated:
		p.fail("IN or LIKE")
	case relations[p.next] == nil:
		p.fail("one of =, <>, <, <=, >, >=, IN and LIKE")
	}
	relation := p.advance()
	if strings.HasPrefix(p.next, "[") {
		return p.between(subject, relation, p.parameter())
	}
	bound := p.value(subject)
	if parsed, err := expr.Parse(bound.text); subject.kind != expr.String && err == nil {
		return subject.id + " " + operator(relation) + " " + parsed.String()
	}
	return p.among(subject, 1, func(v value) bool { return slices.Contains(relations[relation], subject.compare(v, bound)) })
}

func operator(relation string) string {
	switch relation {
	case "=":
		return "=="
	case "<>":
		return "!="
	}
	return relation
}

// between compares two parameters. Where Eventour would compare their values otherwise than PICT, it lists the cases.
func (p *parser) between(left *parameter, relation string, right *parameter) string {
	if left.values == nil || right.values == nil {
		return ""
	} else if left.numeric != right.numeric {
		p.stop("a constraint compares %.60s with %.60s, and only one of them has numbers for values", left.name, right.name)
		return ""
	}
	if p.comparisons += len(left.values) * len(right.values); p.comparisons > maxComparisons {
		return p.among(left, 0, nil)
	}
	alike := (left.kind == expr.String) == (right.kind == expr.String)
	for _, a := range left.values {
		alike = alike && (left.kind != expr.String || !slices.ContainsFunc(right.values, func(b value) bool {
			order := left.compare(a, b)
			return (order == 0) != (a.text == b.text) || operator(relation) == relation && order != strings.Compare(a.text, b.text)
		}))
	}
	if alike {
		return left.id + " " + operator(relation) + " " + right.id
	}
	cases := make([]string, len(left.values))
	for i, a := range left.values {
		cases[i] = left.id + " == " + left.literal(a) + " && " + right.among(func(b value) bool { return slices.Contains(relations[relation], left.compare(a, b)) })
	}
	return "(" + strings.Join(cases, " || ") + ")"
}
