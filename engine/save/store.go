//go:build !js && !nosqlite

package save

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file writes a slot, which is one named save. Each component type has an SQL table, with a row for each entity,
// and all slots share that table. A row's ordinal is its place among its slot's rows. A cell is the value of one column
// in one row. An archive is a snapshot that has been split into its parts, with its values still encoded.

const (
	pieceBytes    = 1 << 20 // the most bytes in one row of colonnade_state
	cellsInInsert = 512     // roughly how many cells one INSERT statement holds
)

// store replaces a slot with an encoded snapshot. Entities and components go into tables,
// and all the rest into colonnade_state, as a snapshot without them.
func (db *database) store(info Slot, data []byte) error {
	a, err := archive.Unmarshal(data)
	if err != nil {
		return err
	}
	if _, err := db.slots(info.game); err != nil { // refuses another game's file
		return err
	}

	info.TickRate = a.TickRate
	info.Entities = len(a.Entities)
	info.checksum = new(checksumOf(data, info))
	if err := db.remove(info.Name); err != nil {
		return err
	}
	if err := db.addSlot(info); err != nil {
		return err
	}

	if err := db.storeRows(info.Name, "colonnade_entities", a.Entities, nil, nil, nil); err != nil {
		return err
	}
	a.Entities = nil
	if err := db.storeComponents(info.Name, a); err != nil {
		return err
	}

	rest, err := a.Marshal()
	for ordinal := 0; len(rest) > 0 && err == nil; ordinal++ {
		n := min(len(rest), pieceBytes)
		err = db.exec("INSERT INTO colonnade_state (slot, ordinal, piece) VALUES (?, ?, ?)", info.Name, ordinal, rest[:n])
		rest = rest[n:]
	}
	return err
}

// storeComponents writes each component's rows to its table, and removes them from the archive.
func (db *database) storeComponents(slot string, a *archive.Archive) error {
	// Avoid the names of all tables, indexes and views that are not component tables, since a user may have added some.
	foreign, err := db.texts("SELECT name FROM sqlite_schema WHERE lower(name) NOT IN (SELECT lower(name) FROM colonnade_tables)")
	if err != nil {
		return err
	}
	taken := nameSet{}
	for _, name := range foreign {
		taken[foldCase(name)] = true
	}
	for i := range a.Components {
		c := &a.Components[i]
		columns := columnsOf(a.Schema, c.Type)
		table, err := db.tableFor(c.Name, columns, taken)
		if err != nil {
			return err
		}
		if err := db.exec("INSERT INTO colonnade_tables (slot, component, name) VALUES (?, ?, ?)", slot, c.Name, table); err != nil {
			return err
		}
		if err := db.storeRows(slot, table, c.Entities, a.Schema, columns, c.Data); err != nil {
			return err
		}
		c.Entities = nil
		c.Data = nil
	}
	return nil
}

// tableFor makes a table for a component, or finds a usable one that other slots have made. It adds the name to taken.
// If a name will not do, it tries the next numbered one.
func (db *database) tableFor(component string, columns []column, taken nameSet) (string, error) {
	for {
		table := taken.claim(tableName(component))
		// The join leaves out SQLite's built-in tables, such as json_each, whose names are free to take.
		const query = "SELECT lower(c.name) FROM sqlite_schema AS s, pragma_table_info(s.name) AS c WHERE s.name = ? COLLATE NOCASE"
		present, err := db.texts(query, table) // the table's columns; none if there is no such table
		if err != nil {
			return "", err
		}
		if len(present) == 0 {
			return table, db.createTable(table, columns)
		}
		usable, err := db.keepsValues(table, columns)
		if err != nil {
			return "", err
		}
		if usable {
			return table, db.addColumns(table, columns, present)
		}
	}
}

func (db *database) createTable(table string, columns []column) error {
	const keys = "slot TEXT NOT NULL, ordinal INTEGER NOT NULL, entity INTEGER NOT NULL"
	definitions := strings.Join(append([]string{keys}, quotedNames(columns)...), ", ")
	return db.exec(fmt.Sprintf("CREATE TABLE %s (%s, PRIMARY KEY (slot, ordinal)) WITHOUT ROWID", quote(table), definitions))
}

// keepsValues reports whether a table, which somebody may have altered, would give back what is put in its columns.
// Loading refuses a generated column, and SQLite converts what goes into a column that has a declared type.
func (db *database) keepsValues(table string, columns []column) (bool, error) {
	plain, err := db.isPlainTable(table)
	if err != nil || !plain {
		return false, err
	}
	typed, err := db.texts("SELECT lower(name) FROM pragma_table_info(?) WHERE type NOT IN ('', 'BLOB')", table)
	converts := func(c column) bool { return slices.Contains(typed, foldCase(c.name)) }
	return !slices.ContainsFunc(columns, converts), err
}

// addColumns adds the columns that a table lacks. Another version of the game may have made the table.
func (db *database) addColumns(table string, columns []column, present []string) error {
	for _, c := range columns {
		if c.name == "" || slices.Contains(present, foldCase(c.name)) {
			continue
		}
		if err := db.exec(fmt.Sprintf("ALTER TABLE %s ADD COLUMN %s", quote(table), quote(c.name))); err != nil {
			return err
		}
	}
	return nil
}

// quotedNames returns the names of the columns that exist in SQL, quoted.
func quotedNames(columns []column) []string { return quoteAll(namesOf(columns)) }

func quoteAll(names []string) (quoted []string) {
	for _, name := range names {
		quoted = append(quoted, quote(name))
	}
	return quoted
}

// storeRows inserts a row for each entity, with its value from data. It inserts many rows with each
// statement, which is several times as fast as one at a time.
func (db *database) storeRows(slot, table string, entities []storage.Entity, schema codec.Schema, columns []column, data []byte) error {
	names := append([]string{"ordinal", "entity"}, quotedNames(columns)...)
	head := fmt.Sprintf("INSERT INTO %s (slot, %s) VALUES ", quote(table), strings.Join(names, ", "))
	row := "(?1" + strings.Repeat(",?", len(names)) + ")" // ?1 is the slot
	values := codec.Wire{Data: data, Reading: true}
	cells := []any{slot}
	ordinal := 0
	for len(entities) > 0 {
		// This runs at most twice: once for the full statements, and once for a shorter one with the rest.
		rows := min(len(entities), max(1, cellsInInsert/len(names)))
		insert, err := db.conn.PrepareContext(db.ctx, head+row+strings.Repeat(","+row, rows-1))
		if err != nil {
			return err
		}
		for ; len(entities) >= rows && err == nil; entities = entities[rows:] {
			cells = cells[:1]
			for _, e := range entities[:rows] {
				cells = append(cells, int64(ordinal), e.Number())
				cells = appendCells(cells, schema, columns, &values)
				ordinal++
			}
			_, err = insert.ExecContext(db.ctx, cells...)
		}
		if err := errors.Join(err, insert.Close()); err != nil {
			return err
		}
	}
	return values.End()
}

// appendCells reads one encoded value, and appends a cell for each of its columns.
func appendCells(cells []any, schema codec.Schema, columns []column, values *codec.Wire) []any {
	for _, c := range columns {
		// A column with no name is the padding byte of an empty struct, which is not stored.
		if c.name == "" {
			values.Next(1)
		} else {
			cells = append(cells, c.cell(schema, values))
		}
	}
	return cells
}
