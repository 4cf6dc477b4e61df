//go:build !js && !nosqlite

package save

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"

	codes "modernc.org/sqlite/lib"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

// sqliteStore is a [store] in a SQLite database.
type sqliteStore struct {
	game     string
	absolute string // a path to the file that works from any working folder
	image    []byte // the whole file, if it is from OpenFS; it is opened in memory
}

// openStore returns the store at a path: a SQLite database, unless a plain save file is there.
func openStore(path, game string) (store, error) {
	absolute, err := makeAbsolute(path)
	if err != nil {
		return nil, err
	}
	f := &sqliteStore{game: game, absolute: absolute}
	err = f.check()
	// SQLite goes first, since closing the file here would drop the locks that this process has on a database.
	if primaryCode(err) == codes.SQLITE_NOTADB && headerOf(absolute) == plainMagic[:3] {
		plain := &plainStore{game: game, absolute: absolute}
		if plainErr := plain.check(); !errors.Is(plainErr, errForeign) {
			return plain, plainErr
		}
	}
	return f, err
}

// openImage returns a store that reads the bytes of a save file.
func openImage(image []byte, game string) (store, error) {
	if isPlain(image) {
		plain := &plainStore{game: game, image: image}
		return plain, plain.check()
	}
	leaveWALMode(image)
	f := &sqliteStore{game: game, image: image}
	return f, f.read(func(*database) error { return nil })
}

// leaveWALMode changes a database's header from write-ahead logging to a rollback journal.
// An editor may have left the file in WAL mode, which a database in memory cannot be in.
func leaveWALMode(image []byte) {
	const (
		writeMode, readMode = 18, 19 // offsets in the header
		journal, wal        = 1, 2
	)
	if len(image) > readMode && image[writeMode] == wal && image[readMode] == wal {
		image[writeMode] = journal
		image[readMode] = journal
	}
}

// check fails unless the file is a save file, or one could be made at its path.
func (f *sqliteStore) check() error {
	err := f.read(func(*database) error { return nil })
	if !errors.Is(err, ErrNoSlot) {
		return err
	}
	// There is nothing to load, so the file is only of use if it can be written. Its folder may yet be made.
	path, err := locate(f.absolute)
	if errors.Is(err, errNoFolder) {
		return nil
	}
	if err != nil {
		return err
	}
	return checkJournalName(path)
}

func (f *sqliteStore) slots() (slots []Slot, err error) {
	err = f.read(func(db *database) (err error) {
		slots, err = db.slots(f.game)
		return err
	})
	return slots, err
}

func (f *sqliteStore) fetch(name string) (saved *archive.Archive, err error) {
	err = f.read(func(db *database) error {
		slots, err := db.slots(f.game)
		if err != nil {
			return err
		}
		info, err := findSlot(slots, name)
		if err != nil {
			return err
		}
		saved, err = fetch(db, db.size, info)
		return err
	})
	return saved, err
}

func (f *sqliteStore) put(info Slot, data []byte) error {
	return f.write(func(db *database) error { return db.store(info, data) })
}

func (f *sqliteStore) remove(name string) error {
	return f.write(func(db *database) error { return db.remove(name) })
}

// eachRow implements [tables]. It calls the driver directly, because database/sql scans by reflection, which is slow.
func (db *database) eachRow(table, slot string, columns []string, visit func(cells []driver.Value) error) error {
	// The columns are qualified with "t.". Otherwise SQLite would take the quoted name of a missing column for a string.
	selected := strings.Join(quoteAll(columns), ", t.")
	query := fmt.Sprintf("SELECT ordinal, t.%s FROM %s AS t WHERE slot = ? ORDER BY ordinal", selected, quote(table))
	return db.conn.Raw(func(conn any) (err error) {
		rows, err := conn.(driver.QueryerContext).QueryContext(db.ctx, query, []driver.NamedValue{{Ordinal: 1, Value: slot}})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, rows.Close()) }()
		cells := make([]driver.Value, 1+len(columns))
		for {
			if err := rows.Next(cells); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := visit(cells); err != nil {
				return err
			}
		}
	})
}

func (db *database) tablesOf(slot, component string) ([]string, error) {
	return db.texts("SELECT name FROM colonnade_tables WHERE slot = ? AND component = ?", slot, component)
}
