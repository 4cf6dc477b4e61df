//go:build !js && !nosqlite

package save

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// primaryCode returns SQLite's result code without its extension, or SQLITE_OK for an error that is not SQLite's.
func primaryCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

// translate puts a plain statement of the cause before one of SQLite's errors. It returns other errors as they are.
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
