package document

import (
	"cmp"

	"eventour/app/store"
)

// Store returns what is kept for the document under root. Saving it to another file gives it another store.
func (d *Document) Store(root string) store.Store {
	return store.Of(root, cmp.Or(d.Source(), d.Title()))
}
