//go:build !js && !nosqlite

package save

import "fmt"

// identify checks that the file is a whole save file that this program can read, and sets db.size. It returns
// errEmpty for a blank database, which may yet be made into a save file.
func (db *database) identify(f *sqliteStore) error {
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
	size, err := f.size()
	wrongFormat := checkFormat(id, format)
	switch {
	case err != nil:
		return err
	case id == 0 && objects == 0:
		return errEmpty
	case wrongFormat != nil:
		return wrongFormat
	case size < db.size && journal != "wal": // with a write-ahead log, some pages may be in that other file
		return fmt.Errorf("the file is truncated: it has %d of its %d bytes", size, db.size)
	}
	for _, name := range []string{"colonnade_slots", "colonnade_tables", "colonnade_entities", "colonnade_state"} {
		if err := db.requireTable(name); err != nil {
			return err
		}
	}
	return nil
}

// checkPages checks the file's structure before any writing. With a damaged B-tree or list of free pages,
// SQLite could write over a save that is still sound.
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

// isPlainTable reports whether name is an ordinary table with no generated column.
func (db *database) isPlainTable(name string) (plain bool, err error) {
	const query = "SELECT count(*) > 0 FROM pragma_table_list(?1) WHERE type = 'table' AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE hidden)"
	err = db.conn.QueryRowContext(db.ctx, query, name).Scan(&plain)
	return plain, err
}
