//go:build js

package webaudio

import (
	"errors"
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// fillInterval is how often the queue is filled besides in frames, which a browser may hold back.
const fillInterval = 20 * time.Millisecond

// gestures are the events after which a browser may allow sound.
var gestures = []string{"keydown", "mousedown", "pointerup", "touchend"}

// Device is a page's sound output.
type Device struct {
	mixer    *audio.Mixer
	document js.Value
	listener js.Func // of the gestures, and of the tab's visibility
	closed   chan struct{}
	reported bool // err has been passed to the mixer

	mutex   sync.Mutex // guards what follows, which events and a timer use too
	err     error
	context js.Value // an AudioContext; undefined until the first gesture
	queue   *queue   // nil until the context has run
}

// installed is the presentation resource that holds an app's one Device.
type installed struct {
	device *Device `colonnade:"transient"`
}

// Install adds a mixer to app, and plays the mixer from the player's first gesture until [engine.App.Close].
// Call it before the app starts. Later calls return the same device.
func Install(app *engine.App) *Device {
	slot := engine.Resource[installed](app.View())
	if slot.device == nil {
		audio.Install(app)
		slot.device = &Device{}
		app.Add(engine.Draw, slot.device.play, engine.Priority(engine.Last))
	}
	return slot.device
}

// Err returns why the game will stay silent, or nil. Waiting for a gesture is no error. A failure is also passed to
// [audio.Mixer.ReportDeviceError], once.
func (d *Device) Err() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.err
}

// play is the system that mixes what each frame has started.
func (d *Device) play(s *engine.System) func() {
	d.mixer = audio.MixerOf(s)
	s.OnEnter(d.open)
	s.OnExit(d.close)
	return func() {
		d.fill()
		if err := d.Err(); err != nil && !d.reported {
			d.reported = true
			d.mixer.ReportDeviceError(err)
		}
	}
}

func (d *Device) open() {
	d.document = js.Global().Get("document")
	if !d.document.Truthy() || !js.Global().Get("AudioContext").Truthy() {
		d.err = errors.New("webaudio: no sound: there is no Web Audio here")
		return
	}
	d.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		d.follow(args[0].Get("type").String() != "visibilitychange")
		return nil
	})
	d.eachEvent("addEventListener")

	d.closed = make(chan struct{})
	go d.fillUntil(d.closed)
}

// eachEvent adds or removes the listener. It captures, so that it hears of gestures that the game consumes.
func (d *Device) eachEvent(method string) {
	for _, name := range gestures {
		d.document.Call(method, name, d.listener, true)
	}
	d.document.Call(method, "visibilitychange", d.listener, true)
}

func (d *Device) fillUntil(closed <-chan struct{}) {
	ticker := time.NewTicker(fillInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			d.fill()
		case <-closed:
			return
		}
	}
}

// follow runs the context while the tab is shown. Some browsers start one only from inside a gesture's handler, and
// not every gesture counts, so each one tries again.
func (d *Device) follow(gesture bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	defer d.catch()
	if gesture && d.context.IsUndefined() && d.err == nil {
		d.createContext()
	}
	if !d.context.Truthy() {
		return
	}
	if d.document.Get("hidden").Bool() {
		d.request("suspend")
	} else if !d.running() {
		d.request("resume")
	}
}

func (d *Device) createContext() {
	d.context = js.Global().Get("AudioContext").New()
	if rate := d.context.Get("sampleRate").Int(); rate < audio.MinRate || rate > audio.MaxRate {
		d.request("close") // the mixer cannot run at the device's own rate, so let the browser resample
		d.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": 48000})
	}
}

// request calls a method of the context that returns a promise. The context's state tells whether that has worked, so a
// rejection is dropped, by handing it to a harmless function.
func (d *Device) request(method string) {
	d.context.Call(method).Call("catch", js.Global().Get("Boolean"))
}

func (d *Device) running() bool { return d.context.Get("state").String() == "running" }

// fill tops up the queue. It also notices the gestures that have no event here: one made while the game was loading,
// and a gamepad's button.
func (d *Device) fill() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	defer d.catch()
	if d.err != nil || d.closed == nil {
		return
	}
	if d.context.IsUndefined() {
		activation := js.Global().Get("navigator").Get("userActivation")
		if !activation.Truthy() || !activation.Get("hasBeenActive").Bool() || d.document.Get("hidden").Bool() {
			return
		}
		d.createContext()
	}
	if !d.running() {
		return
	}
	if d.queue == nil {
		d.queue = newQueue(d.context, d.mixer)
	}
	d.queue.fill()
}

// catch is deferred to turn an exception into the device's error. The game then goes on silently.
func (d *Device) catch() {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		d.err = fmt.Errorf("webaudio: no sound: %w", thrown)
		d.disconnect()
	default:
		panic(thrown)
	}
}

func (d *Device) disconnect() {
	if d.queue != nil {
		d.queue.output.Close()
		d.queue = nil
	}
}

func (d *Device) close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed == nil {
		return
	}
	close(d.closed)
	d.closed = nil
	d.eachEvent("removeEventListener")
	d.listener.Release()
	d.disconnect()
	if d.context.Truthy() {
		d.request("close")
		d.context = js.Undefined()
	}
}
