package cli

import (
	"fmt"

	"eventour/app"
	"eventour/app/internal/words"
	"eventour/app/output"
)

type clusterCommand struct {
	File string `arg:"" help:"A model or a suite."`
}

func (clusterCommand) Help() string {
	return `Describes each cluster in words, and shows each event's memberships, the clusters' centres and importance, and the validity index of each number of clusters tried. CSV holds the memberships alone.

Examples:

  eventour cluster example:hotel
  eventour cluster example:hotel --by acl --clusters 4
  eventour cluster example:hotel --fuzziness 1.3
  eventour cluster example:hotel --weights visits=2,x11=0 -o clusters.xlsx`
}

type clusterResult struct {
	Model string `json:"model"`
	Seed  uint64 `json:"seed"`
	// Fuzziness is the m of fuzzy c-means, and is left out for competitive learning.
	Fuzziness float64 `json:"fuzziness,omitempty"`
	// Attributes names the coordinates of the centres.
	Attributes []string           `json:"attributes"`
	Clusters   []oneCluster       `json:"clusters"`
	Events     []eventMemberships `json:"events"`
	Validity   []validity         `json:"validity,omitempty"`
}

type oneCluster struct {
	Number      int       `json:"number"`
	Importance  int       `json:"importance"`
	Size        int       `json:"size"`
	Centre      []float64 `json:"centre"`
	Description string    `json:"description"`
}

type eventMemberships struct {
	eventName
	Cluster     int       `json:"cluster"`
	Memberships []float64 `json:"memberships"`
	// Between is the second cluster of an event that sits between two.
	Between int `json:"between,omitempty"`
}

type validity struct {
	Clusters int     `json:"clusters"`
	Under    float64 `json:"underPartition"`
	Over     float64 `json:"overPartition"`
	Index    float64 `json:"index"`
}

func (k clusterCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	a, err := c.readSuite(k.File)
	if err != nil {
		return err
	}
	if a, err = a.Cluster(c.ctx, c.bar.progress); err != nil {
		return err
	}
	c.warnOfClusters(a)
	summary := fmt.Sprintf("%s in %s.", words.Count(len(a.Events), "event"), words.Count(len(a.Clusters.Centres), "cluster"))
	if m := a.Clusters.Fuzziness; m > 0 {
		summary += fmt.Sprintf(" The fuzziness is %g.", m)
	}
	described := a.DescribeClusters()
	for k, d := range described {
		if summary += fmt.Sprintf("\nCluster %d holds %s", k+1, d.Text); len(d.Examples) > 0 {
			summary += ", such as " + a.ExampleNames(d)
		}
		summary += "."
	}
	return writeResult(c, format, summary, newClusterResult(a, described), output.ClusterTables(a)...)
}

func (c *call) warnOfClusters(a *app.Analysis) {
	if asked := a.Options.Cluster.Clusters; a.Clusters != nil && len(a.Clusters.Centres) < asked {
		c.warn(fmt.Sprintf("the events differ only enough for %s, not %d", words.Count(len(a.Clusters.Centres), "cluster"), asked))
	}
	if asked := a.Options.Cluster.Fuzziness; asked > 0 && a.Clusters != nil && a.Clusters.Merged {
		c.warn(fmt.Sprintf("at a fuzziness of %g some centres run together, so little decides between their clusters; lower it, or leave it to be chosen", asked))
	}
}

func newClusterResult(a *app.Analysis, described []app.ClusterDescription) clusterResult {
	found := a.Clusters
	result := clusterResult{Model: a.Model.Name(), Seed: a.Options.SeedOrDefault(), Fuzziness: found.Fuzziness, Attributes: a.Attributes.Names}
	for k, d := range described {
		result.Clusters = append(result.Clusters, oneCluster{k + 1, found.Importance[k], found.Sizes[k], found.Centres[k], d.Text})
	}
	for i, e := range a.Events {
		event := eventMemberships{eventName{e.Graph, e.ID, e.Name}, found.Cluster[i] + 1, found.Memberships[i], 0}
		if second, between := found.Between(i); between {
			event.Between = second + 1
		}
		result.Events = append(result.Events, event)
	}
	for _, v := range found.Validity {
		result.Validity = append(result.Validity, validity{v.Clusters, v.Under, v.Over, v.Index})
	}
	return result
}
