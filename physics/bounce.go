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

func (b *Bounce) check(u units) error {
	if err := within("MinSpeed", b.MinSpeed, 0, u.length(maxValue)); err != nil {
		return fmt.Errorf("physics: Bounce: %w", err)
	}
	return nil
}

// bouncer moves box2d's threshold for bounces, which is a constant, from the listener's hooks.
// It takes the restitution from an impact that is too slow for the game, and adds the
// bounce to one that is too slow only for box2d. It is empty between steps.
type bouncer struct {
	minSpeed float64 // in metres a second; zero leaves everything to box2d

	slow  map[*box2d.B2Contact]b2.Approach // impacts that wait for their bounce
	muted []*box2d.B2Contact               // contacts whose restitution is taken
}

// beforeSolve sorts a solid contact by its speed. Continuous collision may bring one here several times in a step.
func (b *bouncer) beforeSolve(c *box2d.B2Contact) {
	c.ResetRestitution()
	if c.M_restitution == 0 {
		return
	}
	delete(b.slow, c)
	approach := b2.ApproachNow(c)
	speed := approach.Speed()
	switch {
	case speed < b.minSpeed:
		c.M_restitution = 0
		b.muted = append(b.muted, c)
	case speed <= box2d.B2_velocityThreshold:
		b.slow[c] = approach
	}
}

func (b *bouncer) afterSolve(w *b2.World, c *box2d.B2Contact, solved *box2d.B2ContactImpulse) {
	if approach, ok := b.slow[c]; ok {
		w.Rebound(c, &approach, solved)
	}
}

// afterStep gives back the restitutions, so that a saved contact does not depend on the threshold.
func (b *bouncer) afterStep() {
	for _, c := range b.muted {
		c.ResetRestitution()
	}
	clear(b.muted)
	b.muted = b.muted[:0]
	clear(b.slow)
}
