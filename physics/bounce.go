package physics

import (
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// Bounce is the simulation resource that says how slow an impact may be and still
// bounce. A change takes effect at the next step.
type Bounce struct {
	// MinSpeed is the speed along a contact's normal below which Restitution is ignored, so
	// that things come to rest. It is in the game's units. Zero stands for 1 metre a second.
	MinSpeed float32
}

// check returns an error if MinSpeed is out of range. u converts the limit from metres to the game's units.
func (b *Bounce) check(u units) error {
	if err := within("MinSpeed", b.MinSpeed, 0, u.length(maxValue)); err != nil {
		return fmt.Errorf("physics: Bounce: %w", err)
	}
	return nil
}

// bounceThreshold implements Bounce.MinSpeed. box2d's own threshold is a constant, so the contact listener works around
// it. An impact that is slower than MinSpeed loses its restitution for the step. An impact that is fast enough for
// the game, but too slow for box2d, gets its bounce after box2d has solved it. The lists are empty between steps.
type bounceThreshold struct {
	minSpeed float64 // in metres a second; zero leaves everything to box2d

	slow  map[*box2d.B2Contact]b2.Approach // impacts that are too slow for box2d, and wait for their bounce
	muted []*box2d.B2Contact               // contacts whose restitution is zero for this step
}

// beforeSolve zeroes a contact's restitution (its bounciness), or lists the contact as slow, if its speed
// calls for that. With continuous collision, box2d may pass the same contact several times in a step.
func (b *bounceThreshold) beforeSolve(c *box2d.B2Contact) {
	c.ResetRestitution()
	if c.M_restitution == 0 {
		return
	}
	delete(b.slow, c)
	approach := b2.ApproachNow(c) // how fast the two sides are closing
	speed := approach.Speed()
	switch {
	case speed < b.minSpeed:
		c.M_restitution = 0
		b.muted = append(b.muted, c)
	case speed <= box2d.B2_velocityThreshold:
		b.slow[c] = approach
	}
}

// afterSolve adds the bounce to a contact that is listed as slow.
func (b *bounceThreshold) afterSolve(w *b2.World, c *box2d.B2Contact, solved *box2d.B2ContactImpulse) {
	if approach, ok := b.slow[c]; ok {
		w.Rebound(c, &approach, solved)
	}
}

// afterStep restores the muted contacts' restitution, so that a saved contact does not depend on the threshold.
func (b *bounceThreshold) afterStep() {
	for _, c := range b.muted {
		c.ResetRestitution()
	}
	clear(b.muted)
	b.muted = b.muted[:0]
	clear(b.slow)
}
