package save

import (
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

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

const (
	applicationID = 0x436f6c6e // "Coln"
	version       = 1

	maxRowBytes = 64 << 20
	busyMillis  = 10_000
)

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

var (
	errForeign = errors.New("it is not a Colonnade save file")
	errEmpty   = fmt.Errorf("%w: the file is empty", ErrNoSlot)
)

func damaged(cause error) error { return fmt.Errorf("the file is damaged: %w", cause) }

// database is one transaction on one connection.
type database struct {
	conn *sql.Conn
	ctx  context.Context
}

func (f *File) read(work func(*database) error) error {
	if _, err := os.Stat(f.path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: the file does not exist", ErrNoSlot)
	}
	// Not "ro": the first reader after a crash must roll the journal back. SQLite falls back by itself.
	return f.transact("rw", "BEGIN", func(db *database) error {
		if err := db.identify(f.path); err != nil {
			return err
		}
		return work(db)
	})
}

func (f *File) write(work func(*database) error) error {
	return f.transact("rwc", "BEGIN IMMEDIATE", func(db *database) error {
		err := db.identify(f.path)
		if errors.Is(err, errEmpty) {
			err = db.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, layout))
		}
		if err != nil {
			return err
		}
		return work(db)
	})
}

func (f *File) transact(mode, begin string, work func(*database) error) (err error) {
	// SQLite would wait on a pipe, and takes a file of one byte for an empty one.
	if info, err := os.Stat(f.path); err == nil && (!info.Mode().IsRegular() || info.Size() == 1) {
		return errForeign
	}
	name, err := address(f.path, mode)
	if err != nil {
		return err
	}
	pool, err := sql.Open("sqlite", name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }() // which rolls back what is not committed
	db := &database{ctx: context.Background()}
	if db.conn, err = pool.Conn(db.ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.conn.Close()) }()
	// A file's own SQL must not run on: triggers fail, and tables are checked to be tables.
	for limit, value := range map[int]int{codes.SQLITE_LIMIT_LENGTH: maxRowBytes, codes.SQLITE_LIMIT_TRIGGER_DEPTH: 0} {
		if _, err := sqlite.Limit(db.conn, limit, value); err != nil {
			return err
		}
	}
	if err := db.exec(begin); err != nil {
		return err
	}
	if err := work(db); err != nil {
		return err
	}
	return db.exec("COMMIT")
}

// address keeps ?, # and % in a path from being read as parts of the URI.
func address(path, mode string) (string, error) {
	path, err := filepath.Abs(path)
	if path = filepath.ToSlash(path); !strings.HasPrefix(path, "/") {
		path = "/" + path // before a drive letter
	}
	options := url.Values{"mode": {mode}, "_pragma": {
		fmt.Sprintf("busy_timeout(%d)", busyMillis), "trusted_schema(off)", "cell_size_check(on)", "synchronous(extra)",
	}}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String(), err
}

// identify checks that the file is a whole save file that this program can read.
func (db *database) identify(path string) error {
	var id, format, objects, size int64
	var journal string
	for query, result := range map[string]any{
		"PRAGMA application_id": &id, "PRAGMA user_version": &format, "PRAGMA journal_mode": &journal,
		"SELECT count(*) FROM sqlite_schema":                                     &objects,
		"SELECT page_count * page_size FROM pragma_page_count, pragma_page_size": &size,
	} {
		if err := db.conn.QueryRowContext(db.ctx, query).Scan(result); err != nil {
			return err
		}
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case id == 0 && objects == 0:
		return errEmpty
	case id != applicationID:
		return fmt.Errorf("%w, but another program's SQLite database", errForeign)
	case format > version:
		return archive.Newer("file", int(format), version)
	case format < 1:
		return damaged(fmt.Errorf("its format is %d", format))
	case info.Size() < size && journal != "wal":
		return fmt.Errorf("the file is truncated: it has %d of its %d bytes", info.Size(), size)
	}
	for _, name := range []string{"colonnade_slots", "colonnade_tables", "colonnade_entities", "colonnade_state"} {
		if err := db.requireTable(name); err != nil {
			return err
		}
	}
	return nil
}

// requireTable refuses a view, whose query could run for ever.
func (db *database) requireTable(name string) error {
	var found int
	const query = "SELECT count(*) FROM pragma_table_list(?) WHERE type = 'table'"
	if err := db.conn.QueryRowContext(db.ctx, query, name).Scan(&found); err != nil || found > 0 {
		return err
	}
	return damaged(fmt.Errorf("the table %q is missing", name))
}

func (db *database) exec(statement string, args ...any) error {
	_, err := db.conn.ExecContext(db.ctx, statement, args...)
	return err
}

// each scans every row into the same places, and calls visit after each.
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

// texts returns the one column of a query.
func (db *database) texts(query string, args ...any) (texts []string, err error) {
	var text string
	err = db.each(query, args, []any{&text}, func() error {
		if texts = append(texts, text); len(texts) > maxSlots {
			return damaged(errors.New("a list of names has no end"))
		}
		return nil
	})
	return texts, err
}

// quote makes a name safe in SQL. It must have no NUL.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// translate puts the cause before SQLite's own words.
func translate(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	cause := map[int]string{
		codes.SQLITE_NOTADB:   "it is not a Colonnade save file, or its start is damaged",
		codes.SQLITE_CORRUPT:  "the file is damaged or truncated",
		codes.SQLITE_ERROR:    "the file is damaged, or has been altered",
		codes.SQLITE_FULL:     "the disk is full",
		codes.SQLITE_IOERR:    "the disk failed, or is full",
		codes.SQLITE_BUSY:     "another program is using the file",
		codes.SQLITE_READONLY: "the file or its folder is read-only",
		codes.SQLITE_CANTOPEN: "the folder is missing, or permission is denied",
		codes.SQLITE_TOOBIG:   fmt.Sprintf("a component is over the limit of %d bytes", maxRowBytes),
	}[failure.Code()&0xff]
	if cause == "" {
		return err
	}
	return fmt.Errorf("%s (%w)", cause, failure)
}
