package save

import (
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file reads a slot, which is one named save, back into an archive: a snapshot whose values are still encoded.
// The entities and each component type have SQL tables. All else is an encoded archive, stored in pieces in
// colonnade_state. Every row has its slot's name, and an ordinal that gives its place among that slot's rows.

// maxGrowth bounds a slot's encoded size, as a multiple of the file's size. Real rows never grow so much.
// Only a column's default value or a damaged B-tree, which can repeat data, could pass it.
const maxGrowth = 128

var errTooBig = damaged(fmt.Errorf("the save is over the limit of %d entities, %d bytes, or %d times the size of the file",
	archive.MaxEntities, archive.MaxBytes, maxGrowth))

// tables is the tables of a save file, as SQLite reads them, or package sqlitefile in a build without SQLite.
type tables interface {
	// eachRow visits a slot's rows of a table. The cells are the row's ordinal, and then the given columns.
	eachRow(table, slot string, columns []string, visit func(cells []driver.Value) error) error
	// tablesOf returns the tables that colonnade_tables lists for one component of a slot.
	tablesOf(slot, component string) ([]string, error)
	// requireTable fails unless there is a plain table of that name.
	requireTable(name string) error
}

// fetch is the reverse of store: it puts a slot's archive together from its tables, and checks the checksum.
func fetch(db tables, fileSize int64, info Slot) (*archive.Archive, error) {
	var rest []byte                                        // the archive without its entities and components
	room := int(min(archive.MaxBytes, maxGrowth*fileSize)) // the most bytes that the slot may have
	err := inOrder(db, "colonnade_state", info.Name, []string{"piece"}, func(cells []driver.Value) error {
		piece, _ := cells[0].([]byte) // the snapshot's checksum tells if one is missing
		if len(piece) > room-len(rest) {
			return errTooBig
		}
		rest = append(rest, piece...)
		return nil
	})
	if err != nil {
		return nil, err
	}

	a, err := archive.Unmarshal(rest)
	if len(rest) == 0 || errors.Is(err, archive.ErrForeign) { // the bytes do not start as an archive does
		return nil, damaged(errors.New("the slot's state is missing"))
	} else if err != nil {
		return nil, err
	}
	if a.TickRate != info.TickRate {
		return nil, damaged(fmt.Errorf("the slot has the tick rates %d and %d", info.TickRate, a.TickRate))
	}

	r := fetcher{tables: db, slot: info.Name, schema: a.Schema, shared: a.Shared, room: room - len(rest), used: nameSet{}}
	if a.Entities, _, err = r.rows("colonnade_entities", nil); err != nil {
		return nil, err
	}
	for i := range a.Components {
		if err := r.component(&a.Components[i]); err != nil {
			return nil, err
		}
	}

	if info.checksum == nil { // somebody has cleared it, in order to edit the save
		return a, nil
	}
	if whole, err := a.Marshal(); err != nil || checksumOf(whole, info) != *info.checksum {
		return nil, damaged(errors.New("its checksum is wrong; if it was edited on purpose, set the slot's checksum to NULL"))
	}
	return a, nil
}

// inOrder visits a slot's rows of a table. A damaged B-tree can repeat rows without end, so their ordinals must rise.
func inOrder(db tables, table, slot string, columns []string, visit func(cells []driver.Value) error) error {
	last := int64(-1)
	return db.eachRow(table, slot, columns, func(cells []driver.Value) error {
		ordinal, ok := cells[0].(int64)
		if !ok || ordinal <= last {
			return damaged(fmt.Errorf("the rows of %q are out of order", table))
		}
		last = ordinal
		return visit(cells[1:])
	})
}

// fetcher reads the tables of one slot.
type fetcher struct {
	tables
	slot   string
	schema codec.Schema
	shared bool    // as in the archive
	room   int     // bytes that are left under the limit
	used   nameSet // the tables that have been read
}

// component reads a component's entities and values from its table.
func (r *fetcher) component(c *archive.Component) error {
	tables, err := r.tablesOf(r.slot, c.Name)
	if err != nil {
		return err
	}
	if len(tables) != 1 || !isText(tables[0]) || r.used[foldCase(tables[0])] {
		return damaged(fmt.Errorf("%s has no table of its own", c.Name))
	}
	r.used[foldCase(tables[0])] = true
	if err := r.requireTable(tables[0]); err != nil {
		return err
	}
	columns := columnsOf(r.schema, c.Type)
	for i := range columns {
		columns[i].shared = r.shared
	}
	c.Entities, c.Data, err = r.rows(tables[0], columns)
	return err
}

// rows reads the slot's rows of a table. It returns their entities, and their values in encoded form.
func (r *fetcher) rows(table string, columns []column) (entities []storage.Entity, data []byte, err error) {
	var w codec.Wire
	err = inOrder(r.tables, table, r.slot, append([]string{"entity"}, namesOf(columns)...), func(cells []driver.Value) error {
		number, ok := cells[0].(int64)
		if !ok {
			return damaged(fmt.Errorf("%q has the entity %.40q, which is no integer", table, fmt.Sprint(cells[0])))
		}
		for _, c := range columns {
			if c.name == "" {
				w.Data = append(w.Data, 0) // the padding of a struct with no fields
				continue
			}
			cells = cells[1:] // past the entity, or the previous column
			if err := c.put(r.schema, &w, cells[0]); err != nil {
				return damaged(fmt.Errorf("%q, entity %d: %w", table, number, err))
			}
		}
		entities = append(entities, storage.Numbered(number))
		if len(entities) > archive.MaxEntities || len(w.Data) > r.room {
			return errTooBig
		}
		return nil
	})
	r.room -= len(w.Data)
	return entities, w.Data, err
}
