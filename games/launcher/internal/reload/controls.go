//go:build !js

package reload

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// This file has the keys, and what is drawn over the game.

// messageKind is the kind of this feature's messages. No player sees them, so package launcher has no name for it.
const messageKind = "dev"

func (f *feature) attachKeys(r *core.Run) {
	if !r.Headless {
		r.App.Add(engine.Sample, f.keys, engine.Named("launcher.devKeys"), engine.Allocates())
	}
}

// keys is the system that turns keys into orders. F12 is the one function key that no bundled game uses.
func (f *feature) keys(s *engine.System) func() {
	keys := engine.ReadResource[input.State](s)
	// A modifier may have been let go again within the same frame.
	isDown := func(key input.Key) bool { return keys.Held(key) || keys.Released(key) }
	return func() {
		shift := isDown(input.KeyLeftShift) || isDown(input.KeyRightShift)
		control := isDown(input.KeyLeftCtrl) || isDown(input.KeyRightCtrl)
		switch {
		case keys.Pressed(input.KeyF12) && shift:
			f.supervisor.add(devproto.Order{Verb: devproto.Afresh})
		case keys.Pressed(input.KeyF12):
			f.supervisor.add(devproto.Order{Verb: devproto.Back})
		case keys.Pressed(input.KeyG) && control && f.heldPause:
			f.supervisor.add(devproto.Order{Verb: devproto.Resume})
		}
	}
}

func (f *feature) goBack() {
	if err := f.recorder.goBack(); err != nil {
		f.run.Complain(core.Message{Kind: messageKind, Err: fmt.Errorf("cannot go back: %w", err)})
	}
}

// resume ends a pause that was carried over. The menu that began it has not been, so the game may have no way to.
func (f *feature) resume() {
	if !f.heldPause {
		f.run.Say("go ends a pause that was carried over, and there is none")
		return
	}
	f.heldPause = false
	f.run.App.SetTimeScale(1)
}

func (f *feature) status(*core.Run) core.Message {
	m := core.Message{Kind: messageKind}
	switch {
	case f.problem != "":
		m.Text = "The build failed, so this is the old program.\n" + f.problem
	case f.heldPause:
		m.Text = "Paused, as before the reload. Ctrl+G plays on"
	case f.recorder.isRepeating():
		m.Text = fmt.Sprintf("Repeating your input for %.0f s more", f.recorder.timeToRepeat().Seconds())
	}
	return m
}
