package rollback

import "time"

// This file paces a guest. The offset is how many ticks the guest is ahead of where it should be. The drift is the fraction
// by which its clock is sped up, or slowed down if negative, to remove the offset.

const (
	maxSteps = 8 // the most game ticks that a guest runs in one tick of its clock, when it is far behind

	smoothing = 16   // about how many ticks the offset is averaged over
	gain      = 0.02 // the drift for each tick of offset
	maxDrift  = 0.1

	spectatorBuffer = 100 * time.Millisecond // how much received input a spectator leaves unplayed, to absorb jitter
)

// pacer keeps a guest's clock in step with the host's, by drifting a little faster or slower.
type pacer struct {
	hostTick uint64  // the host's tick, as last reported
	hostLead int64   // how far the host last said that it seems to be ahead of this guest
	offset   float64 // how many ticks this guest is really ahead, on average
}

// catchUpTarget returns the tick to run to now. That is the next one, unless the tick that is due lies well beyond it.
func catchUpTarget(tick, due uint64) uint64 {
	if due <= tick+maxSteps/2 { // the drift removes a lag this small
		return tick + 1
	}
	return min(due, tick+maxSteps)
}

// playerDrift returns the drift of a guest that plays. Each side seems to lead the other by
// the latency, which cancels out in half the difference between the two leads.
func (p *pacer) playerDrift(tick uint64) float64 {
	ownLead := int64(tick - p.hostTick)
	return p.steer(float64(ownLead-p.hostLead) / 2)
}

// spectatorDrift returns the drift that keeps a spectator's tick the given number of ticks
// behind known, the latest tick for which it has everyone's input.
func (p *pacer) spectatorDrift(tick, known, behind uint64) float64 {
	return p.steer(float64(int64(tick + behind - known)))
}

// steer adds a measured offset to the average, and returns the drift that works against it.
func (p *pacer) steer(offset float64) float64 {
	const most = 2 * maxDrift / gain // so that a long catch-up is soon forgotten
	offset = min(max(offset, -most), most)
	p.offset += (offset - p.offset) / smoothing
	return min(max(-p.offset*gain, -maxDrift), maxDrift)
}
