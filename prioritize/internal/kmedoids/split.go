package kmedoids

import (
	"cmp"
	"context"
	"slices"
)

// A group has at least groupPoints points and groupMedoids medoids, unless it is the only one.
const groupPoints, groupMedoids = 300, 30

// split cuts the points into groups of equal size, and finds an equal share of the k medoids in each. It halves them
// by whether they are nearer to one or the other of two points that lie far apart.
func (f *finder) split(ctx context.Context, points []int, k, groups int) error {
	if groups == 1 {
		return f.group(ctx, points, k)
	}
	toOne, toOther := make([]float32, len(points)), make([]float32, len(points))
	f.distance(ctx, points[0], points, toOther)
	f.distance(ctx, points[slices.Index(toOther, slices.Max(toOther))], points, toOne)
	f.distance(ctx, points[slices.Index(toOne, slices.Max(toOne))], points, toOther)
	if err := ctx.Err(); err != nil {
		return err
	}
	type leaning struct {
		point int
		by    float32
	}
	line := make([]leaning, len(points))
	for i, point := range points {
		line[i] = leaning{point, toOne[i] - toOther[i]}
	}
	slices.SortStableFunc(line, func(a, b leaning) int { return cmp.Compare(a.by, b.by) })
	for i, l := range line {
		points[i] = l.point
	}
	half := groups / 2
	near, far := points[:len(points)*half/groups], points[len(points)*half/groups:]
	for _, part := range [][]int{near, far} {
		f.random.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
	}
	if err := f.split(ctx, near, k*half/groups, half); err != nil {
		return err
	}
	return f.split(ctx, far, k-k*half/groups, groups-half)
}
