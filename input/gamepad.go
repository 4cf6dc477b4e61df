package input

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// MaxGamepads is how many gamepads can be connected at once. They are numbered from 0.
const MaxGamepads = 16

// Axis is one of a gamepad's analogue values. A stick's run from -1 to 1, with y up,
// and a trigger's from 0 to 1.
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

	// Past the dead zone, an axis presses its key here and releases it there. The gap keeps
	// a trembling thumb from tapping.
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

// port is a gamepad's number, which remembers who had it last.
type port struct {
	connected      bool
	name, identity string
	plugs          int // counts connections
	axes           [axisCount]float32
}

// Connect reports a gamepad, and returns its number, or false if all are taken. One that
// comes back with the same identity gets its old number if that is still free. Any
// other gets the lowest free number, so that a spare can stand in for a flat one.
func (d *Devices) Connect(name, identity string) (gamepad int, ok bool) {
	gamepad = -1
	for i, p := range &d.gamepads {
		if p.connected {
			continue
		}
		if p.plugs > 0 && p.identity == identity {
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
	*p = port{connected: true, name: name, identity: identity, plugs: p.plugs + 1}
	return gamepad, true
}

// Disconnect reports that a gamepad is gone, and releases all that it held.
func (d *Devices) Disconnect(gamepad int) {
	mustBeBelow("Disconnect", "gamepad", gamepad, MaxGamepads)
	for key := GamepadA; key.OnGamepad(); key++ {
		d.set("Disconnect", control{key, gamepad}, false)
	}
	p := &d.gamepads[gamepad]
	p.connected = false
	p.axes = [axisCount]float32{}
}

// SetButton puts a gamepad's button down or lets it up.
func (d *Devices) SetButton(gamepad int, button Key, down bool) {
	mustBeBelow("SetButton", "gamepad", gamepad, MaxGamepads)
	if !button.OnGamepad() {
		misuse("SetButton", button, "it is not on a gamepad", "use Press and Release")
	}
	d.set("SetButton", control{button, gamepad}, down)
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
	// In the order of the keys.
	for i, lean := range [...]float32{g.LeftTrigger, g.RightTrigger, -l.X, l.X, l.Y, -l.Y, -r.X, r.X, r.Y, -r.Y} {
		if lean >= pressPoint || lean <= releasePoint {
			d.set("SetAxis", control{GamepadLeftTrigger + Key(i), gamepad}, lean >= pressPoint)
		}
	}
}

func (d *Devices) gamepad(number int) Gamepad {
	p := &d.gamepads[number]
	dead := float32(defaultDeadZone)
	if d.DeadZone > 0 {
		dead = min(d.DeadZone, maxDeadZone)
	}
	// A round dead zone keeps the stick's direction, where one on each axis would snap it.
	stick := func(x, y Axis) engine.Vec2 {
		v := engine.Vec2{X: p.axes[x], Y: p.axes[y]}
		return v.Normalized().Mul(beyond(v.Len(), dead))
	}
	g := Gamepad{Connected: p.connected}
	if p.connected {
		g.Name = p.name
	}
	if p.axes != [axisCount]float32{} {
		g.LeftStick, g.RightStick = stick(LeftX, LeftY), stick(RightX, RightY)
		g.LeftTrigger, g.RightTrigger = beyond(p.axes[LeftTrigger], dead/2), beyond(p.axes[RightTrigger], dead/2)
	}
	return g
}

// beyond stretches dead..1 over 0..1, so that no speed is out of reach.
func beyond(value, dead float32) float32 { return min(max(value-dead, 0)/(1-dead), 1) }
