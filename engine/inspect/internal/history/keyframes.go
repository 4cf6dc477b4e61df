package history

import (
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// begin takes the first keyframe, for an edit that comes before any step.
func (h *History) begin() {
	if len(h.keyframes) == 0 && h.err == nil {
		h.takeKeyframe()
	}
}

func (h *History) due() bool {
	if len(h.keyframes) == 0 {
		return h.err == nil || h.position%max(h.ticksIn(span), 1) == 0 // the world may have shrunk
	}
	since := h.position - h.keyframes[len(h.keyframes)-1].position
	if since < max(h.ticksIn(closest), 1) || since*(h.slots-1) < h.ticksIn(span) {
		return false
	}
	return h.worked >= ticksPerKeyframeCost*h.cost || since >= h.ticksIn(furthest)
}

// takeKeyframe first lets go of what is out of range, or over the budget, so that its memory is reused.
func (h *History) takeKeyframe() {
	size := max(h.app.Sim().Stats().Bytes, 1)
	h.slots = h.budget / size
	if h.slots < 2 {
		h.giveUp(fmt.Errorf("two copies of the world need %d MiB, and the history may take %d", 2*size>>20+1, h.budget>>20))
		return
	}
	old := max(len(h.keyframes)-h.slots+1, 0)
	for old+1 < len(h.keyframes) && h.keyframes[old+1].position <= h.position-h.ticksIn(span) {
		old++
	}
	h.dropKeyframes(0, old)

	k := keyframe{h.spare, h.position, len(h.At(h.position).Edits)}
	h.spare = nil
	if k.state == nil {
		k.state = new(engine.Snapshot)
	}
	start := time.Now()
	if err := k.state.Take(h.app); err != nil {
		h.giveUp(err)
		return
	}
	h.cost = time.Since(start)
	h.worked = 0
	h.err = nil
	h.keyframes = append(h.keyframes, k)
	h.forgetBefore(h.keyframes[0].position)
}

func (h *History) giveUp(reason error) {
	h.restart()
	h.spare = nil
	h.err = reason
}

func (h *History) dropKeyframes(from, to int) {
	if from < to {
		h.spare = h.keyframes[from].state
		h.keyframes = slices.Delete(h.keyframes, from, to)
	}
}
