package tween

import "unsafe"

// Value is what can be tweened: a float32, a vector such as engine.Vec2, engine.Position or engine.Scale, or a colour
// such as render.Color.
type Value interface {
	~float32 | ~struct{ X, Y float32 } | ~struct{ R, G, B, A uint8 }
}

type (
	vector struct{ X, Y float32 }
	color  struct{ R, G, B, A uint8 }
)

// Lerp returns the value that is the fraction t of the way from one value to another. It is exact at 0 and at 1, and
// goes on past them. Unlike the Lerp methods of vectors and colours, it gives the same bits in a build that fuses.
//
// A colour's channels stop at 0 and 255. Transparent black gets a blue of 1, because the zero render.Color is drawn
// as white.
func Lerp[T Value](from, to T, t float32) T {
	// Value's three underlying types differ in size or alignment, so each case knows the one that T has.
	switch {
	case unsafe.Sizeof(from) == unsafe.Sizeof(vector{}):
		return as[T](lerpVector(as[vector](from), as[vector](to), t))
	case unsafe.Alignof(from) == unsafe.Alignof(color{}):
		return as[T](lerpColor(as[color](from), as[color](to), t))
	default:
		return as[T](lerpNumber(as[float32](from), as[float32](to), t))
	}
}

// as converts v to To. It is sound only if To and From have the same underlying type.
func as[To, From any](v From) To { return *(*To)(unsafe.Pointer(&v)) }

func lerpNumber(from, to, t float32) float32 {
	switch t {
	case 0:
		return from
	case 1:
		return to
	}
	return float32(float64(from) + mul(float64(to)-float64(from), float64(t)))
}

func lerpVector(from, to vector, t float32) vector {
	return vector{lerpNumber(from.X, to.X, t), lerpNumber(from.Y, to.Y, t)}
}

func lerpColor(from, to color, t float32) color {
	c := color{
		R: lerpChannel(from.R, to.R, t),
		G: lerpChannel(from.G, to.G, t),
		B: lerpChannel(from.B, to.B, t),
		A: lerpChannel(from.A, to.A, t),
	}
	if c == (color{}) {
		c.B = 1
	}
	return c
}

func lerpChannel(from, to uint8, t float32) uint8 {
	v := lerpNumber(float32(from), float32(to), t)
	if !(v > 0) { // NaN too, whose conversion to an integer is not portable
		return 0
	}
	return uint8(min(v, 255) + 0.5)
}
