package save

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/save/internal/sqlitefile"
)

var errNoSQLite = errors.New("it is a SQLite database, which this build can only read; save to another file")

// readerStore is a [store] that reads a SQLite database without SQLite, so that the saves and levels that were made on
// a desktop load in every build.
type readerStore struct {
	game string
	file *sqlitefile.File
	size int64
}

// openFile returns the store of a file in a build without SQLite: a plain save file, unless a database is there.
func openFile(path, game string) (store, error) {
	absolute, err := makeAbsolute(path)
	if err != nil {
		return nil, err
	}
	data, err := readOrdinary(absolute)
	if err != nil && !errors.Is(err, errMissing) {
		return nil, err
	}
	if !sqlitefile.Is(data) {
		plain := &plainStore{game: game, absolute: absolute}
		return plain, plain.check()
	}
	if err := checkNoJournal(absolute); err != nil {
		return nil, err
	}
	return openReader(data, game)
}

// checkNoJournal fails if a database has a journal. Only SQLite can apply one, and without it the file may hold half of a save.
func checkNoJournal(database string) error {
	resolved, err := followLinks(database)
	if err != nil {
		return err
	}
	for _, journal := range []string{resolved + journalSuffix, resolved + "-wal"} {
		if info, err := os.Stat(journal); err == nil && info.Size() > 0 {
			return fmt.Errorf("%s has changes that this build cannot apply; open the save in a build with SQLite first", journal)
		}
	}
	return nil
}

func openReader(data []byte, game string) (*readerStore, error) {
	file, err := sqlitefile.Open(data)
	if err != nil {
		return nil, damaged(err)
	}
	if err := checkFormat(int64(file.ApplicationID), int64(file.UserVersion)); err != nil {
		return nil, err
	}
	return &readerStore{game: game, file: file, size: int64(len(data))}, nil
}

func (*readerStore) put(Slot, []byte) error { return errNoSQLite }
func (*readerStore) remove(string) error    { return errNoSQLite }

// scan visits a table's rows. It blames the file for every error but those of visit.
func (r *readerStore) scan(table string, columns []string, visit func(cells []driver.Value) error) error {
	var visitErr error
	err := r.file.Scan(table, columns, func(cells []driver.Value) error {
		visitErr = visit(cells)
		return visitErr
	})
	if err != nil && visitErr == nil {
		return damaged(err)
	}
	return err
}

func (r *readerStore) slots() (slots []Slot, err error) {
	columns := []string{"slot", "game", "saved", "ticks", "seed", "tick_rate", "entities", "settings", "checksum"}
	err = r.scan("colonnade_slots", columns, func(cells []driver.Value) error {
		s, err := slotOf(cells)
		slots = append(slots, s)
		return err
	})
	if err == nil {
		err = checkGame(slots, r.game)
	}
	if err != nil {
		return nil, err
	}
	slices.Reverse(slots) // the table is in the order of saving
	return slots, nil
}

// slotOf converts a row of colonnade_slots.
func slotOf(cells []driver.Value) (Slot, error) {
	text := func(i int) string {
		if blob, ok := cells[i].([]byte); ok {
			return string(blob)
		}
		return fmt.Sprint(cells[i])
	}
	var failure error
	number := func(i, bits int) uint64 {
		n, err := strconv.ParseUint(text(i), 10, bits)
		failure = errors.Join(failure, err)
		return n
	}

	s := Slot{
		Name: text(0), game: text(1), Ticks: number(3, 64), Seed: number(4, 64),
		TickRate: int(number(5, 31)), Entities: int(number(6, 31)), Settings: text(7),
	}
	if cells[8] != nil {
		s.checksum = new(uint32(number(8, 32)))
	}
	if failure != nil || !s.inRange() {
		return s, s.outOfRange()
	}
	saved, err := time.Parse(time.RFC3339, text(2))
	if err != nil {
		return s, damaged(err)
	}
	s.Saved = saved
	return s, nil
}

func (r *readerStore) fetch(name string) (*archive.Archive, error) {
	slots, err := r.slots()
	if err != nil {
		return nil, err
	}
	info, err := findSlot(slots, name)
	if err != nil {
		return nil, err
	}
	return fetch(r, r.size, info)
}

// eachRow implements [tables]. A slot's rows are stored in the order of their ordinals.
func (r *readerStore) eachRow(table, slot string, columns []string, visit func(cells []driver.Value) error) error {
	return r.scan(table, append([]string{"slot", "ordinal"}, columns...), func(cells []driver.Value) error {
		if name, _ := cells[0].(string); name != slot {
			return nil
		}
		return visit(cells[1:])
	})
}

func (r *readerStore) tablesOf(slot, component string) (tables []string, err error) {
	err = r.scan("colonnade_tables", []string{"slot", "component", "name"}, func(cells []driver.Value) error {
		if cells[0] == driver.Value(slot) && cells[1] == driver.Value(component) {
			tables = append(tables, fmt.Sprint(cells[2]))
		}
		return nil
	})
	return tables, err
}

// requireTable leaves the check to scan, which finds only tables, and runs none of the file's SQL.
func (*readerStore) requireTable(string) error { return nil }
