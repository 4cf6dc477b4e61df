// Package stamp tells from a file's metadata whether the file has changed.
package stamp

import (
	"io/fs"
	"os"
	"time"
)

// coarsestClock is the worst resolution of modification times that is allowed for, that of the FAT file system.
const coarsestClock = 2 * time.Second

// File is a file's metadata. FileInfo is nil if there is no such file.
type File struct{ fs.FileInfo }

// Equal reports whether the file seems not to have changed between two stamps.
func (s File) Equal(t File) bool {
	if s.FileInfo == nil || t.FileInfo == nil {
		return s.FileInfo == nil && t.FileInfo == nil
	}
	// A file that is renamed into place may keep an old modification time, so also check that it is the same
	// file. os.SameFile is always false for a file that does not come from the operating system, such as an
	// embedded one. Comparing s with itself detects that case.
	replaced := os.SameFile(s.FileInfo, s.FileInfo) && !os.SameFile(s.FileInfo, t.FileInfo)
	return !replaced && s.Size() == t.Size() && s.Mode() == t.Mode() && s.ModTime().Equal(t.ModTime())
}

// Recheck returns when to read the file again, or zero for never. A file that was very new when it was read may be
// written once more with no change to its stamp.
func (s File) Recheck(read time.Time) time.Time {
	if s.FileInfo == nil || read.Sub(s.ModTime()).Abs() >= coarsestClock {
		return time.Time{}
	}
	return s.ModTime().Add(coarsestClock)
}
