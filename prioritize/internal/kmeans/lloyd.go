package kmeans

import (
	"context"
	"slices"

	"eventour/prioritize/internal/parallel"
)

const (
	maxIterations = 100
	// blockRows is the size of a piece of parallel work.
	blockRows = 4096
)

// Lloyd moves the centres to the means of their points until no point changes cluster, and returns each point's
// cluster. A centre without points stays where it is.
func (p Points) Lloyd(ctx context.Context, centres [][]float64) ([]int, error) {
	cluster, previous := make([]int, len(p.Rows)), make([]int, len(p.Rows))
	for iteration := range maxIterations {
		err := parallel.For(ctx, (len(p.Rows)+blockRows-1)/blockRows, func(block int) {
			for i := block * blockRows; i < min((block+1)*blockRows, len(p.Rows)); i++ {
				cluster[i], _ = Nearest(p.Rows[i], centres)
			}
		})
		if err != nil {
			return nil, err
		}
		if iteration > 0 && slices.Equal(cluster, previous) {
			break
		}
		copy(previous, cluster)
		means, sizes := p.Means(cluster, len(centres))
		for c, size := range sizes {
			if size > 0 {
				centres[c] = means[c]
			}
		}
	}
	return cluster, nil
}
