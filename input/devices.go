package input

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// Devices is where an input source, such as package sdlinput or a test, reports what the user does. Each change
// takes effect in the next tick. Use it from the goroutine that runs the app.
type Devices struct {
	// DeadZone is how far a stick must lean before it counts, from 0 to 0.9. Zero means 0.2.
	// A trigger's dead zone is half as large.
	DeadZone float32

	// Hysteresis is how far the second stick or a trigger must move before the simulation sees a change, as a share of
	// its travel, up to 0.25. Zero means 0.03. It hides trembling, which would cost rollbacks in network play.
	Hysteresis float32

	labels    map[Key]string // of the keys that the layout names
	mappings  []string       // see AddMappings
	damping   float32        // 1 minus the strength of rumble
	rumbledAt time.Time      // the time of the latest RumbleRequests

	installed bool    // Install has been called
	queue     []Event // reported, and not yet applied by a tick
	// The rest is the devices' state as it will be once the queue has been applied.
	down     []deviceKey
	pointer  engine.Vec2
	gamepads [MaxGamepads]gamepadSlot
}

// deviceKey is a key on one device. For the keyboard and the mouse, gamepad is 0.
type deviceKey struct {
	key     Key
	gamepad int
}

// DevicesOf returns the devices of app. The app reads them only if [Install] was called.
func DevicesOf(app *engine.App) *Devices { return engine.Resource[Devices](app.View()) }

// Press puts a key down, unless it is down already. A gamepad's key is pressed on gamepad 0.
func (d *Devices) Press(key Key) { d.set("Press", deviceKey{key: key}, true) }

// Release lets a key up, unless it is up already.
func (d *Devices) Release(key Key) { d.set("Release", deviceKey{key: key}, false) }

// Tap presses a key and releases it at once.
func (d *Devices) Tap(key Key) {
	d.set("Tap", deviceKey{key: key}, true)
	d.set("Tap", deviceKey{key: key}, false)
}

// Repeat reports the system's auto-repeat of a key, if the key is down. Its only effect is an [Event].
func (d *Devices) Repeat(key Key) {
	if d.isDown(key) {
		d.report(Event{Kind: Repeat, Key: key})
	}
}

// Type reports text that was typed or pasted. Bytes that are not UTF-8 become U+FFFD.
func (d *Devices) Type(text string) {
	if text != "" {
		d.report(Event{Kind: Typed, Text: strings.ToValidUTF8(text, "\uFFFD")})
	}
}

// Shortcut reports [Copy], [Cut] or [SelectAll]. A paste is reported by [Devices.Type].
func (d *Devices) Shortcut(kind EventKind) {
	if kind != Copy && kind != Cut && kind != SelectAll {
		misuse("Shortcut", kind, "that kind is not a shortcut", "use Copy, Cut or SelectAll")
	}
	d.report(Event{Kind: kind})
}

// Scroll reports a turn of the wheel, in notches, which may be fractional. Positive X is to the right, and
// positive Y is away from the user.
func (d *Devices) Scroll(notches engine.Vec2) {
	if size := notches.Len(); size > 0 && size <= math.MaxFloat32 {
		d.report(Event{Kind: Scrolled, Wheel: notches})
	}
}

// MovePointer puts the pointer at a position in window points, from the top left.
func (d *Devices) MovePointer(to engine.Vec2) { d.pointer = to }

// ReleaseAll releases every key and button, centres the sticks and ends all rumble. Call it when the window loses
// the focus, since the window then gets no release events.
func (d *Devices) ReleaseAll() {
	d.report(Event{Kind: FocusLost})
	d.stopRumble()
	for len(d.down) > 0 {
		d.set("ReleaseAll", d.down[0], false)
	}
	for i := range d.gamepads {
		d.gamepads[i].axes = [axisCount]float32{}
	}
}

func (d *Devices) isDown(key Key) bool { return slices.Contains(d.down, deviceKey{key: key}) }

// set queues a Down or an Up event, unless the key is already in that state. It panics, naming operation, if
// there is no such key.
func (d *Devices) set(operation string, c deviceKey, down bool) {
	mustExist(operation, c.key)
	switch i := slices.Index(d.down, c); {
	case down && i < 0:
		d.down = append(d.down, c)
		d.report(Event{Kind: Down, Key: c.key, Gamepad: c.gamepad})
	case !down && i >= 0:
		d.down = slices.Delete(d.down, i, i+1)
		d.report(Event{Kind: Up, Key: c.key, Gamepad: c.gamepad})
	}
}

// report queues e, with the present pointer and modifiers.
func (d *Devices) report(e Event) {
	if !d.installed {
		return // nothing would ever empty the queue
	}
	e.Pointer = d.pointer
	e.Shift = d.isDown(KeyLeftShift) || d.isDown(KeyRightShift)
	e.Ctrl = d.isDown(KeyLeftCtrl) || d.isDown(KeyRightCtrl)
	e.Alt = d.isDown(KeyLeftAlt) || d.isDown(KeyRightAlt)
	e.Super = d.isDown(KeyLeftSuper) || d.isDown(KeyRightSuper)
	d.queue = append(d.queue, e)
}

func mustExist(operation string, key Key) {
	if !key.Valid() {
		misuse(operation, key, "there is no such key", "use one of the package's constants, or ParseKey")
	}
}

func mustBeBelow(operation, noun string, number, limit int) {
	if number < 0 || number >= limit {
		misuse(operation+" "+noun, number, "there is no such "+noun, fmt.Sprintf("use 0 to %d", limit-1))
	}
}

func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("input: %s %v: %s; %s", operation, subject, reason, remedy))
}
