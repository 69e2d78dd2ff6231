package output

import (
	"eventour/app"
	"eventour/app/chart"
)

// Scatter is the map of the clustered events. Its axes are named after standard attributes, since the charts' font may lack
// the letters of the tester's own.
func Scatter(a *app.Analysis) (chart.Scattered, error) {
	scattered, err := chart.Scatter(a.Scaled, a.Clusters)
	if err != nil {
		return scattered, err
	}
	var names []string
	for _, attribute := range app.StandardAttributes() {
		names = append(names, "“"+attribute.Name+"”")
	}
	return scattered.NameAxes(a.Attributes.Values, names), nil
}
