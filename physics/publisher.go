package physics

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// publisher copies what box2d changed into the components. It touches no other
// value, so a body at rest never counts as written.
type publisher struct {
	positions  archetype.Handle[engine.Position]
	rotations  archetype.Handle[engine.Rotation]
	velocities archetype.Handle[engine.Velocity]
	spins      archetype.Handle[engine.Spin]
}

func newPublisher(s *engine.System) *publisher {
	return &publisher{
		positions:  archetype.Of[engine.Position](s),
		rotations:  archetype.Of[engine.Rotation](s),
		velocities: archetype.Of[engine.Velocity](s),
		spins:      archetype.Of[engine.Spin](s),
	}
}

// publish does not ask whether the body is awake: it still moves in the step
// that puts it to sleep.
func (p *publisher) publish(l *link, u units) {
	b := l.body
	e := l.Entity
	if position := u.out(b.M_xf.P); position != l.Pose.Linear {
		l.Pose.Linear = position
		*p.positions.Get(e) = engine.Position(position)
	}
	angle := float32(b.M_sweep.A)
	if angle != l.Pose.Angular && math.Abs(b.M_sweep.A) > 2*math.Pi {
		// As for any spinning entity, whole turns would cost precision.
		angle = float32(math.Mod(b.M_sweep.A, 2*math.Pi))
	}
	if l.Turns && angle != l.Pose.Angular {
		l.Pose.Angular = angle
		p.rotations.Get(e).Angle = angle
	}
	l.shown = l.Pose
	if velocity := u.out(b.M_linearVelocity); velocity != l.Velocity.Linear {
		l.Velocity.Linear = velocity
		if v := p.velocities.Get(e); v != nil {
			*v = engine.Velocity(velocity)
		}
	}
	if rate := float32(b.M_angularVelocity); rate != l.Velocity.Angular {
		l.Velocity.Angular = rate
		if spin := p.spins.Get(e); spin != nil {
			spin.Rate = rate
		}
	}
}
