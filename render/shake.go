package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Shake is the event that shakes the view of the world. Send it in either world, or have [ShakeOn] send it.
//
// A shake moves only the picture. It leaves the [Camera], screen drawing, and conversions such as [Screen.ToWorld]
// alone. It dies away in real time, also while the simulation is paused. Shakes add up, to at most three times the
// strongest of them. The simulation's events start no shake in a frame that brings [engine.Restored], since they may be
// from the state that was left.
type Shake struct {
	// Strength is the furthest that the picture moves along each axis, in screen points at any zoom.
	Strength float32
	// Angle is the furthest that the picture turns, in radians.
	Angle float32
	// Seconds is the time that it takes to die away. Zero means 0.4.
	Seconds float32
	// Frequency is about how many times a second the picture swings to and fro. Zero means 10.
	Frequency float32
	// Camera is the entity of the camera to shake. Zero means all those that have no [Target].
	Camera archetype.Entity
}

const (
	defaultShakeSeconds   = 0.4
	defaultShakeFrequency = 10
	shakeLimit            = 3 // the most that shakes add up to, as a multiple of the strongest
)

// ShakeOn shakes the view at each event of type E in the simulation. Call it before the app starts.
func ShakeOn[E any](app *engine.App, shake Shake) {
	if err := shake.check(); err != nil {
		panic(err)
	}
	Install(app)
	app.Add(engine.Draw, func(s *engine.System) func() {
		events := engine.NewReader[E](s.Sim())
		restores := engine.NewReader[engine.Restored](s)
		shakes := engine.NewWriter[Shake](s)
		return func() {
			restored := wasRestored(restores)
			for range events.All() {
				if !restored {
					shakes.Send(shake)
				}
			}
		}
	}, namedAfterCall[E]("ShakeOn"), engine.Priority(engine.First), engine.Before(advanceShakes))
}

func (s *Shake) check() error {
	var c numberCheck
	c.notNegative("Strength", s.Strength)
	c.notNegative("Angle", s.Angle)
	c.notNegative("Seconds", s.Seconds)
	c.notNegative("Frequency", s.Frequency)
	if c.err != nil {
		return fmt.Errorf("render: a Shake: %w", c.err)
	}
	return nil
}

// shakes is the shakes that have not yet died away. The view's displacement is a function of their ages and of the
// clock, and nothing is integrated, so the frame rate does not matter.
type shakes struct {
	running []runningShake
	clock   float64 // seconds since the views were last all still; shakes share it, so like ones push the same way
}

type runningShake struct {
	Shake
	start  float64 // by the clock
	copies float32 // how many like shakes started then, as when every hit in a crowd sends one

	// For this frame: the share of its strength that is left, and its waves, from −1 to 1.
	left       float32
	x, y, roll float32
}

// advanceShakes is the system that ages the shakes and starts new ones. It runs before the game's Draw systems, so that
// Canvas.Visible tells them the truth.
func advanceShakes(s *engine.System) func() {
	all := &rigsOf(s).shakes
	simulated := engine.NewReader[Shake](s.Sim())
	presented := engine.NewReader[Shake](s)
	restores := engine.NewReader[engine.Restored](s)
	start := func(shake Shake) {
		if err := shake.check(); err != nil {
			s.Fail(err)
		}
		all.start(shake)
	}
	return func() {
		all.age(s.Delta())
		restored := wasRestored(restores)
		for shake := range simulated.All() {
			if !restored {
				start(shake)
			}
		}
		for shake := range presented.All() {
			start(shake)
		}
		for i := range all.running {
			all.running[i].sample(all.clock)
		}
	}
}

func (s *shakes) age(seconds float32) {
	s.clock += float64(seconds)
	s.running = slices.DeleteFunc(s.running, func(r runningShake) bool { return s.clock-r.start >= float64(r.Seconds) })
	if len(s.running) == 0 {
		s.clock = 0
	}
}

func (s *shakes) start(shake Shake) {
	shake.Seconds = cmp.Or(shake.Seconds, defaultShakeSeconds)
	shake.Frequency = cmp.Or(shake.Frequency, defaultShakeFrequency)
	if last := len(s.running) - 1; last >= 0 && s.running[last].Shake == shake && s.running[last].start == s.clock {
		s.running[last].copies++
		return
	}
	s.running = append(s.running, runningShake{Shake: shake, start: s.clock, copies: 1})
}

func (r *runningShake) sample(clock float64) {
	left := 1 - (clock-r.start)/float64(r.Seconds)
	r.left = float32(left * left) // squared, so that the shake comes to rest without a jerk

	swings := clock * float64(r.Frequency)
	r.x = wobble(swings, 0.31)
	r.y = wobble(0.87*swings, 0.63)
	r.roll = wobble(0.71*swings, 0.12)
}

// wobble is a wave from −1 to 1 that does not repeat, because its two parts' frequencies have an irrational ratio.
// phase is in turns.
func wobble(swings, phase float64) float32 {
	return float32(0.7*math.Sin(fullTurn*(swings+phase)) + 0.3*math.Sin(fullTurn*(swings/math.Phi+phase)))
}

// at returns how far the shakes move a camera's picture in this frame, in points, and by what angle they turn it.
func (s *shakes) at(camera *ownedCamera) (offset engine.Vec2, roll float32) {
	var strength, angle amplitudes
	for i := range s.running {
		r := &s.running[i]
		if r.moves(camera) {
			offset = offset.Add(engine.Vec2{X: r.x, Y: r.y}.Mul(strength.add(r.Strength*r.left, r.copies)))
			roll += r.roll * angle.add(r.Angle*r.left, r.copies)
		}
	}
	return offset.Mul(strength.limiter()), roll * angle.limiter()
}

func (r *runningShake) moves(camera *ownedCamera) bool {
	if r.Camera.IsZero() {
		return camera.target == nil
	}
	return r.Camera == camera.owner
}

// amplitudes gathers those of several shakes.
type amplitudes struct{ sum, most float32 }

// add counts some copies of an amplitude, and returns their sum.
func (a *amplitudes) add(v, copies float32) float32 {
	a.sum += v * copies
	a.most = max(a.most, v)
	return v * copies
}

// limiter returns the factor that keeps the sum within shakeLimit.
func (a *amplitudes) limiter() float32 {
	if a.sum > shakeLimit*a.most {
		return shakeLimit * a.most / a.sum
	}
	return 1
}
