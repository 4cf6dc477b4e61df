package physics

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
)

// Validate returns the error with which physics would refuse a value, or nil. sim must have physics. It is for editors, which
// check a value before it is in use. value points to a [Body], a [Collider], a [Shape], a [CrowdBody], a joint, [Settings],
// [Bounce] or [Crowds]; anything else is valid. Rules that involve several components or entities are not checked.
func Validate(sim *engine.World, value any) error {
	u := engine.ReadResource[Settings](sim).units()
	switch v := value.(type) {
	case *Body:
		return v.check()
	case *Collider:
		return v.check(u)
	case *Shape:
		return v.check(u)
	case *CrowdBody:
		return v.check(engine.Position{}, engine.Vec2{}, new(crowdLimits(u)))
	case *Settings:
		return v.check()
	case *Bounce:
		return v.check(u)
	case *Crowds:
		return v.check()
	case *GearJoint:
		return nil // the unit of its ratio depends on the joints that it couples
	case jointComponent:
		request := v.request(u)
		return inUnits(request.Check(), u)
	}
	return nil
}

// inUnits adds to an error about a joint that its numbers are not in the game's units.
func inUnits(err error, u units) error {
	if err != nil && u != 1 {
		return fmt.Errorf("%w (lengths are in metres here, of %v units each)", err, u)
	}
	return err
}
