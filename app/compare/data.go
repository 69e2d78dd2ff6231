package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/esg"
	"eventour/xmachine/data"
)

func variableName(v data.Variable) string { return v.Name }

func (d *Diff) compareVariables(before, after []data.Variable) {
	p := pair(before, after, variableName, func(v data.Variable) string { return string(v.Initial) })
	for i := range min(len(before), len(after)) {
		if before[i].Initial == after[i].Initial {
			p.join(i, i)
		}
	}
	d.Variables = renames(p, before, after, variableName)
	describe := func(v data.Variable) Change { return Change{Element: "variable", Model: d.New, Name: v.Name} }
	addUnpaired(d, p, before, after, describe)
	for j, i := range p.oldOf {
		if i >= 0 {
			var found details
			found.note("initial value", string(before[i].Initial), string(after[j].Initial))
			d.addPaired(describe(after[j]), before[i].Name, found)
		}
	}
}

func paramName(p data.Param) string { return p.Name }

func domain(p data.Param) string {
	if p.Of != "" {
		p.Type += " of " + p.Of
	}
	switch {
	case len(p.Values) > 0:
		return fmt.Sprintf("%s of %s", p.Type, slices.Sorted(slices.Values(p.Values)))
	case p.Min != "" || p.Max != "":
		return fmt.Sprintf("%s from %s to %s", p.Type, p.Min, p.Max)
	}
	return p.Type
}

func invalid(p data.Param) string {
	if len(p.Invalid) == 0 {
		return ""
	}
	return fmt.Sprint(slices.Sorted(slices.Values(p.Invalid)))
}

// compareParams records the parameters that are renamed, and returns the new names and the other differences.
func (d *Diff) compareParams(model string, old, now []data.Param) (names map[string]string, found details) {
	params := pair(old, now, paramName, domain)
	for k := range min(len(old), len(now)) {
		if domain(old[k]) == domain(now[k]) {
			params.join(k, k)
		}
	}
	for k, partner := range params.oldOf {
		if partner < 0 {
			found = append(found, "has a new parameter "+now[k].Name)
			continue
		}
		found.note(now[k].Name, domain(old[partner]), domain(now[k]))
		found.note("invalid values of "+now[k].Name, invalid(old[partner]), invalid(now[k]))
		d.addPaired(Change{Element: "parameter", Model: model, Name: now[k].Name}, old[partner].Name, nil)
	}
	for k, partner := range params.newOf {
		if partner < 0 {
			found = append(found, "no longer has the parameter "+old[k].Name)
		}
	}
	return renames(params, old, now, paramName), found
}

// inText renames the values that a wording names.
func (r renaming) inText(text string) string {
	return data.Fill(text, func(name string) (string, bool) {
		return "{" + cmp.Or(r.params[name], r.variables[name], name) + "}", true
	})
}

func (r renaming) inCombinations(combinations []esg.Combination) (renamed []esg.Combination) {
	for _, c := range combinations {
		c.Params = slices.Clone(c.Params)
		for i, name := range c.Params {
			c.Params[i] = cmp.Or(r.params[name], name)
		}
		renamed = append(renamed, c)
	}
	return renamed
}

// compareTables names the conditions and rules that differ. Ids gives the new id of each old event.
func (d *details) compareTables(before, after *esg.Table, r renaming, ids map[string]string) {
	switch {
	case before == nil && after != nil:
		*d = append(*d, "has a new table")
	case before != nil && after == nil:
		*d = append(*d, "no longer has a table")
	case before != nil:
		oldConditions, oldRules := partsOf(before, r, ids)
		conditions, rules := partsOf(after, renaming{}, nil)
		d.compareParts("condition", oldConditions, conditions)
		d.compareParts("rule", oldRules, rules)
	}
}

// A part is a condition or a rule, with a key that is the same for those that mean the same.
type part struct{ name, key string }

func partsOf(t *esg.Table, r renaming, ids map[string]string) (conditions, rules []part) {
	identities := make([]string, len(t.Conditions))
	for i, c := range t.Conditions {
		if identities[i] = c.Name(i); strings.TrimSpace(c.Expression) != "" {
			identities[i] = r.canonical(c.Expression)
		}
		conditions = append(conditions, part{quoted(c.Name(i)), fmt.Sprintf("%q", []string{identities[i], c.Yes, c.No})})
	}
	for i, rule := range t.Rules {
		var terms []string
		for k, answer := range rule.When[:min(len(rule.When), len(identities))] {
			if answer == esg.Yes || answer == esg.No {
				terms = append(terms, string(answer)+" "+identities[k])
			}
		}
		for _, id := range rule.Then {
			terms = append(terms, "then "+translate(ids, id))
		}
		slices.Sort(terms)
		rules = append(rules, part{rule.Label(i), fmt.Sprintf("%q", terms)})
	}
	return conditions, rules
}

func (d *details) compareParts(what string, before, after []part) {
	p := pair(before, after, func(p part) string { return p.key }, func(p part) string { return p.name })
	for j, i := range p.oldOf {
		if i < 0 {
			*d = append(*d, "has a new "+what+" "+after[j].name)
		} else if before[i].key != after[j].key {
			*d = append(*d, "the "+what+" "+after[j].name+" has changed")
		}
	}
	for i, j := range p.newOf {
		if j < 0 {
			*d = append(*d, "no longer has the "+what+" "+before[i].name)
		}
	}
}
