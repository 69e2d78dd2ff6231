package testbin

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// InParallel does count pieces of work, so many at a time, until one fails. report may be nil.
func InParallel(ctx context.Context, count, limit int, report func(done, total int), work func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	done := Counter(count, report)
	for i := range count {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer done()
			return work(ctx, i)
		})
	}
	return group.Wait()
}

// Counter returns a function that any goroutine may call to report one more piece of work as done. report may be nil.
func Counter(total int, report func(done, total int)) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; report != nil {
			report(done, total)
		}
	}
}
