package pict

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"eventour/esg"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A parameter has its name in the file, and an id that expressions can refer to.
type parameter struct {
	name, id string
	values   []value
	// numeric says that PICT compares its values as numbers. Its type is still string where a number would be spelt
	// otherwise, as 007 or 1.10 would.
	numeric bool
	kind    expr.Kind
}

type value struct {
	text    string
	number  float64
	invalid bool
}

var (
	weighted = regexp.MustCompile(`^(.*?)\s*\(\s*(\d+)\s*\)$`)
	decimal  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

// parameter reads a line such as Size: 10, 100, ~-1. Older files have a comma in place of the colon.
func (r *reader) parameter(line string, number int) error {
	name, list, found := strings.Cut(line, ":")
	if !found {
		name, list, found = strings.Cut(line, ",")
	}
	p := &parameter{name: strings.TrimSpace(name)}
	switch {
	case !found:
		return fmt.Errorf("%.60q is neither a parameter, such as Size: 10, 100, nor a constraint, such as IF [Size] > 10 THEN …", line)
	case r.byName[folded(name)] != nil:
		return fmt.Errorf("there are two parameters named %.60q", p.name)
	case len(r.params) == esg.MaxParams:
		return fmt.Errorf("a model may have up to %d parameters", esg.MaxParams)
	}
	seen := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		for _, v := range r.item(p, strings.TrimSpace(item)) {
			if r.values++; r.values > maxValues {
				return fmt.Errorf("a model may have up to %d values", maxValues)
			} else if seen[v.text] {
				r.warn(number, "%.60q has the value %.60q twice, which counts once", p.name, v.text)
			} else {
				seen[v.text], p.values = true, append(p.values, v)
			}
		}
	}
	if !slices.ContainsFunc(p.values, func(v value) bool { return !v.invalid }) {
		return fmt.Errorf("%.60q has only invalid values; it needs one without ~", p.name)
	}
	p.id = r.taken.Unique(identifier(p.name), "_")
	p.settleType()
	r.params, r.byName[folded(name)] = append(r.params, p), p
	return nil
}

// item returns the value that one item of a list stands for, or those of the parameter that it refers to.
func (r *reader) item(p *parameter, item string) []value {
	if len(item) > 2 && item[0] == '<' && item[len(item)-1] == '>' {
		// PICT takes a reference to no parameter for a value, such as <none>.
		if other := r.byName[folded(item[1:len(item)-1])]; other != nil {
			return other.values
		}
	}
	if match := weighted.FindStringSubmatch(item); match != nil {
		item, r.weights = match[1], append(r.weights, p.name+": "+item)
	}
	first, _, hasAliases := strings.Cut(item, "|")
	if hasAliases {
		r.aliases = append(r.aliases, p.name+": "+item)
	}
	text, invalid := strings.CutPrefix(strings.TrimSpace(first), "~")
	return []value{{text: strings.TrimSpace(text), invalid: invalid}}
}

// identifier makes a name that an expression can refer to.
func identifier(name string) string {
	id := strings.Join(strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' }), "_")
	for _, candidate := range []string{id, id + "_", "p_" + id} {
		if id != "" && expr.ValidName(candidate) {
			return candidate
		}
	}
	return "p"
}

func (p *parameter) settleType() {
	p.numeric = true
	kinds := map[expr.Kind]bool{}
	for i, v := range p.values {
		var err error
		p.values[i].number, err = strconv.ParseFloat(v.text, 64)
		p.numeric = p.numeric && err == nil && decimal.MatchString(v.text)
		if parsed, err := expr.Parse(v.text); err == nil && parsed.String() == v.text {
			kinds[parsed.Kind()] = true
		} else {
			kinds[expr.String] = true
		}
	}
	switch p.kind = expr.String; {
	case p.numeric && len(kinds) == 1 && kinds[expr.Int]:
		p.kind = expr.Int
	case p.numeric && len(kinds) == 1 && kinds[expr.Float]:
		p.kind = expr.Float
	}
}

// literal returns a value as expressions and the project file spell it.
func (p *parameter) literal(v value) string {
	if p.kind == expr.String {
		return expr.OfString(v.text).String()
	}
	return v.text
}

func (p *parameter) declaration() data.Param {
	declared := data.Param{Name: p.id, Type: expr.Type{Kind: p.kind}.String()}
	for _, v := range p.values {
		if v.invalid {
			declared.Invalid = append(declared.Invalid, data.Literal(p.literal(v)))
		} else {
			declared.Values = append(declared.Values, data.Literal(p.literal(v)))
		}
	}
	return declared
}

// compare orders two of its values, or those of a parameter of the same sort.
func (p *parameter) compare(a, b value) int {
	if p.numeric {
		return cmp.Compare(a.number, b.number)
	}
	return cmp.Compare(strings.ToLower(a.text), strings.ToLower(b.text))
}

// among returns the condition that the parameter has one of the values that match, in the shortest words.
func (p *parameter) among(matches func(value) bool) string {
	var in, out []string
	for _, v := range p.values {
		if matches(v) {
			in = append(in, p.literal(v))
		} else {
			out = append(out, p.literal(v))
		}
	}
	switch {
	case len(in) == 0:
		return "false"
	case len(out) == 0:
		return "true"
	case len(in) == 1:
		return p.id + " == " + in[0]
	case len(out) == 1:
		return p.id + " != " + out[0]
	case 2*len(out) < len(in):
		return "!(" + p.id + " in [" + strings.Join(out, ", ") + "])"
	}
	return p.id + " in [" + strings.Join(in, ", ") + "]"
}
