package aseprite

import (
	"math"
	"sort"
)

// flicks is a time in 705,600,000ths of a second. A millisecond is a whole number of them, and so is a tick at each usual
// rate, so adding ticks has no rounding error.
type flicks int64

const (
	second      flicks = 705_600_000
	millisecond        = second / 1000

	// longest is 100 years. Times are kept below it, so that their sums cannot overflow.
	longest = 100 * 365 * 24 * 3600 * second
)

// clip is a tag's frames in the order of their playing.
type clip struct {
	name   string
	steps  []step // one cycle
	period flicks // of a cycle
	length flicks // from the start to the end; for an endless clip, to the end of an Animation that plays Once

	endless bool
}

// step is the showing of one frame.
type step struct {
	start, end flicks // from the start of the cycle
	frame      uint16 // an index of the sheet's frames
	number     uint16 // for [Animation.Frame]
}

// newClip returns the clip that plays some of a sheet's frames, in the order given. A count of 0 repeats for ever.
//
// As in Aseprite, a ping-pong shows the frame at which it turns only once, and each way counts as one repeat.
func newClip(name string, frames []frame, order []int, pingPong bool, repeats int) clip {
	c := clip{name: name, endless: repeats == 0}
	add := func(number int) {
		start := c.period
		c.period += frames[order[number]].duration
		c.steps = append(c.steps, step{start: start, end: c.period, frame: uint16(order[number]), number: uint16(number)})
	}
	for number := range order {
		add(number)
	}
	if !pingPong || len(order) == 1 {
		c.length = times(max(repeats, 1), c.period)
		return c
	}

	outward := c.period
	for number := len(order) - 2; number > 0; number-- {
		add(number)
	}
	if c.endless {
		repeats = 2
	}
	c.length = times(repeats/2, c.period)
	if repeats%2 == 0 {
		c.length += c.steps[0].end
	} else {
		c.length += outward
	}
	return c
}

func times(n int, period flicks) flicks { return min(flicks(n), longest/period) * period }

// play returns the step that a shows now, and then lets some time pass.
func (c *clip) play(a *Animation, passing flicks) *step {
	ends := a.Once || !c.endless
	now := a.elapsed
	if ends {
		now = min(now, c.length-1)
	}
	if uint64(now) >= uint64(c.period) { // a save may also hold a negative time
		now = flicks(uint64(now) % uint64(c.period))
	}
	if int(a.step) >= len(c.steps) || now < c.steps[a.step].start || now >= c.steps[a.step].end {
		a.step = c.search(now, a.step)
	}

	if ends {
		a.elapsed = min(min(a.elapsed, c.length)+passing, c.length)
	} else {
		a.elapsed = now + passing
	}
	a.done = ends && a.elapsed == c.length
	a.frame = c.steps[a.step].number
	return &c.steps[a.step]
}

// search returns the step that holds a time of the cycle. That is usually the one after the last.
func (c *clip) search(now flicks, last uint32) uint32 {
	next := int(last) + 1
	if next < len(c.steps) && c.steps[next].start <= now && now < c.steps[next].end {
		return uint32(next)
	}
	return uint32(sort.Search(len(c.steps), func(i int) bool { return now < c.steps[i].end }))
}

// scaled returns a time multiplied by a positive factor. It rounds up, so that a frame is never late by a rounding error.
func (t flicks) scaled(factor float64) flicks {
	return flicks(math.Ceil(min(float64(t)*factor, float64(longest))))
}
