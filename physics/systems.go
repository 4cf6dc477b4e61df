package physics

import (
	"cmp"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Install adds physics to an app that has not started, once. The settings become
// its [Settings] resource.
func Install(app *engine.App, settings Settings) { install(app, settings) }

func install(app *engine.App, settings Settings) *space {
	done := engine.Resource[installed](app.View())
	if *done {
		panic("physics: Install: the app already has physics; change its Settings resource instead")
	}
	sp := newSpace()
	if settings.check() == nil { // or the first tick reports it
		sp.units = settings.units()
	}
	archive := &archivist{space: sp}
	shared := engine.Resource[access](app.Sim())
	shared.space = sp
	engine.Attach(app, "physics", archive.save, func(s *state) {
		archive.load(s)
		shared.space = sp // a restore has just cleared it
	})
	*engine.Resource[Settings](app.Sim()) = settings
	engine.MovedBy[Body](app)
	// Bodies follow their entities in a pause too. Only the step stops, and only box2d allocates.
	app.Add(engine.PreUpdate, sp.simulate, engine.Priority(engine.First), engine.WhilePaused(), engine.Allocates())
	app.Add(engine.PostUpdate, barrier, engine.Priority(engine.Last))
	app.Add(engine.PostUpdate, sp.reportTeleports, engine.Priority(engine.Last), engine.After(barrier), engine.WhilePaused())
	app.Add(engine.PostUpdate, dropJoints, engine.Priority(engine.Last), engine.WhilePaused())
	*done = true
	return sp
}

type installed bool

// barrier does nothing. A system declared after it sees the phase's queued changes.
func barrier(*engine.System) func() { return func() {} }

// simulate is the system that runs the step.
func (sp *space) simulate(s *engine.System) func() {
	settings := engine.ReadResource[Settings](s)
	pause := engine.PauseOf(s)
	bounce := engine.ReadResource[Bounce](s)
	in := newScanner(s, sp)
	joints := newJoiner(s, sp)
	out := newPublisher(s)
	begins := engine.NewWriter[CollisionBegin](s)
	ends := engine.NewWriter[CollisionEnd](s)
	teleports := engine.NewWriter[engine.Teleported](s)
	pending := engine.NewReader[push](s)
	names := archetype.ReadOf[engine.Name](s)
	engine.Own[access](s)

	var pushes []push
	check := func(u units) error {
		if err := cmp.Or(settings.check(), bounce.check(u)); err != nil {
			return err
		}
		if err := cmp.Or(in.scan(u), joints.scan(u)); err != nil {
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
		u := settings.units()
		if err := check(u); err != nil {
			s.Fail(named(sp.rootCause(err), names))
		}

		for i := range in.requests {
			// A pose can also change between ticks.
			r := &in.requests[i]
			if l := sp.find(r.Entity); l != nil && l.shown != r.Pose {
				teleports.Send(engine.Teleported{Entity: r.Entity})
			}
		}
		if in.found < len(sp.links) {
			sp.dropUnseen(in.scans)
		}
		sp.units = u
		settings.applyTo(sp.world)
		sp.apply(in.requests)
		joints.apply(in.scans)
		sp.announce(in.requests)
		for i := range pushes {
			if l := sp.find(pushes[i].Entity); l != nil {
				pushes[i].applyTo(l.body, u)
			}
		}
		if pause.On() {
			sp.world.Idle()
		} else if err := sp.step(settings, bounce, float64(s.Delta())); err != nil {
			s.Fail(named(err, names))
		}
		for _, l := range sp.links {
			out.publish(l, u)
		}
		sp.listener.flush(begins, ends)
	}
}

// reportTeleports is the system that tells drawing, in the same tick, of the
// bodies that the game moved, and of new ones, whose entities it may have moved.
// box2d hears at the next step.
func (sp *space) reportTeleports(s *engine.System) func() {
	poses := archetype.NewQuery2[engine.Position, engine.Rotation](s, archetype.With[Body](),
		archetype.Read[engine.Position](), archetype.Read[engine.Rotation](), archetype.Optional[engine.Rotation]())
	teleports := engine.NewWriter[engine.Teleported](s)
	return func() {
		for chunk := range poses.Chunks() {
			positions, rotations := chunk.Columns()
			for i, e := range chunk.Entities() {
				pose := motion{Linear: positions[i].Vec()}
				if rotations != nil {
					pose.Angular = rotations[i].Angle
				}
				if l := sp.find(e); l != nil {
					if l.shown == pose {
						continue
					}
					l.shown = pose
				}
				teleports.Send(engine.Teleported{Entity: e})
			}
		}
	}
}
