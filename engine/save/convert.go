//go:build !js

package save

import (
	"errors"
	"fmt"
	"os"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/save/internal/sqlitefile"
)

// convertingStore is the [store] of a desktop build without SQLite. It reads a plain save file or a database. Its first
// change to a database turns that into a plain file, so that players can go on saving where an earlier build did.
type convertingStore struct {
	game     string
	absolute string // a path to the file that works from any working folder
}

func openConverting(path, game string) (store, error) {
	absolute, err := makeAbsolute(path)
	if err != nil {
		return nil, err
	}
	c := &convertingStore{game: game, absolute: absolute}
	_, err = c.reader()
	return c, err
}

// reader opens the file as what it is now, since this program or another may have converted it.
func (c *convertingStore) reader() (store, error) { return openFile(c.absolute, c.game) }

func (c *convertingStore) slots() ([]Slot, error) {
	reader, err := c.reader()
	if err != nil {
		return nil, err
	}
	return reader.slots()
}

func (c *convertingStore) fetch(name string) (*archive.Archive, error) {
	reader, err := c.reader()
	if err != nil {
		return nil, err
	}
	return reader.fetch(name)
}

func (c *convertingStore) writer() store {
	return &plainStore{game: c.game, absolute: c.absolute, convert: c.convert}
}

func (c *convertingStore) put(info Slot, data []byte) error { return c.writer().put(info, data) }
func (c *convertingStore) remove(name string) error         { return c.writer().remove(name) }

// convert returns the saves of a database that is about to be replaced, and keeps a copy of it.
func (c *convertingStore) convert(database []byte) ([]record, error) {
	if !sqlitefile.Is(database) {
		return nil, errForeign
	}
	if err := checkNoJournal(c.absolute); err != nil {
		return nil, err
	}
	reader, err := openReader(database, c.game)
	if err != nil {
		return nil, err
	}
	slots, err := reader.slots()
	if err != nil {
		return nil, err
	}
	records := make([]record, len(slots))
	for i, info := range slots {
		records[i], err = convertSlot(reader, info)
		if err != nil {
			return nil, err
		}
	}
	return records, c.keepCopy(database)
}

// convertSlot returns the record of one save. A save that cannot be read must not stop the player from saving, so it
// keeps its description, and gets no state. Loading it then fails, as it did before.
func convertSlot(reader *readerStore, info Slot) (record, error) {
	saved, err := fetch(reader, reader.size, info)
	if err != nil {
		info.checksum = new(uint32)
		return recordOf(info, []byte("left in the copy of the database"))
	}
	state, err := saved.Marshal()
	if err != nil {
		return record{}, err
	}
	return newRecord(info, state)
}

// keepCopy writes the database beside the save file. It may hold what a plain file cannot, such as a user's own tables.
// The copy is named by its checksum, so it replaces no copy of another database.
func (c *convertingStore) keepCopy(database []byte) error {
	info, err := os.Stat(c.absolute)
	if err != nil {
		return err
	}
	path := fmt.Sprintf("%s-sqlite-%08x", c.absolute, archive.Checksum(0, database))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm())
	if err != nil {
		return fmt.Errorf("a copy of the database cannot be kept: %w", systemError(err))
	}
	_, err = file.Write(database)
	return errors.Join(err, file.Sync(), file.Close())
}
