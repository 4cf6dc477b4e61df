// Package sdlaudio plays an app's mixer on the sound card, through SDL.
//
// SDL's own thread asks the mixer for each buffer, so sound goes on however late a frame is.
// With no sound card, or without cgo, the game runs silently.
package sdlaudio

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// Device is an app's sound card.
type Device struct {
	err  error
	card soundCard
}

// installed is the presentation resource that holds an app's one Device.
type installed struct {
	device *Device `colonnade:"transient"`
}

// Install adds a mixer to app, and plays the mixer on the default device from the first frame until
// [engine.App.Close]. Call it before the app starts. Later calls return the same device.
func Install(app *engine.App) *Device {
	slot := engine.Resource[installed](app.View())
	if slot.device == nil {
		audio.Install(app)
		slot.device = &Device{}
		app.Add(engine.Draw, slot.device.play, engine.Priority(engine.First))
	}
	return slot.device
}

// Err returns why the game is silent, or nil if the device opened or the first frame is yet to come.
func (d *Device) Err() error { return d.err }

// play is the system that opens the card when the app starts, and closes it when the app ends. It has no work
// in a frame.
func (d *Device) play(s *engine.System) func() {
	mixer := audio.MixerOf(s)
	s.OnEnter(func() { d.err = d.card.open(mixer) })
	s.OnExit(d.card.close)
	return func() {}
}
