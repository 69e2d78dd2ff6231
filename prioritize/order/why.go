package order

import (
	"fmt"
	"strconv"
	"strings"
)

// Why says in one plain sentence why a test stands where it does. place is an index into Positions.
func (r Ranking) Why(place int) string {
	if r.reason == nil {
		return "Its place was drawn by lot."
	}
	return r.reason.explain(r, place)
}

// A reason words the sentences of one order, when they are asked for.
type reason interface {
	explain(r Ranking, place int) string
}

// A scoreReason is a sentence with a %s for the test's score.
type scoreReason string

func (s scoreReason) explain(r Ranking, place int) string {
	return fmt.Sprintf(string(s), threeDigits(r.Scores[place]))
}

func (r Ranking) because(why reason) Ranking {
	r.reason = why
	return r
}

// threeDigits keeps three digits, and all those before the point.
func threeDigits(x float64) string {
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64) // a number that was just written
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// listed joins phrases as in "a, b and c".
func listed(phrases []string, and string) string {
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + and + phrases[last]
	}
	return strings.Join(phrases, "")
}

// A clusterReason is that of the orders in which clusters take turns. It has each test's cluster and turn, from 0.
type clusterReason struct{ cluster, turn []int }

func newClusterReason(r Ranking) clusterReason {
	c := clusterReason{make([]int, len(r.Positions)), make([]int, len(r.Positions))}
	for k, cluster := range r.Clusters {
		for turn, test := range cluster.Members {
			c.cluster[test], c.turn[test] = k, turn
		}
	}
	return c
}

func (c clusterReason) explain(r Ranking, place int) string {
	test := r.Positions[place]
	return fmt.Sprintf("The clusters of like tests take turns, and it was drawn in turn %d from cluster %d, which has %s.",
		c.turn[test]+1, c.cluster[test]+1, counted(len(r.Clusters[c.cluster[test]].Members), "test", "tests"))
}

// A gainReason has what [Gain] knew of each test, by its position in the suite. All but firsts may be nil.
type gainReason struct {
	// firsts counts the features of each family that no earlier test has.
	firsts         [][families]int32
	outlooks       []outlook
	costs, seconds []float64
	emphasis       *Emphasis
	// reachesCritical marks the tests that are the first to reach a critical event.
	reachesCritical []bool
	// emphasized is true if the emphasis says anything of any test.
	emphasized, text, used bool
}

// follow counts what each test is the first to have in the final order.
func (g *gainReason) follow(positions []int, sets [][]int32, family []uint8) {
	g.firsts, g.reachesCritical = make([][families]int32, len(sets)), make([]bool, len(sets))
	tried, reached := make([]bool, len(family)), map[int32]bool{}
	for _, test := range positions {
		for _, feature := range sets[test] {
			if !tried[feature] {
				tried[feature] = true
				g.firsts[test][family[feature]]++
			}
		}
		g.emphasized = g.emphasized || g.emphasis.Boosts != nil && g.emphasis.Boosts[test] != 0
		if g.emphasis.Critical != nil {
			for _, event := range g.emphasis.Critical[test] {
				g.emphasized = true
				g.reachesCritical[test], reached[event] = g.reachesCritical[test] || !reached[event], true
			}
		}
	}
}

func (g *gainReason) explain(r Ranking, place int) string {
	test := r.Positions[place]
	news := g.news(test)
	if news != "" && g.outlooks == nil && !g.emphasized {
		forCost := ""
		if g.costs != nil {
			forCost = " for its cost of " + threeDigits(g.costs[test])
		}
		return "Of the tests left it adds the most" + forCost + ": " + news + "."
	}
	var clauses []string
	switch boosts := g.emphasis.Boosts; {
	case g.reachesCritical[test]:
		clauses = append(clauses, "reaches something critical")
	case boosts != nil && boosts[test] > 0:
		clauses = append(clauses, "is raised by a priority or a risk")
	case boosts != nil && boosts[test] < 0:
		clauses = append(clauses, "is lowered by a priority or a risk")
	}
	if g.outlooks != nil {
		clauses = append(clauses, g.outlooks[test].clauses()...)
	}
	if news == "" {
		clauses = append(clauses, "only repeats what earlier tests try")
	} else {
		clauses = append(clauses, "adds "+news)
	}
	switch {
	case g.seconds != nil:
		clauses = append(clauses, "takes about "+threeDigits(g.seconds[test])+" s")
	case g.costs != nil:
		clauses = append(clauses, "costs "+threeDigits(g.costs[test]))
	}
	return "It " + listed(clauses, ", and ") + "."
}

// news counts what a test is the first to try, and is "" if that is nothing.
func (g *gainReason) news(test int) string {
	names := [families][2]string{{"step", "steps"}, {"pair of steps", "pairs of steps"}, {"value or word", "values or words"}}
	if g.text {
		names = [families][2]string{{"word", "words"}, {"pair of words", "pairs of words"}, {"part of a word", "parts of words"}}
	}
	var firsts []string
	for family, n := range g.firsts[test] {
		if n > 0 {
			firsts = append(firsts, counted(int(n), "new "+names[family][0], "new "+names[family][1]))
		}
	}
	if firsts != nil && g.used {
		return listed(firsts, " and ") + " (weighed by real use)"
	}
	return listed(firsts, " and ")
}

func (o outlook) clauses() (clauses []string) {
	if o.changed {
		clauses = append(clauses, "touches a change")
	}
	switch r := o.past; {
	case o.isNew:
		return append(clauses, "has never been run")
	case r == nil:
		return clauses
	case r.failed:
		return append(clauses, "failed when last run")
	case r.failures > 0:
		return append(clauses, fmt.Sprintf("failed in %d of its %d runs", r.failures, r.runs))
	}
	return append(clauses, "has always passed")
}
