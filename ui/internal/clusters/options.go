package clusters

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/option"
	"eventour/app/project"
	"eventour/prioritize/cluster"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/options"
	"eventour/ui/internal/parts"
)

var (
	methodOption    = option.Named(option.ClusterBy, "by")
	fuzzinessOption = option.Named(option.Clustering, "fuzziness")
	scaleOption     = option.Named(option.Clustering, "scale")
)

// namesMethod reports whether an order is named after a way to cluster, which it then decides.
func namesMethod(order string) bool {
	return slices.ContainsFunc(methodOption.Choices, func(m option.Choice) bool { return m.Value == order })
}

func (t *tab) buildOptions() fyne.CanvasObject {
	t.method = options.For(t.s, methodOption)
	t.number = options.NewSelect(t.s, func(o *project.Options, number string) { o.Cluster.Clusters, _ = strconv.Atoi(number) })
	t.fuzziness = options.For(t.s, fuzzinessOption)
	t.scale = options.For(t.s, scaleOption)
	t.weights = widget.NewButton("", t.showWeights)
	return container.NewHBox(t.method, t.number, t.fuzziness, t.scale, t.weights)
}

func (t *tab) fillOptions() {
	const offered = 12
	o := t.s.Options()
	if t.method.Fill(methodOption.Choices, o.Cluster.By); namesMethod(o.Rank.By) {
		t.method.Fill(methodOption.Choices, o.Rank.By)
	}
	numbers := []option.Choice{{Value: "0", Label: "Automatic"}}
	if t.a != nil && t.a.Options.Cluster.Clusters == 0 {
		numbers[0].Label = fmt.Sprintf("Automatic: %d", len(t.a.Clusters.Centres))
	}
	for c := 1; c <= cluster.MaxClusters; c++ {
		if c > 1 && c <= offered || c == o.Cluster.Clusters {
			numbers = append(numbers, option.Choice{Value: strconv.Itoa(c), Label: grid.Count(c, "cluster")})
		}
	}
	t.number.Fill(numbers, strconv.Itoa(o.Cluster.Clusters))
	t.fillFuzziness(o)
	t.scale.Fill(scaleOption.Choices, o.Cluster.Scale)
	if len(o.Cluster.Weights) == 0 {
		t.weights.SetText("Weights…")
	} else {
		t.weights.SetText(fmt.Sprintf("Weights (%d set)…", len(o.Cluster.Weights)))
	}
}

// fillFuzziness offers the usual values, and any other that the project holds.
func (t *tab) fillFuzziness(o project.Options) {
	choices := []option.Choice{{Label: "Fuzziness: auto"}}
	if t.a != nil && t.a.Options.Cluster.Fuzziness == 0 {
		choices[0].Label = fmt.Sprintf("Fuzziness: %g, auto", t.a.Clusters.Fuzziness)
	}
	values := []float64{1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.5, 3}
	if at, found := slices.BinarySearch(values, o.Cluster.Fuzziness); !found && o.Cluster.Fuzziness != 0 {
		values = slices.Insert(values, at, o.Cluster.Fuzziness)
	}
	for _, m := range values {
		choices = append(choices, option.Choice{Value: fmt.Sprint(m), Label: fmt.Sprint("Fuzziness: ", m)})
	}
	t.fuzziness.Fill(choices, fuzzinessOption.Text(o))
	parts.SetVisible(t.fuzziness, t.a == nil || t.a.Clusters.Fuzziness > 0)
}

// weighable lists the attributes, and then whatever else has a weight, so that one left over can be cleared.
func (t *tab) weighable() []app.Attribute {
	attributes := app.StandardAttributes()
	if a := t.s.Analysis(); a != nil && a.Attributes != nil {
		attributes = a.Columns()
	}
	for _, key := range slices.Sorted(maps.Keys(t.s.Options().Cluster.Weights)) {
		if !slices.ContainsFunc(attributes, func(a app.Attribute) bool { return a.Key == key }) {
			attributes = append(attributes, app.OwnAttribute(key))
		}
	}
	return attributes
}

func (t *tab) showWeights() {
	t.form = options.NewForm(t.s)
	for _, attribute := range t.weighable() {
		name := attribute.Key
		t.form.Amount(options.Field{Name: attribute.Name, Blank: "1", Hint: attribute.Meaning}, func(o project.Options) *float64 {
			if weight, ok := o.Cluster.Weights[name]; ok {
				return &weight
			}
			return nil
		}, func(o *project.Options, weight *float64) {
			weights := map[string]float64{}
			maps.Copy(weights, o.Cluster.Weights)
			if delete(weights, name); weight != nil {
				weights[name] = *weight
			}
			if o.Cluster.Weights = weights; len(weights) == 0 {
				o.Cluster.Weights = nil
			}
		})
	}
	t.form.Show("Weights: 2 makes an attribute count double, and 0 leaves it out", func(o *project.Options) { o.Cluster.Weights = nil })
}
