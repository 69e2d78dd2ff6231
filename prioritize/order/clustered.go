package order

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/kmedoids"
	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

// MaxClusters is the most test clusters that can be asked for.
const MaxClusters = 2000

// spreadClusters is how many of the first clusters the later ones are kept far from. It keeps the time linear.
const spreadClusters = 128

// A Cluster is a group of like tests, as indexes into the suite's tests.
type Cluster struct {
	// Medoid is the member that stands for the others. For k-means it is the one nearest to the mean.
	Medoid int
	// Members are in running order.
	Members []int
}

// MOMeans clusters the tests by k-means on their numbers of objects and methods, and takes a test from each cluster
// in turn. It, [MOMedoids] and [DM] follow Chen, Zhu, Chen, Towey, Kuo, Huang and Guo, "Test Case Prioritization for
// Object-Oriented Software: An Adaptive Random Sequence Approach Based on Clustering". They use the options Seed,
// Clusters and Progress, and give clusters but no scores.
func MOMeans(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
	return clustered(ctx, s, o, func(c *catalogue, k int, random *rand.Rand) (partition, error) {
		points, of := c.sizes()
		centres := points.Start(ctx, min(k, len(points.Rows)), random)
		cluster, err := points.Lloyd(ctx, centres)
		if err != nil {
			return partition{}, err
		}
		p := partition{cluster: make([]int, len(of)), medoids: make([]int, len(centres)), centres: upTo(len(centres)), distance: euclidean(centres)}
		least := slices.Repeat([]float64{math.Inf(1)}, len(centres))
		for test, point := range of {
			k := cluster[point]
			p.cluster[test] = k
			if d := kmeans.Squared(points.Rows[point], centres[k]); d < least[k] {
				least[k], p.medoids[k] = d, test
			}
		}
		return p, nil
	})
}

// MOMedoids is [MOMeans] with k-medoids, which a few very long tests disturb less.
func MOMedoids(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
	return clustered(ctx, s, o, func(c *catalogue, k int, random *rand.Rand) (partition, error) {
		points, of := c.sizes()
		return findMedoids(ctx, points.Counts, of, euclidean(points.Rows), k, random, o.Progress)
	})
}

// DM clusters the tests by k-medoids on the OMISS distance of their objects and method sequences. The time is nearly
// linear: 1,000 or more different tests are first split into groups of near ones, which are clustered one by one.
func DM(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
	return clustered(ctx, s, o, func(c *catalogue, k int, random *rand.Rand) (partition, error) {
		distinct, counts, of := c.distinctTests()
		return findMedoids(ctx, counts, of, distinct.omiss(), k, random, o.Progress)
	})
}

// findMedoids clusters distinct points. Point i stands for counts[i] tests, and of has each test's point.
func findMedoids(ctx context.Context, counts []float64, of []int, distance kmedoids.Distance, k int, random *rand.Rand, progress func(done, total int)) (partition, error) {
	centres, cluster, err := kmedoids.Find(ctx, counts, distance, k, random, progress)
	if err != nil {
		return partition{}, err
	}
	p := partition{cluster: make([]int, len(of)), medoids: make([]int, len(centres)), centres: centres, distance: distance}
	for test, point := range slices.Backward(of) {
		if p.cluster[test] = cluster[point]; centres[cluster[point]] == point {
			p.medoids[cluster[point]] = test
		}
	}
	return p, nil
}

// A partition has each test's cluster, and for each cluster its medoid and its centre among the points of distance.
type partition struct {
	cluster, medoids, centres []int
	distance                  kmedoids.Distance
}

func clustered(ctx context.Context, s *suite.Suite, o Options, split func(c *catalogue, k int, random *rand.Rand) (partition, error)) (Ranking, error) {
	k := o.Clusters
	if k < 0 || k > MaxClusters {
		return Ranking{}, fmt.Errorf("%d test clusters were asked for; give 1 to %d, or leave the number to be chosen", k, MaxClusters)
	}
	if k == 0 {
		k = min((len(s.Tests)+9)/10, MaxClusters)
	}
	c, err := newCatalogue(ctx, s)
	if err != nil || len(s.Tests) == 0 {
		return Ranking{}, err
	}
	random := seeded.New(o.Seed, "test clusters")
	p, err := split(c, k, random)
	if err != nil {
		return Ranking{}, err
	}
	r := p.sample(ctx, random)
	if err := ctx.Err(); err != nil {
		return Ranking{}, err
	}
	return r.because(newClusterReason(r)), nil
}

// sample is MSampling: it orders the clusters farthest-first from a random one, and then takes a random test from
// each in turn.
func (p partition) sample(ctx context.Context, random *rand.Rand) (r Ranking) {
	members := make([][]int, len(p.centres))
	for _, test := range random.Perm(len(p.cluster)) {
		members[p.cluster[test]] = append(members[p.cluster[test]], test)
	}
	left := slices.DeleteFunc(random.Perm(len(members)), func(k int) bool { return len(members[k]) == 0 })
	nearest, out := slices.Repeat([]float32{math.MaxFloat32}, len(left)), make([]float32, len(left))
	var queues [][]int
	var centres []int
	for len(left) > 0 && ctx.Err() == nil {
		i := slices.Index(nearest, slices.Max(nearest))
		k := left[i]
		r.Clusters, queues = append(r.Clusters, Cluster{p.medoids[k], members[k]}), append(queues, members[k])
		left, nearest, centres = slices.Delete(left, i, i+1), slices.Delete(nearest, i, i+1), centres[:0]
		if len(queues) > spreadClusters {
			continue
		}
		for _, other := range left {
			centres = append(centres, p.centres[other])
		}
		p.distance(ctx, p.centres[k], centres, out)
		for j := range nearest {
			nearest[j] = min(nearest[j], out[j])
		}
	}
	for turn := 1; len(queues) > 0; turn++ {
		for _, queue := range queues {
			r.Positions = append(r.Positions, queue[turn-1])
		}
		queues = slices.DeleteFunc(queues, func(queue []int) bool { return len(queue) == turn })
	}
	return r
}

// sizes returns the distinct pairs of a number of objects and a number of methods, and which one each test has.
func (c *catalogue) sizes() (kmeans.Points, []int) {
	rows := kmeans.Table(len(c.tests), 2)
	for i, p := range c.tests {
		rows[i][0], rows[i][1] = float64(len(p.objects)), float64(len(p.sequence))
	}
	return kmeans.Distinct(rows)
}

func euclidean(rows [][]float64) kmedoids.Distance {
	return func(_ context.Context, from int, to []int, out []float32) {
		for i, other := range to {
			out[i] = float32(math.Sqrt(kmeans.Squared(rows[from], rows[other])))
		}
	}
}
