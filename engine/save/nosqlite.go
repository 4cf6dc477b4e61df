//go:build js || nosqlite

package save

import "github.com/colonnade-engine/colonnade/engine/save/internal/sqlitefile"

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
