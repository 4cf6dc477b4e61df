//go:build !js

package reload

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file writes and loads a world's file. That is one line of JSON about the program that wrote it, and then an
// encoded snapshot.

const worldPrefix = "world-"

// outline describes a program, so that a later one can tell what has been edited.
type outline struct {
	Systems  map[string]string // the simulation's, by name: the phase of each, and what it reads and writes
	Defaults map[string]string // see defaults.digests
}

// loader moves worlds between files and one app.
type loader struct {
	run      *core.Run
	folder   string
	outline  outline
	defaults defaults
	reported []string // the losses that have been printed
}

// newLoader must be called before the app starts.
func newLoader(r *core.Run, folder string) (*loader, error) {
	schedule, err := r.App.Schedule() // it calls the set-up functions, which make the resources
	if err != nil {
		return nil, err
	}
	l := &loader{run: r, folder: folder, defaults: defaultsOf(r.App)}
	l.outline = outline{Systems: describeSystems(schedule), Defaults: l.defaults.digests()}
	return l, nil
}

func newWorldName() string { return worldPrefix + rand.Text() }

// write stores a snapshot under a name. It may run on any goroutine.
func (l *loader) write(name string, state *engine.Snapshot) error {
	data, err := state.Encode()
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(l.folder, name))
	if err != nil {
		return err
	}
	err = json.NewEncoder(file).Encode(l.outline)
	if err == nil {
		_, err = file.Write(data)
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(file.Name()) // the disk may be full; the next history to be written removes it otherwise
	}
	return err
}

// load puts a stored world into the app, and says what has been lost or changed on the way. It overwrites scratch.
func (l *loader) load(name string, scratch *engine.Snapshot) error {
	content, err := os.ReadFile(filepath.Join(l.folder, name))
	if err != nil {
		return err
	}
	head, data, _ := bytes.Cut(content, []byte("\n"))
	var earlier outline
	if err := json.Unmarshal(head, &earlier); err != nil {
		return fmt.Errorf("%s is damaged: %w", name, err)
	}

	r := l.run
	renamed := renamedSystems(earlier.Systems, l.outline.Systems)
	for _, names := range renamed {
		r.App.Renamed(names.old, names.current)
	}
	losses, err := scratch.DecodeRetimed(r.App, data)
	if err != nil {
		return err
	}
	if err := scratch.Restore(r.App); err != nil {
		return err
	}

	for _, names := range renamed {
		r.Say("%s takes over the state of %s; for old saves to load whole, add app.Renamed(%[2]q, %[1]q)", names.current, names.old)
	}
	for _, loss := range losses {
		if !slices.Contains(l.reported, loss) {
			l.reported = append(l.reported, loss)
			r.Warn("not carried over: %s", loss)
		}
	}
	applied, kept := l.defaults.applyEdits(earlier.Defaults)
	if len(applied) > 0 {
		r.Say("now as the new code sets it: %s", strings.Join(applied, ", "))
	}
	if len(kept) > 0 {
		r.Say("left as the game has changed it, though the new code starts with another value: %s", strings.Join(kept, ", "))
	}
	return nil
}
