// Package mappings is the launcher's feature that reads extra gamepad mappings, in the form of SDL's
// gamecontrollerdb.txt: from the game's assets, from the player's folders, and from the file of -gamepad-mappings.
// Where two files map one gamepad, the later of that list wins.
package mappings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	flagName = "gamepad-mappings"
	fileName = "gamecontrollerdb.txt"
	maxBytes = 8 << 20 // the community's whole file is under 1 MiB
)

type feature struct {
	flag  core.Input
	given file // that of the flag, which is read once
}

// file is a file of mappings, or the reason why it could not be read.
type file struct {
	path string
	data []byte
	err  error
}

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Check: f.readGiven, Prepare: f.add}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Input(&f.flag, flagName, "read more gamepad mappings from `FILE`, in the form of SDL's "+fileName)
}

// readGiven refuses a run whose flag names a file that cannot be read, or that has mistakes and no mapping.
func (f *feature) readGiven(r *core.Run) error {
	if !f.flag.Wanted() {
		return nil
	}
	f.given = readFile(r, f.flag.Path)
	var trial input.Devices
	if err := f.given.addTo(&trial); err != nil && len(trial.Mappings()) == 0 {
		return cli.InFlag(flagName, err)
	}
	if len(trial.Mappings()) == 0 {
		r.Warn("-%s: %s has no mapping for this platform", flagName, f.flag.Path)
	}
	return nil
}

// add gives the run's devices the mappings of every file. A mistake in one is no reason to stop the game.
func (f *feature) add(r *core.Run) error {
	var files []file
	if r.Window != nil {
		files = usualFiles(r)
	}
	if f.given.path != "" {
		files = append(files, f.given)
	}
	for _, each := range files {
		err := each.addTo(input.DevicesOf(r.App))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && r.First {
			r.Complain(core.Message{Kind: core.AssetFailed, Err: err})
		}
	}
	return nil
}

// usualFiles reads the files that need no flag. Most of them do not exist.
func usualFiles(r *core.Run) []file {
	files := []file{readAsset(r)}
	if !r.Personal || r.Headless { // Personal is false in a test
		return files
	}
	if runtime.GOOS == "js" { // a browser maps gamepads itself, and each file would be a request to the page's host
		return files
	}
	if program, err := os.Executable(); err == nil {
		files = append(files, readFile(r, filepath.Join(filepath.Dir(program), fileName)))
	}
	if folder, err := r.Platform.Folder(r.Game.Name); err == nil { // the feature that keeps settings reports a failure
		files = append(files, readFile(r, filepath.Join(folder, fileName)))
	}
	return files
}

func readAsset(r *core.Run) file {
	source, err := asset.Of(r.App).Files().Open(fileName)
	if err != nil {
		return file{path: fileName, err: err}
	}
	return read(fileName, source, source)
}

func readFile(r *core.Run, path string) file {
	source, size, err := r.Platform.OpenInput(path)
	if err != nil {
		return file{path: path, err: err}
	}
	return read(path, io.NewSectionReader(source, 0, size), source)
}

func read(path string, source io.Reader, closer io.Closer) file {
	data, err := io.ReadAll(io.LimitReader(source, maxBytes+1))
	_ = closer.Close() // it was only read
	if len(data) > maxBytes {
		err = fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)
	}
	return file{path: path, data: data, err: err}
}

// addTo adds the file's mappings to devices. Its error names the file.
func (f file) addTo(devices *input.Devices) error {
	if f.err != nil {
		return fmt.Errorf("cannot read %s: %w", f.path, cli.Cause(f.err))
	}
	if err := devices.AddMappings(f.data); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return nil
}
