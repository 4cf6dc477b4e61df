package engine

// The transform is three components, so that a loop loads only what it uses.

// Position is where an entity is.
type Position Vec2

// Vec returns the position as a vector.
func (p Position) Vec() Vec2 { return Vec2(p) }

// Rotation is how an entity is turned. Without it, the angle is 0.
type Rotation struct {
	Angle float32 // radians, anticlockwise
}

// Scale stretches an entity's drawing along its own axes. Without it, both are 1.
type Scale Vec2

// Vec returns the scale as a vector.
func (s Scale) Vec() Vec2 { return Vec2(s) }
