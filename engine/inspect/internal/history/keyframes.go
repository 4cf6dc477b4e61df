package history

import (
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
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
		return h.err == nil || h.position%max(h.ticksIn(reach), 1) == 0 // retry now and then, since the world may have shrunk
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

// takeKeyframe adds a keyframe at the present position. It first drops those that
// are out of reach or over the budget, so that their memory is reused.
func (h *History) takeKeyframe() {
	size := max(h.app.Sim().Stats().Bytes, 1)
	h.maxKeyframes = h.budget / size
	if h.maxKeyframes < 2 {
		h.giveUp(fmt.Errorf("two copies of the world need %d MiB, and the history may take %d", 2*size>>20+1, h.budget>>20))
		return
	}

	// old counts the keyframes to drop: enough to make room for one more, and any whose successor is old enough to
	// cover the reach.
	old := max(len(h.keyframes)-h.maxKeyframes+1, 0)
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
	h.keyframeCost = time.Since(start)
	h.tickCost = 0
	h.err = nil
	h.keyframes = append(h.keyframes, k)
	h.forgetBefore(h.keyframes[0].position)
}

// giveUp drops the history and its memory, and notes why there is none.
func (h *History) giveUp(reason error) {
	h.restart()
	h.spare = nil
	h.err = reason
}

// dropKeyframes removes h.keyframes[from:to], and keeps one's snapshot as the spare, for the next keyframe to reuse.
func (h *History) dropKeyframes(from, to int) {
	if from < to {
		h.spare = h.keyframes[from].state
		h.keyframes = slices.Delete(h.keyframes, from, to)
	}
}
