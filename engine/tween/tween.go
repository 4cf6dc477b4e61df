// Package tween changes a number, a vector or a colour over time, along one of the usual easings.
//
// A [Tween] is plain data, with no pointers or functions. It can be a component, a field of one, a resource or a
// system's local, in either world. In the simulation it is hashed, saved and rewound with the rest. Nothing runs it
// for you: a system advances it, and puts its value where it is wanted.
//
// Everything here gives the same bits on every processor.
package tween

import "math"

// Forever is the [Tween.Repeat] of a tween that never ends.
const Forever = -1

// Tween goes from one value to another. The zero value is done.
type Tween[T Value] struct {
	From, To T

	// Seconds is the time from From to To. Unless it is positive, the tween ends as soon as its Delay is over.
	Seconds float32
	// Delay is the time, in seconds, for which the value stays at From before the first play.
	Delay float32
	// Repeat is the number of plays after the first. If it is negative, as [Forever] is, there is no end to them.
	Repeat int32
	Easing Easing
	// PingPong makes each play go to To and back, by the same path. A play then takes twice Seconds.
	PingPong bool

	// Elapsed is the time since the start, in seconds, with the delay. It stops at the end. In a tween without an
	// end, it goes back to the end of the delay after each play.
	Elapsed float64
}

// Advance moves the tween on by a time, such as engine.System.Delta, and returns its new value. A time that is
// negative, infinite or NaN counts as none.
func (t *Tween[T]) Advance(seconds float32) T {
	c := t.clock()
	c.advance(seconds)
	t.Elapsed = c.elapsed
	return Lerp(t.From, t.To, t.Easing.At(c.fraction()))
}

// Value returns the present value. It is exactly From at the start, and exactly To at the end, or From again with
// PingPong.
func (t Tween[T]) Value() T {
	c := t.clock()
	return Lerp(t.From, t.To, t.Easing.At(c.fraction()))
}

// Done reports whether the last play has ended.
func (t Tween[T]) Done() bool {
	c := t.clock()
	return c.done(c.legsRun())
}

// Reset starts the tween again, with its delay.
func (t *Tween[T]) Reset() { t.Elapsed = 0 }

// Retarget starts the tween again from its present value, towards a new one. It does nothing if To is that value
// already, so it can be called in every tick.
func (t *Tween[T]) Retarget(to T) {
	if to == t.To {
		return
	}
	t.From = t.Value()
	t.To = to
	t.Reset()
}

func (t *Tween[T]) clock() clock {
	c := clock{elapsed: t.Elapsed, delay: positive(t.Delay), leg: positive(t.Seconds), legsInPlay: 1, plays: math.Inf(1)}
	if t.PingPong {
		c.legsInPlay = 2
	}
	if t.Repeat >= 0 {
		c.plays = float64(t.Repeat) + 1
	}
	return c
}

// positive returns v, or 0 if v is negative or NaN.
func positive(v float32) float64 {
	if v > 0 {
		return float64(v)
	}
	return 0
}
