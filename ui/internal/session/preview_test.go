package session_test

import (
	"testing"

	"eventour/app"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func TestTheQuickPartOfASuiteShowsFirstAndIsNeverHandedOut(t *testing.T) {
	h := sessiontest.New(t)
	var early, ready *app.Analysis
	h.On(session.Analysed, func() {
		if a := h.Analysis(); a != nil && h.Stale() && early == nil {
			early = a
			h.WhenReady(func(a *app.Analysis) { ready = a })
		}
	})
	h.OpenExample("bank")
	if early == nil || ready == nil || early.Ranked == nil || 2*early.Suite.Length() > ready.Suite.Length() || ready.Provisional {
		t.Fatalf("first %v, then %v", early, ready)
	}
}
