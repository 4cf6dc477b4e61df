package render

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/particle"
)

// This file is what a game calls to start and to control particles. Bursts and emitters only queue births, which
// drawParticles carries out at the end of the frame. So the order of a game's systems cannot make a particle older.

// MaxParticles is the most particles that live at once, of all kinds. While that many live, or a kind's own Limit,
// no more are born.
const MaxParticles = 2_000_000

// Burst is particles that are born at once.
type Burst struct {
	At    engine.Vec2
	Count int // zero makes none

	// Color multiplies the kind's colours.
	Color Color
	// Direction, unless it is zero, replaces the kind's.
	Direction engine.Vec2
	// Speed and Size multiply the kind's. Zero means 1.
	Speed, Size float32
	// Velocity is added to each particle's own, as that of a thing that explodes in flight.
	Velocity engine.Vec2
}

// check shows c the numbers that an [Emitter] has too.
func (b *Burst) check(c *numberCheck) {
	c.finite("Direction", b.Direction.X, b.Direction.Y)
	c.notNegative("Speed", b.Speed)
	c.notNegative("Size", b.Size)
}

// Particles starts and controls the particles of an app. All systems share the same particles.
// It must not be used in a parallel loop.
//
// Particles follow real time, and are no part of the simulation. [engine.Restored] clears them.
type Particles struct{ state *particleState }

// ParticlesOf returns the particles, for a system of the presentation to keep. Call it in the system's set-up, in an
// app that has had [Install].
func ParticlesOf(s *engine.System) *Particles {
	if s.Sim() == engine.Scope(s) {
		panic("render: ParticlesOf in a system of the simulation: a tick may be run again, and would repeat the particles; " +
			"send an event, and use render.BurstOn")
	}
	if assetCacheOf(s) == nil {
		panic("render: ParticlesOf: nothing would draw the particles; call render.Install")
	}
	return &Particles{particleStateOf(s)}
}

// Burst starts particles of a kind. They are born at the end of the frame, and are drawn in it. A nil kind is the zero
// kind. Burst panics if a number is not finite, or if the count, the speed or the size is negative.
func (p *Particles) Burst(kind *ParticleKind, burst Burst) {
	var c numberCheck
	c.finite("At", burst.At.X, burst.At.Y)
	c.finite("Velocity", burst.Velocity.X, burst.Velocity.Y)
	c.notNegative("Count", float32(burst.Count))
	burst.check(&c)
	if c.err != nil {
		panic(fmt.Sprintf("render: Burst: %v", c.err))
	}
	if burst.Count > 0 {
		now := particle.Birth{Position: burst.At}
		p.state.queue = append(p.state.queue, queuedBirths{kind: kind, Burst: burst, first: now, last: now})
	}
}

// SetTimeScale sets the pace of all particles and emitters, from this frame on. It is 1 at first, and 0 freezes them.
// It panics if scale is negative or not finite.
func (p *Particles) SetTimeScale(scale float32) {
	if !(scale >= 0 && scale <= math.MaxFloat32) {
		panic(fmt.Sprintf("render: SetTimeScale of particles to %v: it must be finite, and not negative", scale))
	}
	p.state.timeScale = scale
}

// Clear removes all particles, and the bursts that this frame has had so far. Emitters go on, as if they were new.
func (p *Particles) Clear() {
	p.state.clear()
	p.state.queue = p.state.queue[:0]
	p.state.clears++
}

// Count returns how many particles were alive at the end of the last frame. It looks at every one.
func (p *Particles) Count() (alive int) {
	for _, pool := range p.state.pools {
		alive += pool.Count()
	}
	return alive
}

// BurstOn starts a burst for every event of type E, sent in the simulation or in the presentation. E must be plain data,
// as the simulation's events are. Call BurstOn before the app starts. It panics if the kind has a mistake.
//
// An event that a rollback repeats starts nothing. Nor do the simulation's events in a frame that brings
// [engine.Restored], since they may be from the state that was left.
//
//	render.BurstOn(app, sparks, func(e Crashed) render.Burst { return render.Burst{At: e.At, Count: 24} })
func BurstOn[E any](app *engine.App, kind *ParticleKind, burst func(E) Burst) {
	if kind != nil {
		if err := kind.check(); err != nil {
			panic(fmt.Sprintf("render: BurstOn: %v", err))
		}
	}
	addParticleSource(app, burstListener[E]{kind, burst}.listen, namedAfterCall[E]("BurstOn"))
}

// addParticleSource adds a system that queues births. It runs after the game's systems and before the renderer's last ones.
func addParticleSource(app *engine.App, setUp func(*engine.System) func(), name engine.Option) {
	Install(app)
	app.Add(engine.Draw, setUp, name, engine.Priority(engine.Last+1))
}

// burstListener is the arguments of BurstOn.
type burstListener[E any] struct {
	kind  *ParticleKind
	burst func(E) Burst
}

func (l burstListener[E]) listen(s *engine.System) func() {
	particles := ParticlesOf(s)
	simulated := engine.NewReader[E](s.Sim())
	presented := engine.NewReader[E](s)
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		restored := wasRestored(restores)
		for event := range simulated.All() {
			if !restored {
				particles.Burst(l.kind, l.burst(event))
			}
		}
		for event := range presented.All() {
			particles.Burst(l.kind, l.burst(event))
		}
	}
}

// wasRestored reads all waiting events, and reports whether there was one.
func wasRestored(restores engine.Reader[engine.Restored]) (restored bool) {
	for range restores.All() {
		restored = true
	}
	return restored
}
