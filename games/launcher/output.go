package launcher

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
)

// output is a file that a flag names. It is opened before the run, to learn
// early that it cannot be written, but left as it was until the first write.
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

// openOutputs opens each wanted output, and refuses to let one overwrite another or an input.
func openOutputs(outputs []*output, inputs map[string]string) error {
	taken := map[string]fs.FileInfo{}
	for name, path := range inputs {
		if info, err := os.Stat(path); err == nil {
			taken[name] = info
		}
	}
	for _, o := range outputs {
		if !o.wanted() {
			continue
		}
		info, err := o.open()
		if err != nil {
			return o.explain(err)
		}
		for other, theirs := range taken {
			if o.regular && os.SameFile(info, theirs) && (o.flag != "save" || other != "load") {
				return usagef("-%s and -%s both name %s; give each its own file", other, o.flag, o.path)
			}
		}
		taken[o.flag] = info
	}
	return nil
}

func (o *output) open() (fs.FileInfo, error) {
	_, absent := os.Lstat(o.path)
	file, err := os.OpenFile(o.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	o.file, o.created = file, errors.Is(absent, fs.ErrNotExist)
	info, err := file.Stat()
	o.regular = err == nil && info.Mode().IsRegular()
	return info, err
}

func (o *output) Write(p []byte) (n int, err error) {
	if !o.written && o.regular {
		o.err = o.file.Truncate(0)
	}
	o.written = true
	if o.err == nil {
		n, o.err = o.file.Write(p)
	}
	return n, o.err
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
