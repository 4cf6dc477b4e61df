// Package kept is the launcher's feature that makes the player's settings, and resources such as
// best scores, last from one run to the next. Each is a TOML file in the game's own folder.
package kept

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// To "keep" a value is to store it in such a file. A "remembered" resource is one that the game has passed to
// launcher.Remember. The files are read before the game starts, and written at exit and on each launcher.Keep event.

// settingsName is the name of the settings' file, which no remembered resource may take.
const settingsName = "settings"

type feature struct {
	requests core.Source[struct{}] // makes readers of launcher.Keep events

	folder   string        // empty if this program keeps nothing
	settings settings.Kept // the settings' file, which is read once, before the first run
	values   []keptValue   // the present run's remembered resources and settings
}

// keptValue is a resource of the presentation, with its file.
type keptValue struct {
	name     string
	resource any // a pointer
	file     *settings.Kept
	failure  string // the latest write's error, so that it is reported only once; empty after a success
}

// New returns the feature. It belongs first in the program's list of features, since the others need the settings that
// it reads. In each run the launcher calls open before it builds the app, attach as it does so, and prepare afterwards.
func New(requests core.Source[struct{}]) core.Feature {
	f := &feature{requests: requests}
	return core.Feature{Open: f.open, Attach: f.attach, Prepare: f.prepare, Suspend: f.write}
}

func (f *feature) path(name string) string { return filepath.Join(f.folder, name+".toml") }

// open reads the kept settings, and uses them in place of the game's defaults, so -config and the flags still override
// them. Those two have already been validated, so a failure here is blamed on the kept file. Tests, headless runs and
// replays keep nothing.
func (f *feature) open(r *core.Run) error {
	if !r.First || !r.Personal || r.Headless || r.Replaying { // Personal is false in a test
		return nil
	}
	folder, err := r.Platform.Folder(r.Game.Name)
	if err != nil {
		r.Warn("settings and scores will not be kept: %v", err)
		return nil
	}
	f.folder = folder

	path := f.path(settingsName)
	game := r.Game
	f.settings = settings.Kept{
		Files:    r.Platform,
		Path:     path,
		Defaults: game.Defaults,
		Validate: func(value any, lines settings.Lines) error { return game.ValidateFile(value, path, lines) },
	}
	stored, err := f.settings.Read()
	if err != nil {
		complainOfUnread(r, err)
	} else if err := r.Reconfigure(stored); err != nil {
		complain(r, fmt.Errorf("ignoring %s, which does not go with this run's settings: %w", path, err))
	}
	return nil
}

// prepare loads each remembered resource from its file. It then records the starting value of those resources and of
// the settings, so that only later changes are written.
func (f *feature) prepare(r *core.Run) error {
	f.values = nil
	if f.folder == "" {
		return nil
	}
	for _, each := range engine.Resource[remembered](r.App.View()).list {
		file := &settings.Kept{Files: r.Platform, Path: f.path(each.name), Defaults: each.zero, Merge: each.merge}
		stored, err := file.Read()
		if err != nil {
			complainOfUnread(r, err)
		}
		each.set(stored)
		f.values = append(f.values, keptValue{name: each.name, resource: each.resource, file: file})
	}
	// LiveSettings is the presentation's copy of the settings, which menus change.
	f.values = append(f.values, keptValue{name: settingsName, resource: r.LiveSettings, file: &f.settings})

	for _, v := range f.values {
		if err := v.file.Track(v.resource); err != nil {
			return fmt.Errorf("cannot keep the %s: %w", v.name, err)
		}
	}
	r.Defer(func() error { // after the exit hooks, and after a failure too
		f.write(r)
		return nil
	})
	return nil
}

// write stores each changed value in its file. A failure is reported once, the game goes on, and the next write tries again.
func (f *feature) write(r *core.Run) {
	for i := range f.values {
		v := &f.values[i]
		err := v.file.Write(v.resource)
		if err == nil {
			v.failure = ""
			continue
		}
		if failure := cli.Cause(err).Error(); failure != v.failure {
			v.failure = failure
			complain(r, fmt.Errorf("the %s were not kept: %w", v.name, err))
		}
	}
}

// attach adds the system that handles launcher.Keep events.
func (f *feature) attach(r *core.Run) {
	r.App.Add(engine.Draw, func(s *engine.System) func() {
		requests := f.requests(s)
		warned := false
		return func() {
			if len(requests()) == 0 {
				return
			}
			if f.folder == "" && !warned {
				warned = true
				r.Say("the game asked to keep its settings and scores, which this run does not do")
			}
			f.write(r)
			r.Setup = r.Game.Setup(r.LiveSettings) // a menu may have rebound the keys for quick saving and loading
		}
	}, engine.Named("launcher.keep"), engine.Notified())
}

func complain(r *core.Run, err error) { r.Complain(core.Message{Kind: core.KeepFailed, Err: err}) }

func complainOfUnread(r *core.Run, err error) {
	if errors.Is(err, platform.ErrForbidden) {
		complain(r, fmt.Errorf("settings, scores and saves will not be kept: %w", err))
		return
	}
	complain(r, fmt.Errorf("%w; the file is ignored and left as it is, so mend or remove it", err))
}
