package input

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
)

// Devices is where a source reports what the user does. Each change takes effect
// in the next tick. Use it from the goroutine that runs the app.
type Devices struct {
	installed bool
	queue     []change
	// As they will be once the queue has been played.
	down    [keyCount]bool
	pointer engine.Vec2
}

// change is a key going down or up, and where the pointer was at the time.
type change struct {
	key     Key
	down    bool
	pointer engine.Vec2
}

// DevicesOf returns the devices of app, which reads them if [Install] was called.
func DevicesOf(app *engine.App) *Devices { return engine.Resource[Devices](app.View()) }

// Press puts a key or button down. It does nothing if that is down already.
func (d *Devices) Press(key Key) { d.set("Press", key, true) }

// Release lets a key or button up. It does nothing if that is up already.
func (d *Devices) Release(key Key) { d.set("Release", key, false) }

// Tap presses a key or button and releases it at once.
func (d *Devices) Tap(key Key) {
	d.set("Tap", key, true)
	d.set("Tap", key, false)
}

// ReleaseAll lets everything up, as is needed when the window loses the focus
// and will not hear of releases.
func (d *Devices) ReleaseAll() {
	for key, down := range &d.down {
		if down {
			d.Release(Key(key))
		}
	}
}

// MovePointer puts the pointer at a position in window points, from the top left.
func (d *Devices) MovePointer(to engine.Vec2) { d.pointer = to }

func (d *Devices) set(operation string, key Key, down bool) {
	mustExist(operation, key)
	if d.down[key] != down {
		d.down[key] = down
		d.queue = append(d.queue, change{key, down, d.pointer})
	}
}

func mustExist(operation string, key Key) {
	if !key.Valid() {
		panic(fmt.Sprintf("input: %s %v: there is no such key; use one of the package's constants, or ParseKey", operation, key))
	}
}
