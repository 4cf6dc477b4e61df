// Package node is the launcher's platform for a js/wasm build under Node: files on a disk, and no window or sound.
package node

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/disk"
)

// Platform implements [platform.Platform].
type Platform struct{ disk.Files }

// OpenWindow fails, even for a window that is offscreen.
func (Platform) OpenWindow(_ *engine.App, o platform.WindowOptions) (platform.Window, error) {
	if o.Offscreen {
		return nil, errors.New("nothing can be drawn under Node, which has no WebGL; open the game in a browser")
	}
	return nil, fmt.Errorf("%w: under Node there is no window", platform.ErrNoDisplay)
}

// OpenOutput refuses a SQLite database as the file to save in. Otherwise saving would fail only when the run ends.
func (p Platform) OpenOutput(file platform.File, others []platform.File) (platform.Output, error) {
	if file.Database && p.isSQLite(file.Path) {
		return nil, cli.Usagef("-%s: %s is a SQLite database, which this build can only read; save to another file", file.Flag, file.Path)
	}
	return p.Files.OpenOutput(file, others)
}

func (p Platform) isSQLite(path string) bool {
	const magic = "SQLite format 3\x00"
	file, _, err := p.OpenInput(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	header := make([]byte, len(magic))
	_, err = file.ReadAt(header, 0)
	return err == nil && string(header) == magic
}

// InstallSound adds nothing.
func (Platform) InstallSound(*engine.App) {}

// Loop sleeps between frames.
func (Platform) Loop(frame platform.Frame) { platform.SleepingLoop(frame) }
