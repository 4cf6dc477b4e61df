//go:build js

package save

import (
	"errors"
	"fmt"
	"os"

	"github.com/colonnade-engine/colonnade/engine/save/internal/sqlitefile"
)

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

	// Only SQLite can apply a journal, without which the file may hold half of a save.
	resolved, err := followLinks(absolute)
	if err != nil {
		return nil, err
	}
	for _, journal := range []string{resolved + journalSuffix, resolved + "-wal"} {
		if info, err := os.Stat(journal); err == nil && info.Size() > 0 {
			return nil, fmt.Errorf("%s has changes that this build cannot apply; open the save with a desktop build first", journal)
		}
	}
	return openReader(data, game)
}

// openImage returns a store that reads the bytes of a save file.
func openImage(image []byte, game string) (store, error) {
	if sqlitefile.Is(image) {
		return openReader(image, game)
	}
	plain := &plainStore{game: game, image: image}
	return plain, plain.check()
}

// translate has no errors of SQLite's to explain.
func translate(err error) error { return err }
