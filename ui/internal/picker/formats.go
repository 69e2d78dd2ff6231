package picker

import "eventour/app/format"

// Each returns a kind for each format, in their order.
func Each(formats format.List) []Kind {
	kinds := make([]Kind, len(formats))
	for i, f := range formats {
		kinds[i] = Kind{Label: f.Label, Extensions: f.Extensions}
	}
	return kinds
}

// Any returns one kind for all the formats that have any of the uses.
func Any(label string, uses format.Use) Kind {
	return Kind{Label: label, Extensions: format.That(uses).Extensions()}
}
