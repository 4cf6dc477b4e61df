// Package sdlaudio plays an app's mixer on the sound card, through SDL.
//
// SDL's own thread asks the mixer for each buffer, so sound goes on however late a frame is.
// With no sound card, or without cgo, the game runs silently. A device that fails is closed, and the default device is
// opened in its place.
package sdlaudio

import (
	"errors"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// The times that govern opening the device again, in seconds.
const (
	firstDelay   = 0.25 // before the first attempt; each attempt doubles the delay
	longestDelay = 8
	settleTime   = 5    // a device that has played for this long has recovered, so its next failure is a new one
	longestGap   = 0.25 // the most sound that one frame discards while there is no device
)

// Device is an app's sound card.
type Device struct {
	err   error
	mixer *audio.Mixer
	card  soundCard

	delay   float32 // between attempts to open the device; 0 unless it has failed and has yet to recover
	elapsed float32 // since the latest failure or attempt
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

// Err returns why the game is silent, or nil if the device is playing or the first frame is yet to come. A failure
// is also passed to [audio.Mixer.ReportDeviceError], once.
func (d *Device) Err() error { return d.err }

// play is the system that opens the card when the app starts, watches it, and closes it when the app ends.
func (d *Device) play(s *engine.System) func() {
	d.mixer = audio.MixerOf(s)
	s.OnEnter(func() {
		d.err = d.card.open(d.mixer)
		d.mixer.ReportDeviceError(d.err)
	})
	s.OnExit(d.card.close)
	return func() { d.watch(s.Delta()) }
}

// watch notices a device that has failed, and opens the default device in its place. A machine that never had a
// device is left alone, since looking for one can hold up a frame.
func (d *Device) watch(seconds float32) {
	d.elapsed += seconds
	switch {
	case d.card.failed():
		d.fail()
	case d.err == nil && d.elapsed >= settleTime:
		d.delay = 0
	case d.err != nil && d.delay > 0:
		d.card.discard(min(seconds, longestGap))
		if d.elapsed >= d.delay {
			d.err = d.card.open(d.mixer)
			d.delay = min(2*d.delay, longestDelay)
			d.elapsed = 0
		}
	}
}

// fail closes a device that has stopped working, and reports that, unless it had not recovered from its last failure.
func (d *Device) fail() {
	d.card.closeDevice()
	d.err = errors.New("sdlaudio: the sound device has failed or been unplugged; opening the default device again")
	d.elapsed = 0
	if d.delay == 0 {
		d.delay = firstDelay
		d.mixer.ReportDeviceError(d.err)
	}
}
