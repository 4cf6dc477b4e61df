package input

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// MaxGamepads is how many gamepads can be connected at once. They are numbered from 0.
const MaxGamepads = 16

// Axis is one of a gamepad's analogue values. A stick's axes run from -1 to 1, with y up, and a trigger's from
// 0 to 1.
type Axis uint8

// The axes.
const (
	LeftX Axis = iota
	LeftY
	RightX
	RightY
	LeftTrigger
	RightTrigger

	axisCount = 6
)

const (
	defaultDeadZone, maxDeadZone = 0.2, 0.9

	// Each trigger and stick direction also acts as a [Key]. The key goes down when the value, with the dead zone
	// taken out, reaches pressPoint, and comes up when it falls to releasePoint. The gap between the two keeps a
	// trembling thumb from causing repeated presses.
	pressPoint, releasePoint = 0.4, 0.3
)

// Gamepad is a gamepad's analogue state, with the dead zones taken out.
type Gamepad struct {
	Connected bool
	Name      string

	// The sticks have y up and a length of at most 1.
	LeftStick, RightStick engine.Vec2
	// The triggers run from 0 to 1.
	LeftTrigger, RightTrigger float32
}

// gamepadSlot is the state behind one gamepad number. It keeps the identity of the gamepad that had the number
// last.
type gamepadSlot struct {
	connected      bool
	name, identity string
	connections    int // how many times a gamepad has been connected here
	axes           [axisCount]float32
	motors         motors
}

// Connect reports that a gamepad was plugged in, and returns its number, or false if all numbers are taken.
// identity is any string by which the source recognises the device, such as its model. A gamepad that comes
// back with the same identity gets its old number if that is still free. Any other gets the lowest free number,
// so that a spare can stand in for one whose battery is flat.
func (d *Devices) Connect(name, identity string) (gamepad int, ok bool) {
	gamepad = -1
	for i, p := range &d.gamepads {
		if p.connected {
			continue
		}
		if p.connections > 0 && p.identity == identity {
			gamepad = i
			break
		}
		if gamepad < 0 {
			gamepad = i
		}
	}
	if gamepad < 0 {
		return 0, false
	}
	p := &d.gamepads[gamepad]
	*p = gamepadSlot{connected: true, name: name, identity: identity, connections: p.connections + 1}
	return gamepad, true
}

// Disconnect reports that a gamepad is gone, and releases all its buttons and axes.
func (d *Devices) Disconnect(gamepad int) {
	mustBeBelow("Disconnect", "gamepad", gamepad, MaxGamepads)
	for key := GamepadA; key.OnGamepad(); key++ {
		d.set("Disconnect", deviceKey{key, gamepad}, false)
	}
	p := &d.gamepads[gamepad]
	p.connected = false
	p.motors = motors{}
	p.axes = [axisCount]float32{}
}

// SetButton puts a gamepad's button down or lets it up.
func (d *Devices) SetButton(gamepad int, button Key, down bool) {
	mustBeBelow("SetButton", "gamepad", gamepad, MaxGamepads)
	if !button.OnGamepad() {
		misuse("SetButton", button, "it is not on a gamepad", "use Press and Release")
	}
	d.set("SetButton", deviceKey{button, gamepad}, down)
}

// SetAxis moves a stick or a trigger to a raw value, and presses or releases the keys
// that stand for it.
func (d *Devices) SetAxis(gamepad int, axis Axis, value float32) {
	mustBeBelow("SetAxis", "gamepad", gamepad, MaxGamepads)
	mustBeBelow("SetAxis", "axis", int(axis), axisCount)
	if math.IsNaN(float64(value)) {
		value = 0
	}
	d.gamepads[gamepad].axes[axis] = min(max(value, -1), 1)

	g := d.gamepad(gamepad)
	l := g.LeftStick
	r := g.RightStick
	// The values are in the order of their keys, from GamepadLeftTrigger on.
	for i, lean := range [...]float32{g.LeftTrigger, g.RightTrigger, -l.X, l.X, l.Y, -l.Y, -r.X, r.X, r.Y, -r.Y} {
		if lean >= pressPoint || lean <= releasePoint {
			d.set("SetAxis", deviceKey{GamepadLeftTrigger + Key(i), gamepad}, lean >= pressPoint)
		}
	}
}

// gamepad returns a gamepad's state, with the dead zones taken out.
func (d *Devices) gamepad(number int) Gamepad {
	p := &d.gamepads[number]
	dead := float32(defaultDeadZone)
	if d.DeadZone > 0 {
		dead = min(d.DeadZone, maxDeadZone)
	}
	// A round dead zone keeps the stick's direction. A dead zone on each axis would snap it to the axes.
	stick := func(x, y Axis) engine.Vec2 {
		v := engine.Vec2{X: p.axes[x], Y: p.axes[y]}
		return v.Normalized().Mul(removeDeadZone(v.Len(), dead))
	}
	g := Gamepad{Connected: p.connected}
	if p.connected {
		g.Name = p.name
	}
	if p.axes != [axisCount]float32{} {
		g.LeftStick = stick(LeftX, LeftY)
		g.RightStick = stick(RightX, RightY)
		g.LeftTrigger = removeDeadZone(p.axes[LeftTrigger], dead/2)
		g.RightTrigger = removeDeadZone(p.axes[RightTrigger], dead/2)
	}
	return g
}

// removeDeadZone maps dead..1 onto 0..1, so that small values can still be reached.
func removeDeadZone(value, dead float32) float32 { return min(max(value-dead, 0)/(1-dead), 1) }
