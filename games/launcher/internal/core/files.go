package core

import (
	"context"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file handles the files that flags name, such as those of -replay and -record. A program may play several runs,
// since hosting, joining or leaving a network match from a menu starts a new one. Only the first run reads the inputs.

// Input is a file that a flag names, for reading. Declare it with [Flags.Input].
type Input struct {
	Path     string // empty without the flag, and after the first run
	Database bool   // it is a save file, which SQLite opens by itself; see [platform.File]

	flag string
}

// Wanted reports whether this run is to read the file.
func (in *Input) Wanted() bool { return in.Path != "" }

// Output is a file that a flag names, for writing. Declare it with [Flags.Output].
//
// The run opens it before the app is built, and closes it at the end, when it reports any write that has
// failed. The old contents stay until the first write succeeds, so that write should hold all that
// the file needs to be of use.
type Output struct {
	Path     string // empty without the flag
	Database bool   // it is a save file, which SQLite opens by itself; see [platform.File]

	flag string
	file platform.Output // nil outside a run
}

// Wanted reports whether this run is to write the file.
func (o *Output) Wanted() bool { return o.Path != "" }

func (o *Output) Write(p []byte) (int, error) { return o.file.Write(p) }

// Unlock releases the lock that keeps other processes from writing the file. It does nothing if the file is not open.
func (o *Output) Unlock() {
	if o.file != nil {
		o.file.Unlock()
	}
}

// Explain puts the flag and the path in front of an error in writing the file. It returns nil for nil.
func (o *Output) Explain(err error) error { return cli.CannotWrite(o.flag, o.Path, err) }

// openOutputs opens each output whose flag was given. It rejects any that would overwrite an input, another output, a
// save, or a file that another process is writing.
func (r *Run) openOutputs() error {
	var files []platform.File
	if r.configPath != "" {
		files = append(files, platform.File{Flag: "config", Path: r.configPath})
	}
	for _, in := range r.flags.inputs {
		if in.Wanted() {
			files = append(files, platform.File{Flag: in.flag, Path: in.Path, Database: in.Database})
		}
	}

	for _, o := range r.flags.outputs {
		if !o.Wanted() {
			continue
		}
		file := platform.File{Flag: o.flag, Path: o.Path, Database: o.Database, Written: true}
		var err error
		o.file, err = r.Platform.OpenOutput(file, files)
		if err != nil {
			return err
		}
		// Once the program is asked to end, a write that is stuck, as on a pipe that nothing reads, must give up.
		stopWatching := context.AfterFunc(r.Context, o.file.Hurry)
		r.Defer(func() error {
			stopWatching()
			return nil
		})
		files = append(files, file)
	}
	return r.Platform.CheckTogether(files)
}

// closeOutputs closes every open output, and returns the first failure.
func (r *Run) closeOutputs() (first error) {
	for _, o := range r.flags.outputs {
		if o.file == nil {
			continue
		}
		err := o.file.Close()
		o.file = nil
		if first == nil {
			first = o.Explain(err)
		}
	}
	return first
}

// dropUsedFiles clears the paths that the next run must not use. It clears every input, since the next run starts
// afresh. After a network match it also clears the outputs, so that the match's files are not overwritten. The save
// file is the exception, since the next run saves to another slot of it.
func (r *Run) dropUsedFiles() {
	for _, in := range r.flags.inputs {
		in.Path = ""
	}
	for _, o := range r.flags.outputs {
		if r.Online && !o.Database {
			o.Path = ""
		}
	}
}
