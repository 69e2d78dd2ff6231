package await

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestResultIsTheWorksOwn(t *testing.T) {
	if n, err := Result(t.Context(), func() (int, error) { return 7, io.EOF }); n != 7 || !errors.Is(err, io.EOF) {
		t.Errorf("got %d, %v", n, err)
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	n, err := Result(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 7, nil
	})
	if n != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v", n, err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken") {
			t.Errorf("got %q", cause)
		}
	}()
	_, _ = Result(t.Context(), func() (int, error) { panic("broken") })
}
