//go:build !js && !noinspector

package inspector

import (
	"errors"
	"iter"
	"net"

	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/physics"
)

type feature struct {
	address string // the value of -inspect; empty without the flag
	scene   scene
}

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Check: f.check, Prepare: f.prepare, Start: f.start, Stepped: f.scene.stepped}
}

func (f *feature) flags(flags *core.Flags) {
	const usage = "serve the inspector and pprof at `ADDR`, such as 127.0.0.1:0; a headless game then runs in real time"
	flags.Func("inspect", usage, func(address string) error {
		if !cli.HasPort(address) {
			return errors.New("must be an address with a port, such as 127.0.0.1:0 or :8080")
		}
		f.address = address
		return nil
	})
}

// check allows -headless together with -inspect, even for a game that never ends. The launcher rejects a headless run
// that has neither -ticks nor an end, unless HasOwnEnd says that something else will stop it.
func (f *feature) check(r *core.Run) error {
	if f.address != "" {
		r.HasOwnEnd = true // the person who uses the inspector ends the run
	}
	return nil
}

// prepare gives a headless game its presentation, so that the scene can show what the game would draw.
func (f *feature) prepare(r *core.Run) error {
	if f.address != "" {
		f.scene = scene{viewer: r.PresentUnseen()}
	}
	return nil
}

// start serves the inspector, and makes the loop run each frame through it, so that it can pause and rewind.
func (f *feature) start(r *core.Run) error {
	if f.address == "" {
		return nil
	}
	settings, err := r.Origin.Text() // the settings that the simulation was built with
	if err != nil {
		return cli.InFlag("inspect", err)
	}
	offered := offerMenus(r.App)
	options := inspect.Options{
		Addr:     f.address,
		Game:     r.Game.Name,
		Settings: settings,
		Replay:   r.Playback,   // nil unless a replay drives the game
		Over:     r.Loop.AtEnd, // reports whether the run has reached -ticks or the game's end
		Preview:  f.scene.preview(r.App),
		Validate: validator(r, offered),
		Log:      func(message string) { r.Say("%s", message) },
	}
	if earlier := core.ReloadingOf(r).Inspection; earlier.Port != "" { // under colonnade dev, an open page carries on
		host, _, _ := net.SplitHostPort(f.address) // the flag has been checked
		options.Addr = net.JoinHostPort(host, earlier.Port)
		options.Token = earlier.Token
		options.Paused = earlier.Paused
	}
	if physics.Installed(r.App) {
		options.Outlines = outlines(physics.Outlines(r.App))
	}

	inspector, err := inspect.Open(r.App, options)
	if err != nil {
		return cli.InFlag("inspect", err)
	}
	r.Defer(func() error { // when the run ends
		inspector.Close()
		return nil
	})
	r.Say("inspector at %s", inspector.URL())

	r.Loop.Controller = inspector
	r.Loop.Rate = core.WatchedRate
	r.Loop.Progress = nil // the inspector's page shows the tick
	return nil
}

// outlines gives the inspector the colliders, joints and contacts to draw.
func outlines(lines iter.Seq[physics.Line]) iter.Seq[inspect.Outline] {
	return func(yield func(inspect.Outline) bool) {
		for line := range lines {
			faint := line.Kind == physics.SensorLine || line.Kind == physics.ContactLine
			if !yield(inspect.Outline{Entity: line.Entity, From: line.From, To: line.To, Faint: faint}) {
				return
			}
		}
	}
}
