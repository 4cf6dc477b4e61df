package launcher

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// pipePatience is how long a named pipe may wait for its reader, which a script may start just after the game.
const pipePatience = 2 * time.Second

// output is a file that a flag names. It is opened before the run, to learn early that it cannot be
// written, but left as it was until the first write. If that write fails, the old data stays, so
// a [valve] gathers into it all that the file needs to be of use.
type output struct {
	flag, path string
	file       *os.File
	regular    bool // not a pipe or a device
	created    bool
	written    bool
	err        error // the first from a write, since the profilers drop theirs
}

func (o *output) declare(flags *flag.FlagSet, name, usage string) {
	o.flag = name
	flags.Func(name, usage, fileName(&o.path))
}

func (o *output) wanted() bool { return o.path != "" }

// isSave is true of the one output that SQLite writes, and that runs may share.
func (o *output) isSave() bool { return o.flag == "save" }

func (o *output) open() (info fs.FileInfo, err error) {
	old, absent := os.Stat(o.path)
	switch {
	case absent == nil && o.isSave() && !old.Mode().IsRegular() && !old.IsDir():
		return nil, errors.New("it is not an ordinary file")
	case absent == nil && old.Mode()&fs.ModeNamedPipe != 0:
		o.file, err = openPipe(o.path)
	default:
		o.file, o.created, err = openOrCreate(o.path)
	}
	if err != nil {
		return nil, err
	}
	info, err = o.file.Stat()
	o.regular = err == nil && info.Mode().IsRegular()
	return info, err
}

// openOrCreate asks the system whether it made the file, since another run may be making it too.
func openOrCreate(path string) (file *os.File, created bool, err error) {
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if !errors.Is(err, fs.ErrExist) {
		return file, err == nil, err
	}
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666) // a link may lead to no file yet
	return file, false, err
}

// openPipe gives up where a plain open would wait for a reader for ever.
func openPipe(path string) (*os.File, error) {
	for began := time.Now(); time.Since(began) < pipePatience; time.Sleep(10 * time.Millisecond) {
		file, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		if !errors.Is(err, syscall.ENXIO) {
			return file, err
		}
	}
	return nil, errors.New("it is a pipe that no program reads")
}

// claim keeps other runs from writing the file. A save needs that only while it is empty:
// afterwards its header shows what it is.
func (o *output) claim() error {
	if o.regular && lockedByAnother(o.file, o.isSave()) {
		o.created = false // the file is the other run's now, and must not be removed
		return errors.New("another run is writing it")
	}
	if o.isSave() && isDatabase(o.path) {
		o.yield()
	}
	return nil
}

// yield gives up the claim. On some systems it would be in the way of SQLite's own locks.
func (o *output) yield() {
	if o.file != nil {
		unlock(o.file)
	}
}

func (o *output) Write(p []byte) (n int, err error) {
	if !o.written && o.regular {
		o.err = o.makeRoom(p)
	}
	o.written = true
	if o.err == nil {
		n, o.err = o.file.Write(p)
	}
	return n, o.err
}

// makeRoom empties the file, once it has seen that first can be written after the old data. A temporary
// file would do as much, but would lose the lock and the file's links, and be left behind by a kill.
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

// close reports any failure to write. A file made for nothing is removed.
func (o *output) close() error {
	if o.file == nil {
		return nil
	}
	if err := o.file.Close(); o.err == nil {
		o.err = err
	}
	// SQLite writes a save by itself.
	if info, err := os.Stat(o.path); err == nil && info.Size() == 0 && o.err == nil && o.created && !o.written {
		o.err = os.Remove(o.path)
	}
	return o.explain(o.err)
}

func (o *output) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("-%s: cannot write %s: %w", o.flag, o.path, cause(err))
}

// cause drops the operation and the path from a file error.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
