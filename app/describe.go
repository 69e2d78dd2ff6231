package app

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/app/internal/words"
)

const (
	// A centre stands out in an attribute from leastDeviation standard deviations on, if leastAgreement of the cluster's events
	// lie on its side of the mean.
	leastDeviation, leastAgreement = 0.4, 0.75
	// A description has usualTraits, or up to mostTraits where it would read as another does.
	usualTraits, mostTraits = 2, 4
	// earliestColumn is x13, whose words stand before the noun.
	earliestColumn = 12
	mostExamples   = 3
)

// A ClusterDescription says what a cluster's events have in common, as against the model's other events.
type ClusterDescription struct {
	// Text is a phrase such as "early steps that tests pass through often".
	Text string
	// Centre is in the attributes' own units. Deviations says how far it lies from the mean of all events, in standard deviations.
	Centre, Deviations []float64
	// Examples are its most typical events, as positions in [Analysis.Events].
	Examples []int
}

// DescribeClusters returns a description of each cluster, in time linear in the events. It needs [Analysis.Cluster].
func (a *Analysis) DescribeClusters() []ClusterDescription {
	found, columns := a.Clusters, a.Columns()
	mean, spread := a.meanAndSpread()
	descriptions, traits := make([]ClusterDescription, len(found.Centres)), make([][]trait, len(found.Centres))
	members := make([][]int, len(found.Centres))
	for row, k := range found.Cluster {
		members[k] = append(members[k], row)
	}
	for k, centre := range found.Means(a.Attributes.Values) {
		d := ClusterDescription{Centre: centre, Deviations: make([]float64, len(centre)), Examples: a.mostTypical(members[k], k)}
		for column, value := range centre {
			if spread[column] > 1e-11*math.Abs(mean[column]) { // any less is rounding error
				d.Deviations[column] = (value - mean[column]) / spread[column]
			}
			if t, ok := a.trait(column, columns[column], d.Deviations[column], mean[column], members[k]); ok {
				traits[k] = append(traits[k], t)
			}
		}
		slices.SortStableFunc(traits[k], func(x, y trait) int { return cmp.Compare(y.strength, x.strength) })
		descriptions[k] = d
	}
	for k := range descriptions {
		count := usualTraits
		for ; count < mostTraits; count++ {
			alike := 0
			for other := range traits {
				if phrase(traits[other], count) == phrase(traits[k], count) {
					alike++
				}
			}
			if alike == 1 {
				break
			}
		}
		if descriptions[k].Text = phrase(traits[k], count); len(members[k]) == 0 {
			descriptions[k].Text = "no steps of its own"
		}
	}
	return descriptions
}

func (a *Analysis) meanAndSpread() (mean, spread []float64) {
	mean, spread = make([]float64, len(a.Attributes.Names)), make([]float64, len(a.Attributes.Names))
	// Welford's way is exact for a constant column.
	for i, row := range a.Attributes.Values {
		for column, value := range row {
			step := value - mean[column]
			mean[column] += step / float64(i+1)
			spread[column] += step * (value - mean[column])
		}
	}
	for column := range spread {
		spread[column] = math.Sqrt(spread[column] / float64(max(len(a.Events), 1)))
	}
	return mean, spread
}

// mostTypical returns the members with the greatest memberships, and among equal ones the nearest to the centre.
func (a *Analysis) mostTypical(members []int, k int) (best []int) {
	apart := func(row int) (sum float64) {
		for column, value := range a.Scaled[row] {
			d := value - a.Clusters.Centres[k][column]
			sum += d * d
		}
		return sum
	}
	compare := func(x, y int) int {
		if order := cmp.Compare(a.Clusters.Memberships[y][k], a.Clusters.Memberships[x][k]); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(apart(x), apart(y)), x-y)
	}
	for _, row := range members {
		at, _ := slices.BinarySearchFunc(best, row, compare)
		best = slices.Insert(best, at, row)
		best = best[:min(len(best), mostExamples)]
	}
	return best
}

// A trait is one way in which a cluster stands out.
type trait struct {
	words, topic string
	strength     float64
	adjective    bool
}

// trait reports false where the cluster does not stand out, or the attribute had no part in the clustering.
func (a *Analysis) trait(column int, attribute Attribute, deviation, mean float64, members []int) (trait, bool) {
	t := trait{attribute.high, attribute.topic, math.Abs(deviation) * attribute.telling, column == earliestColumn}
	if deviation < 0 {
		t.words = attribute.low
	}
	if t.words == "" || math.Abs(deviation) < leastDeviation {
		return t, false
	}
	agree := 0
	for _, row := range members {
		if (a.Attributes.Values[row][column]-mean)*deviation > 0 {
			agree++
		}
	}
	counted := slices.ContainsFunc(a.Scaled, func(row []float64) bool { return row[column] != a.Scaled[0][column] })
	return t, counted && float64(agree) >= leastAgreement*float64(len(members))
}

// phrase joins the strongest traits, one for each topic.
func phrase(traits []trait, most int) string {
	noun, topics := "steps", map[string]bool{}
	var clauses []string
	for _, t := range traits {
		if topics[t.topic] || len(topics) == most {
			continue
		}
		if topics[t.topic] = true; t.adjective {
			noun = t.words + " steps"
		} else {
			clauses = append(clauses, t.words)
		}
	}
	if len(topics) == 0 {
		return "steps that stand out in nothing"
	}
	// Places come first, and a relative clause last.
	order := func(clause string) int {
		first, _, _ := strings.Cut(clause, " ")
		return slices.Index([]string{"in", "far", "close", "with", "where", "from", "that"}, first)
	}
	slices.SortStableFunc(clauses, func(x, y string) int { return order(x) - order(y) })
	for i, clause := range clauses {
		switch {
		case i > 0 && (order(clause) == order(clauses[i-1]) || order(clauses[i-1]) >= order("where")):
			noun += " and"
		case i > 0 && !strings.HasPrefix(clause, "that "):
			noun += ","
		}
		noun += " " + clause
	}
	return noun
}

// ExampleNames lists a cluster's most typical events, as in “Pay” and “Sign in”.
func (a *Analysis) ExampleNames(d ClusterDescription) string {
	var names []string
	for _, row := range d.Examples {
		if name := a.quoted(row); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return words.And(names)
}

// quoted returns an event's name on one line.
func (a *Analysis) quoted(row int) string {
	return "“" + strings.Join(strings.Fields(cmp.Or(a.Events[row].Name, a.Events[row].ID)), " ") + "”"
}

// Belonging says in a sentence how an event is shared among the clusters, which are numbered from 1.
func (a *Analysis) Belonging(row int, clusters []ClusterDescription) string {
	name, k := a.quoted(row), a.Clusters.Cluster[row]
	share := func(k int) string {
		return fmt.Sprintf("%.0f%% to cluster %d (%s)", 100*a.Clusters.Memberships[row][k], k+1, clusters[k].Text)
	}
	if other, between := a.Clusters.Between(row); between {
		return fmt.Sprintf("%s sits between two clusters: it belongs %s and %s.", name, share(k), share(other))
	}
	return fmt.Sprintf("%s belongs %s.", name, share(k))
}
