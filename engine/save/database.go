//go:build !js && !nosqlite

package save

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// This file opens the SQLite database of a [sqliteStore], and runs transactions on it.

const (
	maxRowBytes = 64 << 20
	busyMillis  = 10_000 // how long to wait for another program to release the file
)

// layout makes the tables that every save file has. A slot is one named save. In order, the tables hold a row for each
// slot, the names of each slot's component tables, its entities, and the rest of its state. docs/saving.md has the details.
const layout = `
CREATE TABLE colonnade_slots (
	sequence INTEGER PRIMARY KEY, slot TEXT NOT NULL UNIQUE, game TEXT NOT NULL, saved TEXT NOT NULL,
	ticks NOT NULL, seed NOT NULL, tick_rate INTEGER NOT NULL, entities INTEGER NOT NULL,
	settings TEXT NOT NULL, checksum INTEGER);
CREATE TABLE colonnade_tables (
	slot TEXT NOT NULL, component TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (slot, component));
CREATE TABLE colonnade_entities (
	slot TEXT NOT NULL, ordinal INTEGER NOT NULL, entity INTEGER NOT NULL, PRIMARY KEY (slot, ordinal)) WITHOUT ROWID;
CREATE TABLE colonnade_state (
	slot TEXT NOT NULL, ordinal INTEGER NOT NULL, piece BLOB NOT NULL, PRIMARY KEY (slot, ordinal));`

// database is one transaction on one connection.
type database struct {
	conn *sql.Conn
	ctx  context.Context
	size int64 // the database's size in bytes, as its header gives it
}

// read runs work in a transaction, once it has checked that the file is a save file. It never makes a file.
func (f *sqliteStore) read(work func(*database) error) error {
	if _, err := f.size(); errors.Is(err, fs.ErrNotExist) {
		return errMissing
	}
	// The mode is not "ro", because the first reader after a crash must roll the journal back.
	// SQLite falls back to reading only if the file cannot be written.
	return f.transact("rw", "BEGIN", func(db *database) error {
		if err := db.identify(f); err != nil { // errEmpty if the database has no tables yet
			return err
		}
		return work(db)
	})
}

// write runs work in a transaction that may write. It makes the file and its tables if they are missing.
func (f *sqliteStore) write(work func(*database) error) error {
	return f.transact("rwc", "BEGIN IMMEDIATE", func(db *database) error {
		err := db.identify(f)
		if errors.Is(err, errEmpty) {
			err = db.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, layout))
		} else if err == nil {
			err = db.checkPages() // writing to a damaged file could spoil its other saves
		}
		if err != nil {
			return err
		}
		return work(db)
	})
}

// size returns the file's size. It fails for anything but an ordinary file, because SQLite would wait for ever on a pipe.
func (f *sqliteStore) size() (int64, error) {
	if f.image != nil {
		return int64(len(f.image)), nil
	}
	info, err := os.Stat(f.absolute)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotRegular
	}
	return info.Size(), nil
}

// transact runs work in one transaction, on the file or on its image in memory.
// mode is SQLite's mode for opening the file, and begin is the statement that starts the transaction.
func (f *sqliteStore) transact(mode, begin string, work func(*database) error) error {
	if size, err := f.size(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if size == 1 { // SQLite would treat a file of one byte as an empty database
		return fmt.Errorf("%w, or is truncated", errForeign)
	}
	if f.image != nil {
		return f.transactAt(address("image", "memory"), begin, work)
	}
	path, err := locate(f.absolute) // follows symbolic links, and checks that SQLite can use the path
	if err != nil {
		return err
	}
	err = f.transactAt(address(path, mode), begin, work)
	if primaryCode(err) == codes.SQLITE_CANTOPEN {
		return cmp.Or(checkJournalName(path), whyUnopened(path), err)
	}
	return err
}

// transactAt opens a connection, runs work in a transaction, and commits if work succeeds.
func (f *sqliteStore) transactAt(uri, begin string, work func(*database) error) (err error) {
	pool, err := sql.Open("sqlite", uri)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }() // which rolls back what is not committed
	db := &database{ctx: context.Background()}
	if db.conn, err = pool.Conn(db.ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.conn.Close()) }()

	// SQL that is stored in the file could run for ever. A trigger depth of 0 makes triggers fail, and requireTable refuses views.
	for limit, value := range map[int]int{codes.SQLITE_LIMIT_LENGTH: maxRowBytes, codes.SQLITE_LIMIT_TRIGGER_DEPTH: 0} {
		if _, err := sqlite.Limit(db.conn, limit, value); err != nil {
			return err
		}
	}
	if err := db.loadImage(f.image); err != nil {
		return err
	}
	if err := db.exec(begin); err != nil {
		return err
	}
	if err := work(db); err != nil {
		return err
	}
	return db.exec("COMMIT")
}

// loadImage fills a database in memory from a file's bytes, if there are any.
func (db *database) loadImage(image []byte) error {
	if len(image) == 0 {
		return nil
	}
	return db.conn.Raw(func(driver any) error {
		return driver.(interface{ Deserialize([]byte) error }).Deserialize(image)
	})
}

// address returns the URI by which SQLite opens a path. It escapes ?, # and %, which would be read as parts of the URI.
// The pragmas make SQLite distrust the file's own SQL and pages, and sync each commit to the disk in full.
func address(path, mode string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // before a drive letter
	}
	options := url.Values{"mode": {mode}, "_pragma": {
		fmt.Sprintf("busy_timeout(%d)", busyMillis), "trusted_schema(off)", "cell_size_check(on)", "synchronous(extra)",
		"ignore_check_constraints(on)",
	}}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}

func (db *database) exec(statement string, args ...any) error {
	_, err := db.conn.ExecContext(db.ctx, statement, args...)
	return err
}

// each runs a query. For each row, it scans the cells into the pointers of into, and calls visit.
func (db *database) each(query string, args, into []any, visit func() error) (err error) {
	rows, err := db.conn.QueryContext(db.ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return damaged(err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// texts runs a query for one column of text, and returns its rows.
func (db *database) texts(query string, args ...any) (texts []string, err error) {
	var text string
	err = db.each(query, args, []any{&text}, func() error {
		texts = append(texts, text)
		if len(texts) > maxSlots { // a damaged file can repeat rows for ever; no real list is longer than the limit on saves
			return damaged(errors.New("a list of names has no end"))
		}
		return nil
	})
	return texts, err
}

// quote makes a name safe in SQL. It must have no NUL.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
