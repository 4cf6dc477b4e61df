package save

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"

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

// fetch is the reverse of store: it puts a slot's archive together from its tables, and checks the checksum.
func (db *database) fetch(info Slot) (*archive.Archive, error) {
	var rest []byte                                       // the archive without its entities and components
	room := int(min(archive.MaxBytes, maxGrowth*db.size)) // the most bytes that the slot may have
	err := db.inOrder("colonnade_state", info.Name, []string{"piece"}, func(cells []driver.Value) error {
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

	r := fetcher{database: db, slot: info.Name, schema: a.Schema, shared: a.Shared, room: room - len(rest), used: nameSet{}}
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
// It calls the driver directly, because database/sql scans by reflection, which is slow.
func (db *database) inOrder(table, slot string, columns []string, visit func(cells []driver.Value) error) error {
	// The columns are qualified with "t.". Otherwise SQLite would take the quoted name of a missing column for a string.
	query := fmt.Sprintf("SELECT ordinal, t.%s FROM %s AS t WHERE slot = ? ORDER BY ordinal", strings.Join(columns, ", t."), quote(table))
	return db.conn.Raw(func(conn any) (err error) {
		rows, err := conn.(driver.QueryerContext).QueryContext(db.ctx, query, []driver.NamedValue{{Ordinal: 1, Value: slot}})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, rows.Close()) }()
		cells := make([]driver.Value, 1+len(columns))
		last := int64(-1)
		for {
			if err := rows.Next(cells); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			ordinal, ok := cells[0].(int64)
			if !ok || ordinal <= last {
				return damaged(fmt.Errorf("the rows of %q are out of order", table))
			}
			last = ordinal
			if err := visit(cells[1:]); err != nil {
				return err
			}
		}
	})
}

// fetcher reads the tables of one slot.
type fetcher struct {
	*database
	slot   string
	schema codec.Schema
	shared bool    // as in the archive
	room   int     // bytes that are left under the limit
	used   nameSet // the tables that have been read
}

// component reads a component's entities and values from its table.
func (r *fetcher) component(c *archive.Component) error {
	tables, err := r.texts("SELECT name FROM colonnade_tables WHERE slot = ? AND component = ?", r.slot, c.Name)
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
	err = r.inOrder(table, r.slot, append([]string{"entity"}, quotedNames(columns)...), func(cells []driver.Value) error {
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
