package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file checks a state, the saved form of the physics world, that was read from a file. Its World holds box2d's bodies
// and fixtures. Each of its Links is a record that ties an entity to the body at index Place, and has Parts collider
// numbers. Number 0 is the Collider component, and the ExtraColliders follow from 1. A record's Values are its
// entity's components as of the last step.

// Validate reports why a state from a file is not safe to load and step. The state need not agree with the
// components, because the next tick treats a difference as an edit.
func (s *state) Validate() error {
	if err := s.validate(); err != nil {
		return fmt.Errorf("physics: the saved state is damaged: %w", err)
	}
	return nil
}

func (s *state) validate() error {
	if err := cmp.Or(within("UnitsPerMetre", s.UnitsPerMetre, minUnits, maxUnits), s.World.Validate()); err != nil {
		return err
	}
	if len(s.Colliders) != len(s.World.Fixtures) {
		return fmt.Errorf("it has %d colliders for %d fixtures", len(s.Colliders), len(s.World.Fixtures))
	}

	// Each body must have exactly one record.
	owners := make([]*savedLink, len(s.World.Bodies))
	for i := range s.Links {
		l := &s.Links[i]
		e := l.Values.Entity
		if e.IsZero() || i > 0 && !l.follows(&s.Links[i-1]) {
			return fmt.Errorf("entity %v is null, repeated or out of order", e)
		}
		if err := l.validate(s.World.Bodies); err != nil {
			return fmt.Errorf("%v: %w", e, err)
		}
		if owners[l.Place] != nil {
			return fmt.Errorf("%v: body %d is another entity's", e, l.Place)
		}
		owners[l.Place] = l
	}

	// Each fixture must be what its collider would make. The four lists are in the order of the bodies, and each fixture
	// takes its share from the front of each.
	colliders := s.Colliders
	paths := s.Paths
	fixtures := s.World.Fixtures
	points := s.World.Points
	for place, l := range owners {
		if l == nil {
			return fmt.Errorf("body %d has no entity", place)
		}
		taken := make([]bool, l.Parts)
		for range s.World.Bodies[place].Fixtures {
			c := &colliders[0]
			if err := c.validate(l, taken, paths, &fixtures[0], points, units(s.UnitsPerMetre)); err != nil {
				return fmt.Errorf("%v, collider %d: %w", l.Values.Entity, c.Number, err)
			}
			colliders = colliders[1:]
			paths = paths[c.Path:]
			points = points[fixtures[0].Points:]
			fixtures = fixtures[1:]
		}
	}
	if len(paths) > 0 {
		return fmt.Errorf("%d points belong to no collider", len(paths))
	}
	return nil
}

// follows reports whether a record may come after another. No two entities with bodies have one index.
func (l *savedLink) follows(previous *savedLink) bool {
	if l.Values.isPatch() || previous.Values.isPatch() {
		return compareOwners(&previous.Values, &l.Values) < 0
	}
	return previous.Values.Entity.Index() < l.Values.Entity.Index()
}

// validate checks a record's values, and that they fit its body.
func (l *savedLink) validate(bodies []b2.Body) error {
	v := &l.Values
	if v.isPatch() && l.Place >= 0 && int(l.Place) < len(bodies) {
		return l.validatePatch(&bodies[l.Place])
	}

	// Shown, the pose last reported to drawing, needs no check. It is whatever the game last wrote, and is only ever compared.
	if err := cmp.Or(v.Body.check(), v.Pose.checkFinite("the pose"), v.Velocity.checkFinite("the velocity")); err != nil {
		return err
	}
	if l.Place < 0 || int(l.Place) >= len(bodies) {
		return fmt.Errorf("its body is number %d of %d", l.Place, len(bodies))
	}
	b := &bodies[l.Place]
	switch {
	case b.Type != v.Body.Type.native() || b.Flags&box2d.B2Body_Flags.E_activeFlag == 0:
		return fmt.Errorf("its body is not an active %v one", v.Body.Type)
	case l.Parts < max(b.Fixtures, 1) || l.Parts-1 > b.Fixtures: // only number 0 can be absent
		return fmt.Errorf("it numbers %d colliders, and its body has %d", l.Parts, b.Fixtures)
	}
	return nil
}

func (m motion) checkFinite(name string) error {
	return cmp.Or(vectorWithin(name, m.Linear, math.MaxFloat32), within(name, m.Angular, -math.MaxFloat32, math.MaxFloat32))
}

// validate checks a collider against its fixture. paths and points start with the collider's path and the fixture's
// points. taken marks the numbers that the body's colliders have used so far.
func (c *savedCollider) validate(owner *savedLink, taken []bool, paths []engine.Vec2, fixture *b2.Fixture, points []box2d.B2Vec2, u units) error {
	if c.Number < 0 || int(c.Number) >= len(taken) || taken[c.Number] {
		return errors.New("the number is out of range, or repeated")
	}
	taken[c.Number] = true
	if c.Path < 0 || int(c.Path) > len(paths) || len(c.Collider.Shape.Path) > 0 {
		return fmt.Errorf("it claims a path of %d points, and %d are left", int(c.Path)+len(c.Collider.Shape.Path), len(paths))
	}
	whole := c.Collider
	whole.Shape.Path = paths[:c.Path]
	check := whole.check
	if owner.Values.isPatch() {
		check = whole.checkWall
	}
	if err := check(u); err != nil {
		return err
	}
	if def := whole.definition(u); !fixture.Resembles(points, &def) {
		return errors.New("its fixture has another shape, material or filter")
	}
	return nil
}
