package history

import (
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/footprint"
)

// This file decides when to take and drop keyframes. A keyframe is a full snapshot, from which a rewind repeats the later
// ticks. The keyframes should cover the recent past, whose length is the constant reach, and must fit in a budget of
// bytes. A position counts the ticks since the history began. h.err is set while no keyframe can be taken.

// ensureKeyframe takes the first keyframe, for an edit that comes before any tick.
func (h *History) ensureKeyframe() {
	if len(h.keyframes) == 0 && h.err == nil {
		h.takeKeyframe()
	}
}

// keyframeDue reports whether to take a keyframe before the next tick.
func (h *History) keyframeDue() bool {
	if len(h.keyframes) == 0 {
		return h.err == nil || h.position >= h.retryAt
	}
	since := h.position - h.keyframes[len(h.keyframes)-1].position
	tooSoon := since < max(h.ticksIn(minKeyframeGap), 1)
	tooDense := since*(h.maxKeyframes-1) < h.ticksIn(reach) // at this spacing, the budget would not cover the reach
	if tooSoon || tooDense {
		return false
	}
	// Wait until the ticks since the last keyframe have taken far longer than it did, so that keyframes add little time.
	return h.tickCost >= ticksPerKeyframeCost*h.keyframeCost || since >= h.ticksIn(maxKeyframeGap)
}

// takeKeyframe adds a keyframe at the present position. It first drops those that are out of reach, or for which there
// will probably be no room, so that their memory is reused. Only the snapshot itself tells how large it is.
func (h *History) takeKeyframe() {
	if tables := h.app.Sim().Stats().Bytes; 2*tables > h.budget { // spares a copy that is sure to be too large
		h.giveUp(h.tooLarge(2 * tables))
		return
	}

	// old counts the keyframes to drop: enough to make room for one more, and any whose successor is old enough to
	// cover the reach.
	old := max(len(h.keyframes)-max(h.maxKeyframes, 2)+1, 0)
	for old+1 < len(h.keyframes) && h.keyframes[old+1].position <= h.position-h.ticksIn(reach) {
		old++
	}
	h.dropKeyframes(0, old)

	k := keyframe{state: h.spare, position: h.position, edits: len(h.At(h.position).Edits)}
	h.spare = nil
	if k.state == nil {
		k.state = new(engine.Snapshot)
	}
	start := time.Now()
	if err := k.state.Take(h.app); err != nil {
		h.giveUp(err)
		return
	}
	k.memory = footprint.Of(k.state)
	h.keyframes = append(h.keyframes, k)
	if err := h.fitBudget(); err != nil {
		h.giveUp(err)
		return
	}
	h.keyframeCost = time.Since(start)
	h.tickCost = 0
	h.err = nil
	h.retries = 0
	h.forgetBefore(h.keyframes[0].position)
}

// fitBudget drops the oldest keyframes until the rest fit in the budget, and works out how many there is room for.
// It fails unless there is room for two.
func (h *History) fitBudget() error {
	oldest := len(h.keyframes) - 1
	newest := h.keyframes[oldest].memory
	var kept footprint.Footprint
	kept.Add(newest)
	another := newest.Bytes() - newest.StringBytes() // what one more keyframe costs, until there is one to go by
	for ; oldest > 0; oldest-- {
		before := kept.Bytes()
		kept.Add(h.keyframes[oldest-1].memory)
		if oldest == len(h.keyframes)-1 {
			another = kept.Bytes() - before
		}
		if kept.Bytes() > h.budget {
			break
		}
	}
	h.dropKeyframes(0, oldest)
	h.spare = nil // there is no room for it

	if two := newest.Bytes() + another; two > h.budget {
		return h.tooLarge(two)
	}
	h.maxKeyframes = 1 + (h.budget-newest.Bytes())/max(another, 1)
	return nil
}

func (h *History) tooLarge(bytes int) error {
	return fmt.Errorf("two copies of the world need %d MiB, and the history may take %d", bytes>>20+1, h.budget>>20)
}

// giveUp drops the history and its memory, and notes why there is none. The world may shrink, so a keyframe is tried again
// later, and less often each time, since a try may copy the whole world.
func (h *History) giveUp(reason error) {
	h.restart()
	h.spare = nil
	h.err = reason
	h.retryAt = h.position + h.ticksIn(reach)<<min(h.retries, maxRetryDoublings)
	h.retries++
}

// dropKeyframes removes h.keyframes[from:to], and keeps one's snapshot as the spare, for the next keyframe to reuse.
func (h *History) dropKeyframes(from, to int) {
	if from < to {
		h.spare = h.keyframes[from].state
		h.keyframes = slices.Delete(h.keyframes, from, to)
	}
}
