package engine

import "math"

// Vec2 is a point or a direction, with y up. It is a struct and not an array
// because Go keeps a struct's fields in registers.
type Vec2 struct{ X, Y float32 }

// Direction returns the unit vector at angle radians, anticlockwise from +x.
func Direction(angle float32) Vec2 {
	sin, cos := math.Sincos(float64(angle))
	return Vec2{float32(cos), float32(sin)}
}

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Mul returns v scaled by k.
func (v Vec2) Mul(k float32) Vec2 { return Vec2{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float32 { return v.X*w.X + v.Y*w.Y }

// Cross returns the cross product, which is positive if w is anticlockwise of v.
func (v Vec2) Cross(w Vec2) float32 { return v.X*w.Y - v.Y*w.X }

// LenSq returns the square of the length.
func (v Vec2) LenSq() float32 { return v.Dot(v) }

// Len returns the length.
func (v Vec2) Len() float32 { return float32(v.len64()) }

// len64 neither overflows nor underflows for any float32 vector.
func (v Vec2) len64() float64 {
	x, y := float64(v.X), float64(v.Y)
	return math.Sqrt(x*x + y*y)
}

// Angle returns v's angle in radians, anticlockwise from +x, between −π and π.
func (v Vec2) Angle() float32 { return float32(math.Atan2(float64(v.Y), float64(v.X))) }

// Normalized returns v with length 1. The zero vector stays zero.
func (v Vec2) Normalized() Vec2 {
	length := v.len64()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{float32(float64(v.X) / length), float32(float64(v.Y) / length)}
}

// Rotated returns v turned anticlockwise by angle radians.
func (v Vec2) Rotated(angle float32) Vec2 {
	d := Direction(angle)
	return Vec2{v.X*d.X - v.Y*d.Y, v.X*d.Y + v.Y*d.X}
}

// Lerp returns the point at fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float32) Vec2 { return Vec2{v.X + (w.X-v.X)*t, v.Y + (w.Y-v.Y)*t} }
