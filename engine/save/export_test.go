package save

// OpenPlain is [Open] as a build without SQLite does it for a new file.
func OpenPlain(path, game string) *File {
	return &File{path: path, game: game, store: &plainStore{game: game, absolute: path}}
}

// OpenWithoutSQLite is [OpenFS] as a build without SQLite does it for a database.
func OpenWithoutSQLite(database []byte, game string) (*File, error) {
	reader, err := openReader(database, game)
	return &File{path: "a database", game: game, store: reader}, err
}

// OpenConverting is [Open] as a desktop build with the tag nosqlite does it.
func OpenConverting(path, game string) (*File, error) {
	converting, err := openConverting(path, game)
	return &File{path: path, game: game, store: converting}, err
}
