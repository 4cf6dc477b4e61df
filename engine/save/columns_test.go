package save

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/codec/codectest"
	"github.com/colonnade-engine/colonnade/storage"
)

// drawArchive returns an encoded state with a few components, of types that no app could register.
func drawArchive(t *rapid.T) ([]byte, error) {
	const entities = 3
	a := archive.Archive{TickRate: rapid.IntRange(1, archive.MaxTickRate).Draw(t, "tick rate")}
	for i := range entities {
		a.Entities = append(a.Entities, storage.Numbered(int64(1+i)))
	}
	e := codec.NewEncoder(codec.NewNames(nil))
	awkward := rapid.SampledFrom([]string{"a.Stats", "b.STATS", "sqlite_x", "colonnade_slots", "json_each", "a.SQLite", "b.SQLite"})
	for _, name := range rapid.SliceOfNDistinct(rapid.OneOf(awkward, rapid.StringN(1, 4, -1)), 1, 3, rapid.ID).Draw(t, "names") {
		values := reflect.MakeSlice(reflect.SliceOf(codectest.DrawType(t, 3)), entities, entities)
		for i := range entities {
			codectest.Fill(t, values.Index(i))
		}
		var c archive.Component
		var err error
		c.Name = name
		c.Entities = a.Entities
		if c.Type, c.Data, err = e.Encode(values); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		a.Components = append(a.Components, c)
	}
	var err error
	if a.Schema, a.Objects, err = e.Finish(); err != nil {
		return nil, err
	}
	return a.Marshal()
}

// The slots are from different versions of a game, and share their tables.
func TestTablesGiveBackAnyValuesOfAnyTypes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inMemory := &sqliteStore{image: []byte{}}
		err := inMemory.write(func(db *database) error {
			db.size = archive.MaxBytes
			slots := map[string][]byte{}
			for _, slot := range []string{"a", "b", "a"} {
				data, err := drawArchive(t)
				if err != nil {
					return err
				}
				if err := db.store(Slot{Name: slot, Saved: time.Unix(0, 0)}, data); err != nil {
					return err
				}
				slots[slot] = data
			}
			for slot, want := range slots {
				if err := db.holds(slot, want); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

func (db *database) holds(slot string, want []byte) error {
	slots, err := db.slots("")
	if err != nil {
		return err
	}
	info, err := findSlot(slots, slot)
	if err != nil {
		return err
	}
	saved, err := fetch(db, db.size, info)
	if err != nil {
		return err
	}
	got, err := saved.Marshal()
	if err == nil && !bytes.Equal(got, want) {
		return fmt.Errorf("the slot %q holds %x, want %x", slot, got, want)
	}
	return err
}
