package rollback

import "time"

// A checkpoint is a snapshot of a predicted tick. With one for every tick, a rollback repeats nothing that was right. But
// in a large world a snapshot can cost many ticks, and repeating a few right ticks after a wrong guess is then cheaper.
// The spacing of checkpoints changes the cost of a match, and never its result.

const (
	cheapShare = 200 // a snapshot that takes under 1/200 of a tick's period is always worth taking
	tickShare  = 4   // dearer snapshots are spaced out until they cost a quarter as much as the ticks between them
	maxSpacing = 8   // ticks
)

// spacing decides how many ticks apart checkpoints are.
type spacing struct {
	tickCost      time.Duration    // of the latest predicted tick
	snapshotCosts [2]time.Duration // of the latest two checkpoints; the lower counts, so one slow reading changes nothing

	base uint64 // the latest tick that was run as a confirmed one; the timeline takes a checkpoint of that by itself
}

func (s *spacing) addSnapshot(cost time.Duration) {
	s.snapshotCosts = [2]time.Duration{s.snapshotCosts[1], cost}
}

// due reports whether a predicted tick is to get a checkpoint. period is the length of a tick.
func (s *spacing) due(tick uint64, period time.Duration) bool {
	ticks := s.ticks(period)
	return tick%ticks == 0 && tick >= s.base+ticks
}

// ticks returns the spacing. It is a power of two, so the multiples of maxSpacing are due however the spacing changes.
func (s *spacing) ticks(period time.Duration) uint64 {
	cost := min(s.snapshotCosts[0], s.snapshotCosts[1])
	if cost <= period/cheapShare {
		return 1
	}
	ticks := uint64(1)
	for ticks < maxSpacing && time.Duration(ticks)*s.tickCost < tickShare*cost {
		ticks *= 2
	}
	return ticks
}
