package cli

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestHotelsCentresStayApartWhateverTheSeed(t *testing.T) {
	found := asJSON[clusterResult](t, "cluster", "example:hotel")
	for i, a := range found.Clusters {
		for _, b := range found.Clusters[:i] {
			if d := floats.Distance(a.Centre, b.Centre, 2); d < 0.1 {
				t.Errorf("centres %d and %d are %g apart", a.Number, b.Number, d)
			}
		}
	}
	for _, seed := range []string{"2", "3", "4"} {
		if other := asJSON[clusterResult](t, "cluster", "example:hotel", "--seed", seed); len(other.Clusters) != len(found.Clusters) {
			t.Errorf("seed %s gives %d clusters, not %d", seed, len(other.Clusters), len(found.Clusters))
		}
	}
	crisp := asJSON[clusterResult](t, "cluster", "example:hotel", "--fuzziness", "1,05")
	if crisp.Fuzziness != 1.05 || floats.Max(crisp.Events[0].Memberships) <= floats.Max(found.Events[0].Memberships) {
		t.Errorf("m = %g gives %v, and the default %v", crisp.Fuzziness, crisp.Events[0].Memberships, found.Events[0].Memberships)
	}
}
