package physics

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// resultWriter copies what box2d has changed into the components. It writes no other value, so a body at rest
// never counts as changed.
type resultWriter struct {
	positions  archetype.Handle[engine.Position]
	rotations  archetype.Handle[engine.Rotation]
	velocities archetype.Handle[engine.Velocity]
	spins      archetype.Handle[engine.Spin]
}

func newResultWriter(s *engine.System) *resultWriter {
	return &resultWriter{
		positions:  archetype.Of[engine.Position](s),
		rotations:  archetype.Of[engine.Rotation](s),
		velocities: archetype.Of[engine.Velocity](s),
		spins:      archetype.Of[engine.Spin](s),
	}
}

// write copies one body's pose and velocity into the components, and into rec, which keeps the last step's values so that
// the game's edits can be detected. It does so for sleeping bodies too, because a body still moves in the step that puts it
// to sleep. u converts metres to the game's units.
func (w *resultWriter) write(rec *bodyRecord, u units) {
	b := rec.body
	e := rec.Entity
	if position := u.toGame(b.M_xf.P); position != rec.Pose.Linear { // M_xf.P is the body's origin
		rec.Pose.Linear = position
		rec.voidNotes()
		*w.positions.Get(e) = engine.Position(position)
	}

	angle := float32(b.M_sweep.A) // M_sweep.A is the body's angle
	if angle != rec.Pose.Angular && math.Abs(b.M_sweep.A) > 2*math.Pi {
		// Drop whole turns, which would cost a float32 its precision. The engine does the same for other spinning
		// entities.
		angle = float32(math.Mod(b.M_sweep.A, 2*math.Pi))
	}
	if rec.Turns && angle != rec.Pose.Angular { // Turns: the entity has a Rotation
		rec.Pose.Angular = angle
		rec.voidNotes()
		w.rotations.Get(e).Angle = angle
	}
	rec.shown = rec.Pose // this movement is not a teleport, so drawing may interpolate it

	if velocity := u.toGame(b.M_linearVelocity); velocity != rec.Velocity.Linear {
		rec.Velocity.Linear = velocity
		rec.voidNotes()
		if v := w.velocities.Get(e); v != nil {
			*v = engine.Velocity(velocity)
		}
	}
	if rate := float32(b.M_angularVelocity); rate != rec.Velocity.Angular {
		rec.Velocity.Angular = rate
		rec.voidNotes()
		if spin := w.spins.Get(e); spin != nil {
			spin.Rate = rate
		}
	}
}
