package physics

import (
	"cmp"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

// This file installs the physics systems. A space is the box2d world, with a record for each body that ties it to its
// entity. A request is a body that the game has added or edited since the last step. A record's shown field is the last pose
// that drawing has been told about.

// Install adds physics to an app that has not started. Call it only once. The settings become
// its [Settings] resource.
//
//go:noinline
func Install(app *engine.App, settings Settings) {
	install(app, settings) // inlined, this would show a game the result's type, and make it compile the generic code behind that
}

// install implements Install, and returns the space for tests.
func install(app *engine.App, settings Settings) *space {
	done := engine.Resource[installed](app.View())
	if *done {
		panic("physics: Install: the app already has physics; change its Settings resource instead")
	}
	sp := newSpace()
	sp.sim = app.Sim()
	if settings.check() == nil { // the first tick reports bad settings
		sp.units = settings.units()
	}

	saver := &serializer{space: sp}
	shared := engine.Resource[access](app.Sim()) // the resource through which other systems reach the space
	shared.space = sp
	// The space is outside the entity world, so attach it to snapshots, hashes and saves.
	engine.Attach(app, "physics", saver.save, func(s *state) {
		saver.load(s)
		shared.space = sp // the field is transient, so the restore has just cleared it
	})
	images := newImager(sp)
	engine.SetQuickSnapshot(app, "physics", images.take, func(from *image) {
		images.restore(from)
		shared.space = sp
	}, (*image).expand)
	engine.SetQuickHash(app, "physics", images.digest)
	*engine.Resource[Settings](app.Sim()) = settings
	engine.MovedBy[Body](app) // so that the engine does not also apply Velocity and Spin to bodies

	// The systems run in a pause too, so that bodies follow edits to their entities. Only the step stops then. The
	// allocations are box2d's own.
	app.Add(engine.PreUpdate, sp.simulate, engine.Priority(engine.First), engine.WhilePaused(), engine.Allocates())
	app.Add(engine.PreUpdate, sp.pushCrowds, engine.Priority(engine.First))
	app.Add(engine.PostUpdate, barrier, engine.Priority(engine.Last))
	app.Add(engine.PostUpdate, sp.reportTeleports, engine.Priority(engine.Last), engine.After(barrier), engine.WhilePaused())
	app.Add(engine.PostUpdate, dropJoints, engine.Priority(engine.Last), engine.WhilePaused())
	*done = true
	return sp
}

// installed is the resource that makes a second Install panic. It is in the presentation, so that a restore cannot
// clear it.
type installed bool

// barrier is a system that does nothing. It exists because queued structural changes are applied before a system that is
// declared to run after it, so reportTeleports sees the bodies that were spawned in this tick.
func barrier(*engine.System) func() { return func() {} }

// simulate is the system that runs physics for a tick. The package comment lists its steps.
func (sp *space) simulate(s *engine.System) func() {
	settings := engine.ReadResource[Settings](s)
	pause := engine.PauseOf(s)
	bounce := engine.ReadResource[Bounce](s)
	bodies := newScanner(s, sp)
	joints := newJointSync(s, sp)
	results := newResultWriter(s)
	begins := engine.NewWriter[CollisionBegin](s)
	ends := engine.NewWriter[CollisionEnd](s)
	teleports := engine.NewWriter[engine.Teleported](s)
	pending := engine.NewReader[push](s) // the forces and impulses that the game has asked for
	names := archetype.ReadOf[engine.Name](s)
	maps := tilemap.ReadOf(s)
	sp.mapsOutside = tilemap.ReadOf(sp.sim) // maps may have been installed since the game made its Space
	engine.Own[access](s)                   // as its writer, this system never runs beside one that queries the space

	// collect gathers and checks all that the game asks for, and changes no body.
	var pushes []push
	collect := func(u units) error {
		if err := cmp.Or(settings.check(), bounce.check(u)); err != nil {
			return err
		}
		if err := cmp.Or(bodies.scan(u), joints.scan(u)); err != nil {
			return err
		}
		pushes = pushes[:0]
		for p := range pending.All() {
			if err := p.check(u.length(maxValue), u.squared().length(maxValue)); err != nil {
				return err
			}
			pushes = append(pushes, p)
		}
		return nil
	}

	return func() {
		u := settings.units() // the game's units of length in a metre
		if err := collect(u); err != nil {
			// If the solver has overflowed, rootCause reports that instead. Fail does not return.
			s.Fail(withName(sp.rootCause(err), names))
		}

		// Report the bodies that were moved between ticks, after reportTeleports had run.
		for i := range bodies.requests {
			r := &bodies.requests[i]
			if rec := sp.find(r.Entity); rec != nil && rec.shown != r.Pose {
				teleports.Send(engine.Teleported{Entity: r.Entity})
			}
		}

		// Bring box2d in line with the components.
		sp.drop(bodies.gone)
		if u != sp.units {
			sp.dropPatches(func(*patch) bool { return true })
		}
		sp.units = u
		applySettings(settings, sp.world)
		sp.apply(bodies.requests)
		sp.unsettled = false
		joints.apply(bodies.notes.pass)
		sp.wakeNeighbours(bodies.requests)
		for i := range pushes {
			if rec := sp.find(pushes[i].Entity); rec != nil {
				sp.world.Push(rec.body)
				pushes[i].applyTo(rec.body, u)
			}
		}

		sp.followMaps(maps, s.Ticks(), pause.On())

		if pause.On() {
			sp.world.Idle() // box2d's housekeeping, in place of a step
		} else if err := sp.step(settings, bounce, float64(s.Delta())); err != nil {
			s.Fail(withName(err, names))
		}

		sp.world.DrainMoved(func(b *box2d.B2Body) {
			if rec := recordOf(b); !rec.isPatch() {
				results.write(rec, u)
			}
		})
		sp.listener.flush(begins, ends)
	}
}

// reportTeleports is the system that sends engine.Teleported for each body that the game has moved in this tick,
// so that drawing does not interpolate the jump. It does the same for new bodies, whose entities the game may have
// moved. These changes reach box2d only at the next step.
func (sp *space) reportTeleports(s *engine.System) func() {
	poses := archetype.NewQuery2[engine.Position, engine.Rotation](s, archetype.With[Body](),
		archetype.Read[engine.Position](), archetype.ReadOptional[engine.Rotation]())
	teleports := engine.NewWriter[engine.Teleported](s)
	var notes chunkNotes
	return func() {
		notes.begin()
		for chunk := range poses.Chunks() {
			entities := chunk.Entities()
			version := archetype.VersionOf(chunk)
			if first := sp.find(entities[0]); first != nil && notes.keep(first.shownNote, version) {
				continue
			}
			note := notes.add(version)
			positions, rotations := chunk.Columns()
			for i, e := range entities {
				pose := motion{Linear: positions[i].Vec()}
				if rotations != nil {
					pose.Angular = rotations[i].Angle
				}
				if rec := sp.find(e); rec != nil {
					rec.shownNote = note
					if rec.shown == pose {
						continue
					}
					rec.shown = pose
					rec.voidNotes()
					sp.world.Touch(rec.body)
				}
				note.void()
				teleports.Send(engine.Teleported{Entity: e})
			}
		}
	}
}
