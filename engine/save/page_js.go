package save

import (
	"maps"
	"path/filepath"
	"slices"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/save/internal/indexeddb"
)

// openStore returns the store of that name in a web page's storage. Under Node, it returns that of a file.
func openStore(path, game string) (store, error) {
	if js.Global().Get("document").IsUndefined() {
		return openFile(path, game)
	}
	return pageStore{indexeddb.File{Game: game, Name: filepath.Clean(path)}}, indexeddb.Connect()
}

// pageStore is a [store] in a browser's IndexedDB.
type pageStore struct{ file indexeddb.File }

// read returns the slots, the latest first, and the record of the named one, if there is one.
func (p pageStore) read(name string) (slots []Slot, named record, err error) {
	heads, state, err := p.file.Read(name)
	if err != nil {
		return nil, record{}, err
	}
	for _, key := range slices.Sorted(maps.Keys(heads)) {
		slot, err := decodeHead(heads[key])
		if err != nil { // loading the slot reports this; a player has no other way to delete it, or to reach the rest
			slot = Slot{Name: key}
		}
		slots = append(slots, slot)
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return b.Saved.Compare(a.Saved) })
	return slots, record{head: heads[name], state: state}, nil
}

func (p pageStore) slots() ([]Slot, error) {
	slots, _, err := p.read("")
	return slots, err
}

func (p pageStore) fetch(name string) (*archive.Archive, error) {
	slots, named, err := p.read(name)
	if err != nil {
		return nil, err
	}
	if _, err := findSlot(slots, name); err != nil {
		return nil, err
	}
	return named.archive()
}

func (p pageStore) put(info Slot, data []byte) error {
	r, err := newRecord(info, data)
	if err != nil {
		return err
	}
	return p.file.Put(info.Name, r.head, r.state)
}

func (p pageStore) remove(name string) error { return p.file.Delete(name) }
