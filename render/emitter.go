package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/particle"
)

// This file turns emitters into queued births. A stream is what is remembered of an emitter from frame to frame. It is
// kept outside the component, so that a game may replace the whole Emitter in every frame.

// Emitter is the component that gives off particles steadily. It belongs in the presentation. It sits at its entity's
// position and turns with it, unless it has a Target. An entity that is [Hidden] or disabled gives off nothing.
//
// Particles are left behind in the world, and outlast their emitter.
type Emitter struct {
	Kind *ParticleKind // nil is the zero kind
	Rate float32       // particles a second

	// Target, if set, is an entity of the simulation. The emitter sits where that is drawn, and turns with it. It gives off
	// nothing while the target is dead, disabled or [Hidden]. See [EmitFrom] for targets that come and go.
	Target archetype.Entity
	// Offset moves the emitter, in the coordinates of the entity that it sits on.
	Offset engine.Vec2

	// Color, Direction, Speed and Size are as in a [Burst]. The direction and the kind's Area turn with the emitter.
	Color       Color
	Direction   engine.Vec2
	Speed, Size float32
	// Inherit is the part of the emitter's own velocity that its particles are born with.
	Inherit float32

	// Prewarm starts the emitter as if it had long been running, so that rain fills the sky from the first frame.
	Prewarm bool
}

// burst returns the fields that an emitter shares with a burst.
func (e *Emitter) burst() Burst {
	return Burst{Color: e.Color, Direction: e.Direction, Speed: e.Speed, Size: e.Size}
}

func (e *Emitter) check() error {
	var c numberCheck
	c.notNegative("Rate", e.Rate)
	c.finite("Offset", e.Offset.X, e.Offset.Y)
	c.finite("Inherit", e.Inherit)
	burst := e.burst()
	burst.check(&c)
	return c.err
}

// emitParticles is the system that runs the Emitter components.
func emitParticles(s *engine.System) func() {
	emitters := archetype.NewQuery1[Emitter](s, archetype.Read[Emitter](), archetype.Without[Hidden]())
	sim := engine.ReadResource[shared](s).sim
	hidden := newHiddenSet(s.Sim())
	motion := engine.NewInterpolator(s)
	transforms := engine.TransformsOf(s)
	simulatedJumps := newTeleports(s.Sim())
	presentedJumps := newTeleports(s)
	streams := newStreams(s)
	misplaced := archetype.NewQuery1[Emitter](s.Sim(), archetype.Read[Emitter]())
	return func() {
		if misplaced.Count() > 0 {
			s.Fail(errors.New("render: the simulation has an Emitter, and particles belong to the presentation; " +
				"use render.EmitFrom, or spawn the emitter in app.View() with a Target"))
		}
		wanted := emitters.Count() > 0
		simulatedJumps.read(wanted)
		presentedJumps.read(wanted)
		hidden.listed = false
		streams.beginFrame()
		for row := range emitters.Rows() {
			e := row.Entity()
			emitter := row.Get()
			if emitter.Target.IsZero() {
				on, _ := transforms.Value(e) // an entity without a position is at the origin
				streams.run(e, emitter, on, presentedJumps.moved(e))
			} else if sim.Enabled(emitter.Target) && !hidden.has(emitter.Target) {
				on, _ := motion.Value(emitter.Target)
				streams.run(e, emitter, on, simulatedJumps.moved(emitter.Target))
			}
		}
	}
}

// EmitFrom gives an emitter to every simulated entity that has a position and a component of type T, for as long as it
// has them and is not [Hidden]. In each frame, emitter is given the component and says what the entity gives off; its
// Target is not used. That keeps up with spawns, deaths, loads and rollbacks.
// Call EmitFrom before the app starts.
//
//	render.EmitFrom(app, func(r Rocket) render.Emitter { return render.Emitter{Kind: exhaust, Rate: 200 * r.Throttle} })
func EmitFrom[T any](app *engine.App, emitter func(T) Emitter) {
	addParticleSource(app, componentEmitter[T](emitter).emit, namedAfterCall[T]("EmitFrom"))
}

// componentEmitter is the argument of EmitFrom.
type componentEmitter[T any] func(T) Emitter

func (describe componentEmitter[T]) emit(s *engine.System) func() {
	sources := archetype.NewQuery1[T](s.Sim(), archetype.Read[T](), archetype.With[engine.Position](), archetype.Without[Hidden]())
	motion := engine.NewInterpolator(s)
	jumps := newTeleports(s.Sim())
	streams := newStreams(s)
	return func() {
		jumps.read(sources.Count() > 0)
		streams.beginFrame()
		for row := range sources.Rows() {
			e := row.Entity()
			emitter := describe(*row.Get())
			emitter.Target = e
			on, _ := motion.Value(e)
			streams.run(e, &emitter, on, jumps.moved(e))
		}
	}
}

// hiddenSet knows which entities of one world are hidden. A handle alone would also count a Hidden that is disabled.
type hiddenSet struct {
	handle  archetype.ReadHandle[Hidden]
	query   *archetype.Query1[Hidden]
	listed  bool // members is of this frame
	members map[archetype.Entity]bool
}

func newHiddenSet(world engine.Scope) *hiddenSet {
	return &hiddenSet{
		handle:  archetype.ReadOf[Hidden](world),
		query:   archetype.NewQuery1[Hidden](world, archetype.Read[Hidden]()),
		members: map[archetype.Entity]bool{},
	}
}

func (h *hiddenSet) has(e archetype.Entity) bool {
	if !h.handle.Has(e) {
		return false
	}
	if !h.listed {
		h.listed = true
		clear(h.members)
		for row := range h.query.Rows() {
			h.members[row.Entity()] = true
		}
	}
	return h.members[e]
}

// teleports knows which entities of one world have teleported since the last frame.
type teleports struct {
	events  engine.Reader[engine.Teleported]
	parents archetype.Relation[engine.ChildOf]
	named   map[archetype.Entity]bool
}

func newTeleports(world engine.Scope) *teleports {
	return &teleports{
		events:  engine.NewReader[engine.Teleported](world),
		parents: archetype.RelationOf[engine.ChildOf](world),
		named:   map[archetype.Entity]bool{},
	}
}

// read takes the frame's events, and notes them if they are wanted.
func (t *teleports) read(wanted bool) {
	clear(t.named)
	for event := range t.events.All() {
		if wanted {
			t.named[event.Entity] = true
		}
	}
}

// moved reports whether e or one of its ancestors has teleported.
func (t *teleports) moved(e archetype.Entity) bool {
	for ; len(t.named) > 0 && !e.IsZero(); e, _ = t.parents.Target(e) {
		if t.named[e] {
			return true
		}
	}
	return false
}

// stream is an emitter as it was in the latest frame in which it ran.
type stream struct {
	owner, target archetype.Entity
	frame         uint64
	source        particle.Birth // its place, and its angle
	owed          float64        // the fraction of a particle that is due, and has not been born
}

// streams runs the emitters of one system.
type streams struct {
	system   *engine.System
	state    *particleState
	restores engine.Reader[engine.Restored]

	byIndex []stream // by the index of the owner
	frame   uint64
	clears  int     // the value of particleState.clears in the last frame
	seconds float32 // of this frame
}

func newStreams(s *engine.System) *streams {
	return &streams{system: s, state: particleStateOf(s), restores: engine.NewReader[engine.Restored](s)}
}

func (s *streams) beginFrame() {
	s.frame++
	if wasRestored(s.restores) || s.clears != s.state.clears {
		s.frame++ // every stream has now missed a frame, and so starts anew
	}
	s.clears = s.state.clears
	s.seconds = s.state.seconds(s.system)
}

// run queues an emitter's births of this frame. on is the transform that it sits on, and jumped says that it did not
// travel there.
func (s *streams) run(owner archetype.Entity, e *Emitter, on engine.Transform, jumped bool) {
	if err := e.check(); err != nil {
		s.system.Fail(fmt.Errorf("render: the Emitter of %v: %w", owner, err))
	}
	now := particle.Birth{Position: on.ToWorld(e.Offset), Angle: withinHalfTurn(on.Angle)}
	if !finite(now.Position) { // as the entity is not drawn
		return
	}

	st := atIndexOf(&s.byIndex, owner)
	isNew := st.owner != owner || st.frame+1 != s.frame
	before := st.source
	if isNew || jumped || st.target != e.Target {
		before = now
	}
	if isNew {
		st.owed = 0.5 // so that the count of births is rounded to the nearest
	}
	*st = stream{owner: owner, target: e.Target, frame: s.frame, source: now, owed: st.owed}

	kind := s.state.orZeroKind(e.Kind)
	life := kind.Life.orOne().Max
	if !(life > 0 && life <= math.MaxFloat32) { // nothing would be born, so nothing else would check the kind
		s.system.Fail(fmt.Errorf("render: %w", kind.check()))
	}
	before.Ago = s.seconds
	if isNew && e.Prewarm && life > before.Ago {
		before.Ago = life
	}
	before.Angle = now.Angle - withinHalfTurn(now.Angle-before.Angle) // the shorter way round

	queued := queuedBirths{Burst: e.burst(), kind: kind}
	if !st.schedule(&queued, before, now, e.Rate, life) {
		return
	}
	queued.Velocity = now.Position.Sub(before.Position).Mul(e.Inherit / before.Ago)
	if queued.Direction == (engine.Vec2{}) {
		queued.Direction = kind.Direction
	}
	queued.Direction = mirrored(queued.Direction, on.Scale)
	s.state.queue = append(s.state.queue, queued)
}

// schedule sets the count and the times of the births between two moments, and reports whether there are any.
// It leaves out those that are longer ago than life.
func (st *stream) schedule(queued *queuedBirths, before, now particle.Birth, rate, life float32) bool {
	// Birth number n happens when the amount that is owed reaches n.
	owed := st.owed
	gained := float64(rate) * float64(before.Ago)
	last := math.Floor(owed + gained)
	st.owed = owed + gained - last
	first := max(1, math.Ceil(owed+gained-float64(rate)*float64(life)))
	if !(first <= last) {
		return false
	}
	queued.Count = int(min(last-first+1, MaxParticles))
	queued.first = now.Towards(before, float32((owed+gained-first)/gained))
	queued.last = now.Towards(before, float32((owed+gained-last)/gained))
	return true
}

// withinHalfTurn returns the same angle, between −π and π.
func withinHalfTurn(angle float32) float32 {
	if abs(angle) <= math.Pi {
		return angle
	}
	return float32(math.Remainder(float64(angle), fullTurn))
}

// mirrored flips a direction along each axis whose scale is negative.
func mirrored(direction, scale engine.Vec2) engine.Vec2 {
	if scale.X < 0 {
		direction.X = -direction.X
	}
	if scale.Y < 0 {
		direction.Y = -direction.Y
	}
	return direction
}
