package rollback

import "time"

const (
	maxSteps = 8 // in one tick of a guest that is far behind

	// The offset is averaged over about so many ticks. Each tick of it then changes the pace by gain.
	smoothing = 16
	gain      = 0.02
	maxDrift  = 0.1

	spectatorBuffer = 100 * time.Millisecond // of confirmed input, against jitter
)

// pacer keeps a guest's clock in step with the host's, by drifting a little faster or slower.
type pacer struct {
	hostTick uint64
	hostLead int64
	offset   float64 // in ticks ahead
}

// hurry returns the tick to run to now: the next, unless that is well short of one that is due already.
func hurry(tick, due uint64) uint64 {
	if due <= tick+maxSteps/2 {
		return tick + 1
	}
	return min(due, tick+maxSteps)
}

// follow returns a player's drift. Each side seems to lead the other by the latency, which cancels out.
func (p *pacer) follow(tick uint64) float64 {
	return p.steer(float64(int64(tick-p.hostTick)-p.hostLead) / 2)
}

// trail returns a spectator's drift, which keeps it some ticks behind the input that it has.
func (p *pacer) trail(tick, known, behind uint64) float64 {
	return p.steer(float64(int64(tick + behind - known)))
}

func (p *pacer) steer(offset float64) float64 {
	const most = 2 * maxDrift / gain // so that a long catch-up is soon forgotten
	p.offset += (min(max(offset, -most), most) - p.offset) / smoothing
	return min(max(-p.offset*gain, -maxDrift), maxDrift)
}
