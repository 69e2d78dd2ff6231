package cli

import (
	"errors"
	"fmt"

	"eventour/app"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/reimport"
)

// fromDrawing returns the project as the newer version of its drawing changes it, and saves that unless u only checks.
// The tests are kept first where they are not yet, since only then do they keep their ids.
func (u updateCommand) fromDrawing(c *call, in input, past app.Past) (_ input, _ app.Past, changed bool, err error) {
	if in.imported {
		return in, past, false, fmt.Errorf("%s is no project, so --from has nothing to update; make one with: eventour convert %[1]s NAME%s", in.path, project.Extension)
	}
	newer, err := c.readModel(u.From)
	if err != nil {
		return in, past, false, err
	}
	updated, changes, err := reimport.Update(in.project, newer.project)
	if err != nil {
		return in, past, false, fmt.Errorf("%s: %w", u.From, err)
	}
	for _, change := range changes {
		c.say("%s", change)
	}
	c.say("%s makes %s to %s.", u.From, words.Count(len(changes), "change"), in.path)
	if !u.Check {
		if past, err = keepFirst(c, in, past); err == nil {
			err = project.Save(in.path, updated)
		}
	}
	in.project = updated
	return in, past, len(changes) > 0, err
}

// keepFirst keeps the suite of each model that has none yet, and has no errors.
func keepFirst(c *call, in input, past app.Past) (app.Past, error) {
	for _, name := range catalog.Names(in.project) {
		base, err := past.Suites.Of(in.project, name)
		if err == nil && base == nil {
			var kept app.Past
			if kept, _, err = (updateCommand{}).update(c, in, past, name); err == nil {
				past = kept
			}
		}
		if _, invalid := errors.AsType[*model.InvalidError](err); err != nil && !invalid {
			return past, err
		}
	}
	return past, nil
}
