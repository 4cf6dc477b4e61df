package launcher

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// SQLite takes a file beside a database for its own, if the file has the database's name and one of these endings.
var journalEndings = []string{"-journal", "-wal", "-shm"}

const sqliteHeader = "SQLite format 3\x00"

// openOutputs opens each wanted output. It refuses any that would spoil an input, another output, a save, or the file of another run.
func openOutputs(outputs []*output, inputs map[string]string) error {
	taken := map[string]fs.FileInfo{}
	for name, path := range inputs {
		if info, err := os.Stat(path); err == nil {
			taken[name] = info
		}
	}
	paths := maps.Clone(inputs)
	for _, o := range outputs {
		if !o.wanted() {
			continue
		}
		if err := openOutput(o, taken); err != nil {
			return err
		}
		paths[o.flag] = o.path
	}
	for name, path := range paths {
		if database, ok := journalOf(path, taken["save"]); ok {
			return usagef("-%s: SQLite would take %s for the journal of %s, and remove it; choose another name", name, path, database)
		}
	}
	return nil
}

// openOutput adds the file to those that are taken, by flag.
func openOutput(o *output, taken map[string]fs.FileInfo) error {
	info, err := o.open()
	if err != nil {
		return o.explain(err)
	}
	for other, theirs := range taken {
		loadsAndSaves := o.isSave() && other == "load"
		if o.regular && os.SameFile(info, theirs) && !loadsAndSaves {
			return usagef("-%s and -%s both name %s; give each its own file", other, o.flag, o.path)
		}
	}
	taken[o.flag] = info
	if !o.isSave() && isDatabase(o.path) {
		return usagef("-%s would overwrite %s, which is a save file or another database; choose another name", o.flag, o.path)
	}
	return o.explain(o.claim())
}

// journalOf returns the database whose journal would have the given path. The file of -save, which
// may be nil, counts as a database even while it is empty.
func journalOf(path string, save fs.FileInfo) (database string, ok bool) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	for _, ending := range journalEndings {
		database, ok = strings.CutSuffix(path, ending)
		if ok {
			info, err := os.Stat(database)
			return database, err == nil && (os.SameFile(info, save) || isDatabase(database))
		}
	}
	return "", false
}

// isDatabase reads the header itself, because SQLite would remove what it took for a stale journal.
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
	return err == nil && string(header) == sqliteHeader
}
