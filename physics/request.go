package physics

import (
	"cmp"
	"errors"
	"fmt"
)

// This file checks an entity's physics components before box2d is given them. Colliders are numbered: 0 is the Collider
// component, and the ExtraColliders follow from 1. A line is an edge, a chain or a loop.

// bodyRequest is the body that an entity's components ask for. It points into the components' columns,
// so it is valid for only one run of the system.
type bodyRequest struct {
	values              // the entity, with its Body, pose and velocity
	record  *bodyRecord // the box2d body and the last step's components; nil until the entity has a body
	first   *Collider   // the Collider component, or nil
	extra   ExtraColliders
	reshape bool  // the body is new, or its colliders differ from the record's
	edited  []int // the numbers of the colliders that are new, changed or gone, in rising order
}

// appendEdited appends the numbers at which r's colliders differ from a record's slots.
func (r *bodyRequest) appendEdited(numbers []int, slots []colliderSlot) []int {
	for i := range max(r.count(), len(slots)) {
		if i >= len(slots) || !slots[i].matches(r.collider(i)) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// count returns how many collider numbers there are. Number 0 counts even if the entity has no Collider.
func (r *bodyRequest) count() int { return 1 + len(r.extra) }

// collider returns the collider of that number, or nil if the entity has none.
func (r *bodyRequest) collider(number int) *Collider {
	switch {
	case number == 0:
		return r.first
	case number <= len(r.extra):
		return &r.extra[number-1]
	}
	return nil
}

// check returns an error for the first value that box2d must not be given. u converts limits from metres to the game's
// units.
func (r *bodyRequest) check(u units) error {
	if err := r.Body.check(); err != nil {
		return invalidValue(r.Entity, "Body", err)
	}
	if err := cmp.Or(
		vectorWithin("Position", r.Pose.Linear, u.length(maxValue)),
		within("Rotation", r.Pose.Angular, -maxValue, maxValue),
		vectorWithin("Velocity", r.Velocity.Linear, u.length(maxValue)),
		within("Spin", r.Velocity.Angular, -maxValue, maxValue),
	); err != nil {
		return invalidValue(r.Entity, "", err)
	}
	if r.Body.Type == Dynamic && r.onlyLines() {
		return invalidValue(r.Entity, "Body", errors.New("it is dynamic, and an edge, a chain or a loop has no mass; "+
			"make it Static or Kinematic, or add a circle, a box or a polygon"))
	}

	for _, number := range r.edited { // the others have been checked before
		c := r.collider(number)
		if c == nil {
			continue
		}
		if err := c.check(u); err != nil {
			return invalidValue(r.Entity, colliderName(number), err)
		}
	}
	return nil
}

// colliderName returns the component that holds the collider of that number, for a message.
func colliderName(number int) string {
	if number == 0 {
		return "Collider"
	}
	return fmt.Sprintf("ExtraColliders[%d]", number-1)
}

// onlyLines reports whether the entity has solid colliders, and all of those are lines.
func (r *bodyRequest) onlyLines() (lines bool) {
	for i := range r.count() {
		if c := r.collider(i); c != nil && !c.Sensor {
			if !c.Shape.isLine() {
				return false
			}
			lines = true
		}
	}
	return lines
}
