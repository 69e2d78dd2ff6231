//go:build linux

package ui_test

import (
	"testing"

	"eventour/app"
	"eventour/app/project"
)

func TestJobOfEditingAnAPI(t *testing.T) {
	inBothThemes(t, func(j job) {
		p, err := app.OpenExample("orders")
		if err == nil {
			err = project.Save(j.File("orders.eventour.json"), p)
		}
		if err != nil {
			j.t.Fatal(err)
		}
		j.open("orders.eventour.json")
		j.Key("ctrl+2")
		j.WaitFor("Pay <order ")

		j.Key("ctrl+1")
		j.Click("all(stock, # >= 0)")
		j.Key("ctrl+a")
		j.Type("all(stock, # > 0)")
		j.WaitFor("does not hold after")
		j.picture("invariant")

		j.command("inputs")
		j.Click("pay")
		j.WaitFor("Pay {order} with {card}")
	})
}
