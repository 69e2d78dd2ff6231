package editor

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/app/document"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/parts"
)

// addAttributes adds a field for each of the tester's attributes in the project, so that a name is typed only once.
func (in *inspector) addAttributes(f *forms.Form) {
	for _, name := range document.AttributeNames(in.s.Project()) {
		f.Field(forms.Spec{Label: "Attribute: " + parts.Shorten(name, 30), Advice: "none",
			Get: func() string {
				if value, given := in.event().Attributes[name]; given {
					return strconv.FormatFloat(value, 'g', -1, 64)
				}
				return ""
			},
			Parse: func(text string) (edit.Edit, error) {
				value, given, err := number(text)
				return in.setAttribute(name, value, given), err
			}})
	}
	f.Actions(parts.Action{Label: "Add an attribute…", Do: in.askAttribute})
}

func (in *inspector) setAttribute(name string, value float64, given bool) edit.Edit {
	return in.setEvent(func(e *esg.Event) {
		values := map[string]float64{}
		maps.Copy(values, e.Attributes)
		if values[name] = value; !given {
			delete(values, name)
		}
		if e.Attributes = values; len(values) == 0 {
			e.Attributes = nil
		}
	})
}

func (in *inspector) askAttribute() {
	parts.Prompt(in.window(), "Add an attribute", "A number that any event can have and that counts in clustering, such as its risk. This event starts with 1.",
		"risk", "Add", func(name string) error {
			if name = parts.OneLine(name); name == "" || slices.Contains(document.AttributeNames(in.s.Project()), name) {
				return errors.New("Give it a name that no other attribute has.")
			}
			_, err := in.s.Type("", in.setAttribute(name, 1, true))
			return err
		})
}

// number reads a value with a decimal point or comma. An empty text gives none.
func number(text string) (value float64, given bool, err error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, false, nil
	}
	value, err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false, errors.New("That is not a number.")
	}
	return value, true, nil
}
