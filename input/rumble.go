package input

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// A game starts vibrations, which may overlap. Each gamepad's are mixed into one level for each motor. A source, such
// as package sdlinput, collects the changes of those levels and passes them to the hardware. Vibrations run by the
// source's clock, so neither the time scale nor a slow frame stretches them.

const (
	maxVibrations = 8  // on one gamepad at once; beyond that, the weakest is dropped
	maxSeconds    = 60 // of one vibration

	// A request to the source lasts at most leaseSeconds, and is renewed when half of that is left. Browsers refuse
	// long effects, and in a browser the motors then stop soon after a page has hung.
	leaseSeconds = 1
)

// Vibration is a shake of a gamepad.
type Vibration struct {
	// Low and High are the strengths of the heavy, slow motor and of the light, fast one, from 0 to 1.
	Low, High float32
	// Seconds is how long it lasts in real time, up to 60.
	Seconds float32
}

// Rumble shakes gamepads. Where vibrations overlap, each motor runs at the strongest. A value beyond its range becomes
// the nearest within it, and NaN becomes 0. Gamepads that are unplugged or have no motors are passed over.
//
// All rumble ends when the window loses the focus or closes, and none starts while it lacks the focus.
type Rumble struct {
	system   *engine.System
	devices  *Devices
	bindings *Bindings
}

// RumbleOf returns an accessor to keep, for the set-up function of a presentation system. Start rumble from the
// simulation's events, which the presentation hears only once, even if a rollback repeats their tick.
func RumbleOf(s *engine.System) Rumble {
	if s.Sim() == engine.Scope(s) {
		misuse("RumbleOf", "a system of the simulation", "its ticks may be repeated", "send an event, and rumble in Sample or Draw")
	}
	return Rumble{system: s, devices: engine.Resource[Devices](s), bindings: engine.ReadResource[Bindings](s)}
}

// Seat shakes the gamepads of whoever plays a seat of the simulation at this machine. So it does nothing for another
// peer's seat in network play, nor during a replay.
func (r Rumble) Seat(seat int, v Vibration) {
	mustBeBelow("Rumble", "seat", seat, engine.MaxSeats)
	fed, ok := r.system.FedSeat(seat)
	if !ok {
		return
	}
	for gamepad := range r.devices.gamepads {
		if r.devices.gamepads[gamepad].connected && r.bindings.SeatOf(gamepad) == fed {
			r.Gamepad(gamepad, v)
		}
	}
}

// Gamepad shakes the gamepad with a number, whichever seat it drives.
func (r Rumble) Gamepad(gamepad int, v Vibration) {
	mustBeBelow("Rumble", "gamepad", gamepad, MaxGamepads)
	v = Vibration{Low: within(v.Low, 1), High: within(v.High, 1), Seconds: within(v.Seconds, maxSeconds)}
	if slot := &r.devices.gamepads[gamepad]; slot.connected && v.Seconds > 0 {
		slot.motors.add(v)
	}
}

// Stop ends every vibration, as when a pause menu opens.
func (r Rumble) Stop() { r.devices.stopRumble() }

// SetStrength scales all rumble by a factor from 0 to 1, for a player's setting. It is 1 at first.
func (r Rumble) SetStrength(factor float32) { r.devices.damping = 1 - within(factor, 1) }

// within returns the nearest value from 0 to most, and 0 for NaN.
func within(value, most float32) float32 {
	if value > 0 {
		return min(value, most)
	}
	return 0
}

// RumbleRequests is for an input source, which calls it before each frame with the time and whether its window has the
// focus. It yields each gamepad whose motors must change, and a vibration of at most a second that replaces what
// they are doing. The zero Vibration means stop.
func (d *Devices) RumbleRequests(now time.Time, focused bool) iter.Seq2[int, Vibration] {
	return func(yield func(int, Vibration) bool) {
		d.ageRumble(now, focused)
		for gamepad := range d.gamepads {
			request, due := d.gamepads[gamepad].motors.nextRequest(1 - d.damping)
			if due && !yield(gamepad, request) {
				return
			}
		}
	}
}

// ageRumble moves every gamepad's vibrations on to the given time.
func (d *Devices) ageRumble(now time.Time, focused bool) {
	if !focused {
		d.stopRumble()
	}
	elapsed := float32(max(now.Sub(d.rumbledAt), 0).Seconds())
	d.rumbledAt = now
	for i := range d.gamepads {
		d.gamepads[i].motors.age(elapsed)
	}
}

func (d *Devices) stopRumble() {
	for i := range d.gamepads {
		m := &d.gamepads[i].motors
		m.running = m.running[:0]
	}
}

// motors is the rumble of one gamepad. In it, the Seconds of a Vibration are those that are left.
type motors struct {
	running   []runningVibration // oldest first
	requested Vibration          // what the source was last asked for
}

type runningVibration struct {
	Vibration
	begun bool // the source has had it; until then its time stands still, so that a short one is not lost
}

func (m *motors) add(v Vibration) {
	if len(m.running) == maxVibrations {
		byStrength := func(a, b runningVibration) int { return cmp.Compare(a.Low+a.High, b.Low+b.High) }
		weakest := slices.Index(m.running, slices.MinFunc(m.running, byStrength))
		m.running = slices.Delete(m.running, weakest, weakest+1)
	}
	m.running = append(m.running, runningVibration{Vibration: v})
}

func (m *motors) age(seconds float32) {
	m.requested.Seconds = max(m.requested.Seconds-seconds, 0)
	for i := range m.running {
		v := &m.running[i]
		if v.begun {
			v.Seconds -= seconds
		}
		v.begun = true
	}
	m.running = slices.DeleteFunc(m.running, func(v runningVibration) bool { return v.Seconds <= 0 })
}

// nextRequest mixes the vibrations, and reports whether the source has to be told of the result.
func (m *motors) nextRequest(strength float32) (mix Vibration, due bool) {
	for _, v := range m.running {
		mix.Low = max(mix.Low, v.Low*strength)
		mix.High = max(mix.High, v.High*strength)
		mix.Seconds = max(mix.Seconds, min(v.Seconds, leaseSeconds))
	}
	if mix.Low == 0 && mix.High == 0 {
		mix.Seconds = 0
	}

	changed := mix.Low != m.requested.Low || mix.High != m.requested.High
	expiring := m.requested.Seconds < leaseSeconds/2.0 && mix.Seconds > m.requested.Seconds
	if changed || expiring {
		m.requested = mix
	}
	return mix, changed || expiring
}
