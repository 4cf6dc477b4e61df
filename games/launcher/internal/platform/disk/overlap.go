package disk

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file rejects file names on the command line that would destroy data: an output that is also another flag's file,
// an output that would overwrite a database (a save file is an SQLite database), and a file that SQLite would delete.

// journalEndings are the suffixes of SQLite's journal files. SQLite treats any file as its own that is named like a
// database plus one of these.
var journalEndings = []string{"-journal", "-wal", "-shm"}

// The first bytes of a save file: a SQLite database, or the plain file of a build without SQLite. They are equally long.
const (
	sqliteHeader = "SQLite format 3\x00"
	plainHeader  = "Colonnade saves\n"
)

// checkOverlap refuses an output, which info describes, that would overwrite another of the run's files or any database.
func checkOverlap(output platform.File, info fs.FileInfo, others []platform.File) error {
	for _, other := range others {
		loadsAndSaves := output.Database && other.Database // -load and -save may name one file
		if info.Mode().IsRegular() && isFile(other.Path, info) && !loadsAndSaves {
			return cli.Usagef("-%s and -%s both name %s; give each its own file", other.Flag, output.Flag, output.Path)
		}
	}
	if !output.Database && isDatabase(output.Path) {
		return cli.Usagef("-%s would overwrite %s, which is a save file or another database; choose another name", output.Flag, output.Path)
	}
	return nil
}

// isFile reports whether a path leads to the file that info describes.
func isFile(path string, info fs.FileInfo) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// CheckTogether refuses a file that SQLite would take for the journal of a database, and remove.
func (Files) CheckTogether(files []platform.File) error {
	for _, file := range files {
		database, ok := cutJournalEnding(file.Path)
		if ok && (isDatabase(database) || willBeDatabase(database, files)) {
			return cli.Usagef("-%s: SQLite would take %s for the journal of %s, and remove it; choose another name", file.Flag, file.Path, database)
		}
	}
	return nil
}

// cutJournalEnding returns the path of the database whose journal would have the given path.
func cutJournalEnding(path string) (database string, ok bool) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	for _, ending := range journalEndings {
		if database, ok := strings.CutSuffix(path, ending); ok {
			return database, true
		}
	}
	return "", false
}

// willBeDatabase reports whether the run is going to save in a file, which may still be empty.
func willBeDatabase(path string, files []platform.File) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, file := range files {
		if file.Database && file.Written && isFile(file.Path, info) {
			return true
		}
	}
	return false
}

// isDatabase reports whether a file is an SQLite database or a plain save file. It reads the header itself, because opening the file with
// SQLite could delete a neighbouring file that looks like a stale journal.
func isDatabase(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read

	header := make([]byte, len(sqliteHeader))
	_, err = io.ReadFull(file, header)
	return err == nil && (string(header) == sqliteHeader || string(header) == plainHeader)
}
