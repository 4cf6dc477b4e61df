package tween

import "math"

// slack is how far the elapsed time may be from the end of a leg, as a fraction of that time, and still count as being
// there. Steps and lengths are rounded to float32, so 30 steps of 1/60 do not add up to exactly 0.5.
const slack = 1.0 / (1 << 22)

// clock is the timing of a [Tween]. It is not generic, so that it is compiled only once. A leg is one trip from From
// to To, or back.
type clock struct {
	elapsed, delay, leg float64 // in seconds
	legsInPlay          float64 // 1, or 2 with PingPong
	plays               float64 // infinite if the tween has no end
}

func (c *clock) advance(seconds float32) {
	if !(seconds > 0 && seconds <= math.MaxFloat32) {
		return
	}
	c.elapsed += float64(seconds)

	legs := c.legsRun()
	switch {
	case c.done(legs) && c.leg == 0:
		c.elapsed = c.delay
	case c.done(legs):
		c.elapsed = c.delay + mul(c.leg, mul(c.plays, c.legsInPlay))
	case math.IsInf(c.plays, 1) && legs >= c.legsInPlay: // drop the finished plays, or their rounding errors would add up
		c.elapsed = c.delay + mul(c.leg, math.Mod(legs, c.legsInPlay))
	}
}

// legsRun returns the number of legs since the delay, with a fraction for the present one. If legs take no time, it is
// infinite after the delay.
func (c *clock) legsRun() float64 {
	played := c.elapsed - c.delay
	tolerance := mul(c.elapsed, slack)
	switch {
	case c.leg == 0 && played >= -tolerance:
		return math.Inf(1)
	case !(played > tolerance):
		return 0
	}

	legs := played / c.leg
	whole := math.Round(legs)
	if mul(math.Abs(legs-whole), c.leg) <= tolerance {
		return whole
	}
	return legs
}

func (c *clock) done(legs float64) bool { return legs >= mul(c.plays, c.legsInPlay) }

// fraction returns where the tween is between From, at 0, and To, at 1, before easing.
func (c *clock) fraction() float32 {
	legs := c.legsRun()
	inPlay := c.legsInPlay
	if !c.done(legs) {
		inPlay = legs - mul(math.Floor(legs/c.legsInPlay), c.legsInPlay)
	}
	if inPlay > 1 { // on the way back
		return float32(2 - inPlay)
	}
	return float32(inPlay)
}
