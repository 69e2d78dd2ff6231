//go:build linux

package ui_test

import (
	"encoding/json"
	"slices"
	"testing"
)

// This is docs/tutorial.md, without the mouse.
func TestJobFromBlankToASuiteWithRulesAndData(t *testing.T) {
	inBothThemes(t, func(j job) {
		j.Key("ctrl+n")
		j.WaitForTitle("Untitled - Eventour")
		j.Key("n")
		j.Enter("Fill the cart")
		for _, name := range []string{"Pay", "See the receipt"} {
			j.Key("ctrl+Right")
			j.Enter(name)
		}
		j.Key("Left", "ctrl+Down")
		j.Enter("Confirm with the bank")
		j.Key("c", "Right", "Return", "ctrl+shift+c", "ctrl+l")
		j.WaitFor("2 tests, 7 steps")

		j.command("Fill the cart")
		j.Key("ctrl+shift+d")
		j.cells("amount", "1 to 500", "!0")
		j.Key("ctrl+shift+u")
		j.WaitFor("New variable")
		j.Enter("total")
		j.WaitFor("After this step, total is")

		j.command("Pay")
		j.Key("ctrl+shift+d")
		j.WaitFor("Add a parameter")
		j.Paste("card\tcountry\r\nVisa\tGermany\r\nMastercard\tFrance\r\nAmex\tNorway\r\n")
		j.WaitFor("Mastercard")
		j.Press("Rule out a combination…")
		j.WaitFor("No test will have these values together")
		j.Key("Left", "Tab", "Left", "Return", "ctrl+i", "Tab")
		j.Type("Pay with {card} from {country}")
		j.WaitFor("every allowed pair")
		j.picture("values")

		j.Key("Escape", "a", "ctrl+u")
		j.WaitFor(`From "Pay" to "See the receipt"`)
		j.Type("to\t < 100")
		j.Key("Return", "a", "ctrl+u")
		j.WaitFor(`From "Pay" to "Confirm with the bank"`)
		j.Enter("total >= 100")

		j.command("Confirm with the bank")
		j.Key("ctrl+shift+t")
		j.cells("The code is right", "The card is covered")
		j.Key("Down", "Down")
		j.cells("See the payment refused")
		j.command("Add the missing rules")
		j.Key("Up", "Up", "Right", "space", "Down", "Right", "space", "Right", "space", "Right", "space", "ctrl+shift+c", "ctrl+l")
		j.WaitFor("4 rules of")
		j.picture("table")

		j.Key("ctrl+s")
		j.Enter("checkout")
		j.WaitForTitle("checkout.eventour.json - Eventour")
		j.Key("ctrl+2", "Right", "Right")
		j.WaitFor("After step 2: total =")
		j.picture("tests")
		j.Key("ctrl+e")
		j.Enter("tests.json")
		checkCheckout(j.t, j.WaitForFile(j.File("tests.json")))
	})
}

// checkCheckout holds an exported suite to the rules that were drawn.
func checkCheckout(t *testing.T, exported []byte) {
	var file struct {
		Tests []struct {
			Steps []struct {
				ID, Action string
				Refused    bool
				Args       struct {
					Amount        int
					Card, Country string
				}
			}
		}
	}
	if err := json.Unmarshal(exported, &file); err != nil {
		t.Fatal(err)
	}
	var amounts []int
	pairs, ends := map[string]bool{}, map[string]bool{}
	for _, test := range file.Tests {
		amount := test.Steps[0].Args.Amount
		if amounts = append(amounts, amount); amount == 0 {
			if len(test.Steps) > 1 || !test.Steps[0].Refused {
				t.Errorf("an empty cart is accepted: %+v", test.Steps)
			}
			continue
		}
		if (test.Steps[2].ID == "confirm-with-the-bank") != (amount >= 100) {
			t.Errorf("a test breaks a guard: %+v", test.Steps)
		}
		pairs[test.Steps[1].Action], ends[test.Steps[len(test.Steps)-1].ID] = true, true
	}
	if len(pairs) != 8 || pairs["Pay with Amex from Norway"] || !pairs["Pay with Visa from Norway"] || len(ends) != 2 {
		t.Errorf("the tests pay as in %v, and end in %v", pairs, ends)
	}
	for _, amount := range []int{0, 1, 99, 100, 500} {
		if !slices.Contains(amounts, amount) {
			t.Errorf("no test has the amount %d, only %v", amount, amounts)
		}
	}
}
