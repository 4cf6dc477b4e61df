package disk

import (
	"errors"
	"io/fs"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file opens and writes an output: a file that a flag such as -record or -save names. An output may be an ordinary
// file, a named pipe or a device. A "database" is a save file, which SQLite writes by itself. "Another run" is another
// process that was given the same file.

// pipeWait is how long a named pipe may wait for its reader, which a script may start just after the game.
const pipeWait = 2 * time.Second

// stallLimit is how long a write to a pipe may make no progress before it fails. The game is blocked meanwhile, and
// cannot save.
const stallLimit = 10 * time.Second

// hurriedStallLimit takes the place of stallLimit once the program has been asked to end. It is
// shorter than the second after which another Ctrl-C kills the program.
const hurriedStallLimit = 500 * time.Millisecond

// output implements [platform.Output]. It is opened before the run, to learn early that it cannot be
// written, but its old contents stay until the first write.
type output struct {
	platform.File // the flag's name, the path, and whether the file is a database
	file          *os.File
	regular       bool        // it is not a pipe or a device
	created       bool        // this run made the file
	hurried       atomic.Bool // Hurry has been called
	touched       bool        // Write has been called
	err           error       // the first failure of a write, kept because Go's profilers drop theirs
}

// OpenOutput opens the file, checks that writing it would destroy neither a database nor one of the run's other files,
// and locks it. The caller closes the output even after an error, unless it is nil.
func (Files) OpenOutput(file platform.File, others []platform.File) (platform.Output, error) {
	o := &output{File: file}
	if err := o.open(); err != nil {
		return nil, cli.CannotWrite(file.Flag, file.Path, err)
	}
	info, err := o.file.Stat()
	if err != nil {
		return o, cli.CannotWrite(file.Flag, file.Path, err)
	}
	o.regular = info.Mode().IsRegular()

	if err := checkOverlap(file, info, others); err != nil {
		return o, err
	}
	return o, cli.CannotWrite(file.Flag, file.Path, o.lock()) // CannotWrite returns nil for nil
}

func (o *output) open() (err error) {
	old, err := os.Stat(o.Path)
	exists := err == nil
	switch {
	case exists && o.Database && !old.Mode().IsRegular() && !old.IsDir():
		return errNotOrdinary
	case exists && old.Mode()&fs.ModeNamedPipe != 0:
		o.file, err = openPipeToWrite(o.Path)
	default:
		o.file, o.created, err = openOrCreate(o.Path)
	}
	return err
}

// openOrCreate opens a file for writing, and reports whether it created the file. It finds that out with O_EXCL, since
// another run may be creating the file at the same time.
func openOrCreate(path string) (file *os.File, created bool, err error) {
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if !errors.Is(err, fs.ErrExist) {
		return file, err == nil, err
	}
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666) // a link may lead to no file yet
	return file, false, err
}

// openPipeToWrite opens a named pipe, and gives up if no reader comes within pipeWait. A plain open would wait for
// ever.
func openPipeToWrite(path string) (*os.File, error) {
	began := time.Now()
	for time.Since(began) < pipeWait {
		file, err := os.OpenFile(path, os.O_WRONLY|nonblocking, 0)
		if !errors.Is(err, syscall.ENXIO) { // ENXIO means that there is no reader yet
			return file, err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, errors.New("it is a pipe that no program reads")
}

// lock keeps other runs from writing the file. Runs share the lock of a database, and need it only
// while the file is empty: after that, its header shows other runs that they must not overwrite it.
func (o *output) lock() error {
	if o.regular && !tryLock(o.file, o.Database) {
		o.created = false // the file is the other run's now, and must not be removed
		return errors.New("another run is writing it")
	}
	if o.Database && isDatabase(o.Path) {
		o.Unlock()
	}
	return nil
}

// Unlock releases the lock, which on some systems would block SQLite's own.
func (o *output) Unlock() { unlock(o.file) }

// Write replaces the old contents on its first call, and appends after that. After a failure it writes nothing more.
func (o *output) Write(p []byte) (n int, err error) {
	if !o.touched && o.regular {
		o.err = o.makeRoom(p)
	}
	o.touched = true
	if o.err == nil {
		n, o.err = o.writeUnlessStalled(p)
	}
	return n, o.err
}

// Hurry makes stuck writes give up soon, because the program has been asked to end. Any goroutine may call it.
func (o *output) Hurry() {
	o.hurried.Store(true)
	_ = o.file.SetWriteDeadline(time.Now().Add(hurriedStallLimit)) // for a write that is waiting now
}

// writeUnlessStalled gives up on a pipe that has stopped being read.
func (o *output) writeUnlessStalled(p []byte) (written int, err error) {
	for {
		limit := stallLimit
		if o.hurried.Load() {
			limit = hurriedStallLimit
		}
		_ = o.file.SetWriteDeadline(time.Now().Add(limit)) // an ordinary file takes no deadline, and needs none
		n, err := o.file.Write(p[written:])
		written += n
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return written, err
		}
		if n == 0 {
			return written, errors.New("the pipe's reader has stopped reading")
		}
	}
}

// makeRoom empties the file, but only after a trial write has shown that the disk has room for the first
// new data beside the old. A temporary file would protect the old data too, but would lose the lock
// and the file's links, and a killed run would leave it behind.
func (o *output) makeRoom(first []byte) error {
	info, err := o.file.Stat()
	if err != nil || info.Size() == 0 {
		return err
	}
	if _, err := o.file.WriteAt(first, info.Size()); err != nil {
		_ = o.file.Truncate(info.Size()) // the write's error is the one to report
		return err
	}
	return o.file.Truncate(0)
}

// Close closes the file, and returns the first failure of a write, if any. It removes a file that this run made and
// never wrote to.
func (o *output) Close() error {
	closeErr := o.file.Close()
	if o.err != nil {
		return o.err
	}
	if closeErr != nil || !o.created || o.touched {
		return closeErr
	}

	// SQLite writes a database without calling Write, so only the size shows that the file is unused.
	if info, err := os.Stat(o.Path); err == nil && info.Size() == 0 {
		return os.Remove(o.Path)
	}
	return nil
}
