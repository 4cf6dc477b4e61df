//go:build !js && !nosqlite

package save

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// A slot is one named save, and has a row in colonnade_slots. Its data is in tables that all slots share, with the
// slot's name in every row. colonnade_tables lists the component tables that each slot uses.

// allSlots lists every game's saves, the latest first.
func (db *database) allSlots() (slots []Slot, err error) {
	var s Slot
	var saved string
	into := []any{&s.Name, &s.game, &saved, &s.Ticks, &s.Seed, &s.TickRate, &s.Entities, &s.Settings, &s.checksum}
	const query = "SELECT slot, game, saved, ticks, seed, tick_rate, entities, settings, checksum FROM colonnade_slots ORDER BY sequence DESC"
	err = db.each(query, nil, into, func() (err error) {
		if s.Saved, err = time.Parse(time.RFC3339, saved); err != nil {
			return damaged(err)
		}
		if !s.inRange() {
			return s.outOfRange()
		}
		slots = append(slots, s)
		if len(slots) > maxSlots {
			return fmt.Errorf("it has over %d slots", maxSlots)
		}
		return nil
	})
	return slots, err
}

// slots lists the saves, the latest first. It fails if any belongs to another game.
func (db *database) slots(game string) ([]Slot, error) {
	slots, err := db.allSlots()
	if err := checkGame(slots, game); err != nil {
		return nil, err
	}
	return slots, err
}

// addSlot adds a row to colonnade_slots.
func (db *database) addSlot(s Slot) error {
	slots, err := db.slots(s.game)
	if err != nil {
		return err
	}
	if len(slots) >= maxSlots {
		return errTooManySlots
	}
	return db.exec(`INSERT INTO colonnade_slots (slot, game, saved, ticks, seed, tick_rate, entities, settings, checksum)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, s.Name, s.game, s.Saved.UTC().Format(time.RFC3339),
		unsignedCell(s.Ticks), unsignedCell(s.Seed), s.TickRate, s.Entities, s.Settings, s.checksum)
}

// remove deletes a slot's rows, and the tables that no other slot uses.
func (db *database) remove(slot string) error {
	tables, err := db.texts("SELECT name FROM colonnade_tables WHERE slot = ?", slot)
	if err != nil {
		return err
	}
	for _, name := range []string{"colonnade_slots", "colonnade_tables", "colonnade_entities", "colonnade_state"} {
		if err := db.exec("DELETE FROM "+name+" WHERE slot = ?", slot); err != nil {
			return err
		}
	}

	shared, err := db.texts("SELECT DISTINCT lower(name) FROM colonnade_tables")
	for i := 0; i < len(tables) && err == nil; i++ {
		switch name := tables[i]; {
		case !isText(name):
			err = damaged(errors.New("the name of a table is not text"))
		case slices.Contains(shared, foldCase(name)):
			err = db.exec("DELETE FROM "+quote(name)+" WHERE slot = ?", slot)
		default:
			err = db.exec("DROP TABLE IF EXISTS " + quote(name))
		}
	}
	return err
}
