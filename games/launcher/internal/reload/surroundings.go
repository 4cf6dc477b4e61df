//go:build !js

package reload

import (
	"image"
	"net/url"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// surroundings is all that a program leaves to the next besides the simulation.
type surroundings struct {
	Window     platform.Placement
	AskedSize  image.Point // of the window, by the game's Setup
	Paused     bool        // the game has set a time scale of 0
	Inspection core.Inspection
}

// inspector is the loop's controller in a run with -inspect.
type inspector interface {
	URL() string
	Paused() bool
}

func (f *feature) surroundingsPath() string {
	return filepath.Join(f.supervisor.Folder, "surroundings.json")
}

// readSurroundings has the window open where the one before was. An edit of the window's size takes effect.
func (f *feature) readSurroundings() error {
	if err := devproto.Read(f.surroundingsPath(), &f.surroundings); err != nil {
		return err
	}
	r := f.run
	placer, ok := r.Platform.(platform.Placer)
	at := f.surroundings.Window
	if !ok || at.Bounds.Empty() {
		return nil
	}
	setup := r.Game.Setup(r.Settings)
	at.FollowSize(f.surroundings.AskedSize, image.Pt(setup.Width, setup.Height))
	r.Platform = placer.Placing(at)
	return nil
}

// storeSurroundings writes them if they have changed. The next window takes the keyboard only if passFocus is set, and
// this one has it.
func (f *feature) storeSurroundings(passFocus bool) {
	r := f.run
	now := f.surroundings
	now.Paused = r.App.TimeScale() == 0
	if placer, ok := r.Platform.(platform.Placer); ok && r.Visible {
		now.AskedSize = image.Pt(r.Setup.Width, r.Setup.Height)
		now.Window = placer.PlacementOf(r.Window)
		now.Window.Focused = now.Window.Focused && passFocus
	}
	if open, ok := r.Loop.Controller.(inspector); ok {
		now.Inspection.Paused = open.Paused()
		if now.Inspection.Port == "" {
			address, _ := url.Parse(open.URL()) // the inspector has made it from an address that it listens on
			now.Inspection.Port = address.Port()
			now.Inspection.Token = address.Query().Get("token")
		}
	}
	if now == f.surroundings {
		return
	}
	f.surroundings = now
	if err := devproto.Write(f.surroundingsPath(), now); err != nil {
		f.recorder.warnOnce("the window's place cannot be carried over", err)
	}
}
