package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// stallLimit is how long a write to a pipe may make no progress before the recording ends. Tests shorten it.
var stallLimit = 10 * time.Second

// isStream reports whether source is an open pipe, socket or device, which cannot be read twice.
func isStream(source io.ReaderAt) bool {
	file, ok := source.(fs.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeCharDevice) != 0
}

// writeUnlessStalled writes data, and gives up on a pipe that nothing reads, which would freeze the game.
func writeUnlessStalled(to io.Writer, data []byte) (written int, err error) {
	pipe, ok := to.(*os.File)
	if !ok || pipe.SetWriteDeadline(time.Now().Add(stallLimit)) != nil { // an ordinary file takes no deadline
		return to.Write(data)
	}
	defer func() { _ = pipe.SetWriteDeadline(time.Time{}) }() // it fails only once the pipe is closed
	for {
		n, err := pipe.Write(data[written:])
		written += n
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return written, err
		}
		if n == 0 {
			return written, fmt.Errorf("nothing has read from the pipe for %v", stallLimit)
		}
		if err := pipe.SetWriteDeadline(time.Now().Add(stallLimit)); err != nil {
			return written, err
		}
	}
}
