package core

import (
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// Input is a file that a flag names, for the first run to read. Declare it with [Flags.Input].
type Input struct {
	Path     string // empty without the flag, and in later runs
	Database bool   // see [platform.File]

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
	Database bool   // see [platform.File]

	flag string
	file platform.Output // nil outside a run
}

// Wanted reports whether this run is to write the file.
func (o *Output) Wanted() bool { return o.Path != "" }

func (o *Output) Write(p []byte) (int, error) { return o.file.Write(p) }

// Unlock is that of [platform.Output]. It does nothing without the flag.
func (o *Output) Unlock() {
	if o.file != nil {
		o.file.Unlock()
	}
}

// Explain puts the flag and the path in front of an error in writing the file. It returns nil for nil.
func (o *Output) Explain(err error) error { return cli.CannotWrite(o.flag, o.Path, err) }

// openOutputs opens each wanted output. It refuses any that would spoil an input,
// another output, a save, or the file of another run.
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

// dropUsedFiles takes away the files that the next run must not use: every input, since that run starts
// afresh, and the outputs that hold a network match. A save file stays, since each run has its own slot.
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
