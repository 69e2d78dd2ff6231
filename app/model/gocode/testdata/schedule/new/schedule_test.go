package schedule

import (
	"slices"
	"testing"
)

func TestHigherPriorityFinishesFirst(t *testing.T) {
	got := Run([]Command{{Op: NewJob, Priority: 1}, {Op: NewJob, Priority: 3}, {Op: Finish}, {Op: Finish}})
	if !slices.Equal(got, []int{2, 1}) {
		t.Errorf("got %v", got)
	}
}
