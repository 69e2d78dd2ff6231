package geom

import (
	"iter"
	"math"
)

// An Index finds rectangles by place. The zero value is empty.
//
// It is a stack of grids, each four times as coarse as the last. A rectangle is filed once, by its top left corner,
// in the finest grid whose cells are as large as it is, so adding takes constant time however long an edge is.
type Index struct {
	rects []Rect
	next  []int32 // the rectangle filed before it in the same cell, plus one
	grids []grid
}

// few is the number of rectangles up to which looking at each is quicker than filing them.
const few = 48

type grid struct {
	side    float64
	last    map[uint64]int32 // the rectangle filed last in a cell, plus one
	members []int32
}

func (g *grid) cell(p Point) (x, y int) {
	return int(math.Floor(p.X / g.side)), int(math.Floor(p.Y / g.side))
}

func cellKey(x, y int) uint64 { return uint64(uint32(x))<<32 | uint64(uint32(y)) }

// Add files r, which must be finite. Rectangles are numbered from 0 as they are added.
func (ix *Index) Add(r Rect) {
	if ix.rects = append(ix.rects, r); len(ix.rects) > few {
		for len(ix.next) < len(ix.rects) {
			ix.file(int32(len(ix.next)))
		}
	}
}

func (ix *Index) file(number int32) {
	r := ix.rects[number]
	size, level := r.Size(), 0
	for side := 256.0; ; side, level = side*4, level+1 {
		if level == len(ix.grids) {
			ix.grids = append(ix.grids, grid{side: side, last: map[uint64]int32{}})
		}
		if !(max(size.X, size.Y) > side) {
			break
		}
	}
	g := &ix.grids[level]
	key := cellKey(g.cell(r.Min))
	ix.next = append(ix.next, g.last[key])
	g.last[key], g.members = number+1, append(g.members, number)
}

// Rect returns the rectangle of that number.
func (ix *Index) Rect(number int) Rect { return ix.rects[number] }

// Within yields the numbers of the rectangles that overlap r, in an order that depends only on what was added.
func (ix *Index) Within(r Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := len(ix.next); i < len(ix.rects); i++ {
			if ix.rects[i].Overlaps(r) && !yield(i) {
				return
			}
		}
		for level := range ix.grids {
			if !ix.search(&ix.grids[level], r, yield) {
				return
			}
		}
	}
}

func (ix *Index) search(g *grid, r Rect, yield func(int) bool) bool {
	x0, y0 := g.cell(r.Min.Sub(Point{g.side, g.side}))
	x1, y1 := g.cell(r.Max)
	if 4*float64(x1-x0+1)*float64(y1-y0+1) > float64(len(g.members)) {
		for _, i := range g.members {
			if ix.rects[i].Overlaps(r) && !yield(int(i)) {
				return false
			}
		}
		return true
	}
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			for i := g.last[cellKey(x, y)]; i > 0; i = ix.next[i-1] {
				if ix.rects[i-1].Overlaps(r) && !yield(int(i-1)) {
					return false
				}
			}
		}
	}
	return true
}

// Free reports whether no rectangle overlaps r.
func (ix *Index) Free(r Rect) bool {
	for range ix.Within(r) {
		return false
	}
	return true
}

// FreeNear returns the shortest shift, in whole steps and at most rings of them each way, that makes r free.
func (ix *Index) FreeNear(r Rect, step Point, rings int) (shift Point, ok bool) {
	for ring := 0; ring <= rings && !ok; ring++ {
		for y := ring; y >= -ring; y-- {
			stride := 1
			if y != ring && y != -ring {
				stride = 2 * ring
			}
			for x := ring; x >= -ring; x -= stride {
				by := Point{float64(x) * step.X, float64(y) * step.Y}
				if (!ok || by.Len() < shift.Len()) && ix.Free(r.Add(by)) {
					shift, ok = by, true
				}
			}
		}
	}
	return shift, ok
}
