//go:build !js && !noinspector

package inspect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// This file saves and loads levels. A level is a save file that the browser downloads or uploads, so the inspector's page
// never names a path on the game's machine. A slot is one named save in such a file. A save's losses describe the data in it
// that could not be loaded.
const (
	levelSlot = "level"
	maxLevel  = 256 << 20 // the largest upload, in bytes
)

// withTempFile calls use with the path of a temporary file, and replies with use's error, if any.
func withTempFile(w http.ResponseWriter, use func(path string) error) {
	folder, err := os.MkdirTemp("", "colonnade-level")
	if err == nil {
		defer func() { _ = os.RemoveAll(folder) }() // if this fails, the system clears it in time
		err = use(filepath.Join(folder, "level.db"))
	}
	if err != nil {
		fail(w, withoutFolder(err, folder))
	}
}

// withoutFolder takes the temporary folder's path out of an error's message.
func withoutFolder(err error, folder string) error {
	if folder == "" || !strings.Contains(err.Error(), folder) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), folder+string(filepath.Separator), ""))
}

// withFile opens a save file, and has the app's goroutine use it. The file must stay open until
// that work is over, so withFile goes on waiting even if the client has gone.
func (i *Inspector) withFile(r *http.Request, path string, use func(*save.File) (any, error)) (any, error) {
	file, err := save.Open(path, i.options.Game)
	if err != nil {
		return nil, err
	}
	file.Settings = i.options.Settings
	reply, _, err := i.submit(context.WithoutCancel(r.Context()), func(time.Time) (any, error) { return use(file) })
	return reply, errors.Join(err, file.Close())
}

// saveLevel replies with a save file of the running game, for the browser to download.
func (i *Inspector) saveLevel(w http.ResponseWriter, r *http.Request) {
	withTempFile(w, func(path string) error {
		// Only the snapshot is taken on the app's goroutine. Closing the file waits until the save is written.
		_, err := i.withFile(r, path, func(file *save.File) (any, error) { return file.Save(i.app, levelSlot) })
		if err == nil {
			w.Header().Set("Content-Type", "application/vnd.sqlite3")
			http.ServeFile(w, r, path)
		}
		return err
	})
}

// loadLevel stores the uploaded save file, and imports it; see importLevel.
func (i *Inspector) loadLevel(w http.ResponseWriter, r *http.Request) {
	withTempFile(w, func(path string) error {
		upload, err := os.Create(path)
		if err != nil {
			return err
		}
		if err := errors.Join(receive(upload, w, r, maxLevel), upload.Close()); err != nil {
			return err
		}
		replace := r.URL.Query().Has("replace")
		reply, err := i.withFile(r, path, func(file *save.File) (any, error) { return i.importLevel(file, replace) })
		if err == nil {
			err = respond(w, reply)
		}
		return err
	})
}

// importLevel adds the entities of a file's latest save to the world, or, if replace is set, replaces the world with the save.
func (i *Inspector) importLevel(file *save.File, replace bool) (*edited, error) {
	if err := i.editableNow(); err != nil {
		return nil, err
	}
	slots, err := file.Slots()
	if err != nil {
		return nil, err
	}
	if len(slots) == 0 {
		return nil, errors.New("the file holds no level")
	}

	read := i.readLevel
	label := "add a level"
	if replace {
		read = i.readState
		label = "load a level"
	}
	change, losses, err := read(file, slots[0].Name)
	if err != nil {
		return nil, err
	}
	// Apply the change as an edit that can be undone. The empty string means that it is not part of a drag.
	_, err = i.apply(i.history.Journal().Do(change, label, ""))
	return &edited{Losses: losses}, err
}

// readLevel returns the change that adds a save's entities to the world, and the save's losses.
func (i *Inspector) readLevel(file *save.File, slot string) (edit.Change, []string, error) {
	level, losses, err := file.Level(i.app, slot)
	return edit.Spawn(func(w *archetype.World) []archetype.Entity { return w.SpawnLevel(level) }), losses, err
}

// readState returns the change that replaces the world with a save. It loads the save only to take a
// snapshot, which the history can restore again without the file, and then puts the world back.
func (i *Inspector) readState(file *save.File, slot string) (edit.Change, []string, error) {
	var before, after engine.Snapshot
	if err := before.Take(i.app); err != nil {
		return nil, nil, err
	}
	losses, err := file.Load(i.app, slot)
	if err != nil {
		return nil, nil, err
	}
	err = after.Take(i.app)
	if i.app.Done() {
		err = fmt.Errorf("the game in %q has quit, so it can only be added", slot)
	}
	err = errors.Join(err, before.Restore(i.app))
	i.acceptState() // so that the inspector does not take these two restores for the game's own
	return edit.Restore{State: &after}, losses, err
}
