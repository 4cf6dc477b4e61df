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
	size int64 // of its pages
}

func (f *File) read(work func(*database) error) error {
	if _, err := f.size(); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: the file does not exist", ErrNoSlot)
	}
	// Not "ro": the first reader after a crash must roll the journal back. SQLite falls back by itself.
	return f.transact("rw", "BEGIN", func(db *database) error {
		if err := db.identify(f); err != nil {
			return err
		}
		return work(db)
	})
}

func (f *File) write(work func(*database) error) error {
	return f.transact("rwc", "BEGIN IMMEDIATE", func(db *database) error {
		err := db.identify(f)
		if errors.Is(err, errEmpty) {
			err = db.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, layout))
		} else if err == nil {
			err = db.checkPages()
		}
		if err != nil {
			return err
		}
		return work(db)
	})
}

// size fails on what SQLite must not be given: it would wait on a pipe.
func (f *File) size() (int64, error) {
	if f.image != nil {
		return int64(len(f.image)), nil
	}
	info, err := os.Stat(f.anchored)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotRegular
	}
	return info.Size(), nil
}

// transact does some work in one transaction, on the file or on its image.
func (f *File) transact(mode, begin string, work func(*database) error) error {
	if size, err := f.size(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if size == 1 { // which SQLite takes for an empty database
		return fmt.Errorf("%w, or is truncated", errForeign)
	}
	if f.image != nil {
		return f.transactAt(address("image", "memory"), begin, work)
	}
	path, err := locate(f.anchored)
	if err != nil {
		return err
	}
	err = f.transactAt(address(path, mode), begin, work)
	if primaryCode(err) == codes.SQLITE_CANTOPEN {
		return cmp.Or(checkJournalName(path), whyUnopened(path), err)
	}
	return err
}

func (f *File) transactAt(uri, begin string, work func(*database) error) (err error) {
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
	// A file's own SQL must not run on: triggers fail, and tables are checked to be tables.
	for limit, value := range map[int]int{codes.SQLITE_LIMIT_LENGTH: maxRowBytes, codes.SQLITE_LIMIT_TRIGGER_DEPTH: 0} {
		if _, err := sqlite.Limit(db.conn, limit, value); err != nil {
			return err
		}
	}
	if err := db.adopt(f.image); err != nil {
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

// adopt makes a database in memory a copy of a file's bytes.
func (db *database) adopt(image []byte) error {
	if len(image) == 0 {
		return nil
	}
	return db.conn.Raw(func(driver any) error {
		return driver.(interface{ Deserialize([]byte) error }).Deserialize(image)
	})
}

// address keeps ?, # and % in a path from being read as parts of the URI.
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

// identify checks that the file is a whole save file that this program can read.
func (db *database) identify(f *File) error {
	var id, format, objects, pages, pageSize int64
	var journal string
	for _, q := range []struct {
		query  string
		result any
	}{
		{"SELECT count(*) FROM sqlite_schema", &objects}, // first: until a page is read, page_size is only the default
		{"PRAGMA application_id", &id}, {"PRAGMA user_version", &format}, {"PRAGMA journal_mode", &journal},
		{"PRAGMA page_count", &pages}, {"PRAGMA page_size", &pageSize},
	} {
		if err := db.conn.QueryRowContext(db.ctx, q.query).Scan(q.result); err != nil {
			return err
		}
	}
	db.size = pages * pageSize
	switch size, err := f.size(); {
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
	case size < db.size && journal != "wal":
		return fmt.Errorf("the file is truncated: it has %d of its %d bytes", size, db.size)
	}
	for _, name := range []string{"colonnade_slots", "colonnade_tables", "colonnade_entities", "colonnade_state"} {
		if err := db.requireTable(name); err != nil {
			return err
		}
	}
	return nil
}

// checkPages comes before any writing: a damaged tree or list of free pages could lead it into a sound slot.
func (db *database) checkPages() error {
	var verdict string
	if err := db.conn.QueryRowContext(db.ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return damaged(fmt.Errorf("%q; its slots may still load, but save to another file", verdict))
}

// requireTable refuses a view or a computed column, whose SQL could run for ever.
func (db *database) requireTable(name string) error {
	plain, err := db.isPlainTable(name)
	if err != nil || plain {
		return err
	}
	return damaged(fmt.Errorf("the table %q is missing, or is not a plain table", name))
}

func (db *database) isPlainTable(name string) (plain bool, err error) {
	const query = "SELECT count(*) > 0 FROM pragma_table_list(?1) WHERE type = 'table' AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE hidden)"
	err = db.conn.QueryRowContext(db.ctx, query, name).Scan(&plain)
	return plain, err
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
		texts = append(texts, text)
		if len(texts) > maxSlots {
			return damaged(errors.New("a list of names has no end"))
		}
		return nil
	})
	return texts, err
}

// quote makes a name safe in SQL. It must have no NUL.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// primaryCode returns SQLite's result code without its extension, or SQLITE_OK for an error that is not SQLite's.
func primaryCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

// translate puts the cause before SQLite's own words.
func translate(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	cause := map[int]string{
		codes.SQLITE_NOTADB:     "it is not a Colonnade save file, or its start is damaged or truncated",
		codes.SQLITE_CORRUPT:    "the file is damaged or truncated",
		codes.SQLITE_ERROR:      "the file is damaged, or has been altered",
		codes.SQLITE_CONSTRAINT: "the file is damaged, or has been altered",
		codes.SQLITE_FULL:       "the disk is full",
		codes.SQLITE_IOERR:      "the disk failed, or is full",
		codes.SQLITE_BUSY:       "another program is using the file",
		codes.SQLITE_READONLY:   "the file or its folder is read-only",
		codes.SQLITE_CANTOPEN:   "the file or its journal cannot be opened",
		codes.SQLITE_TOOBIG:     fmt.Sprintf("a value is over the limit of %d bytes", maxRowBytes),
	}[primaryCode(failure)]
	if cause == "" {
		return err
	}
	return fmt.Errorf("%s (%w)", cause, failure)
}
