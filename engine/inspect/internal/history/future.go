package history

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file drops the future, which is what follows the present position after a rewind, and keeps its edits.

// dropFuture forgets the moments and the keyframes after the present position. lost is what future gave before the
// world was changed.
func (h *History) dropFuture(lost *edit.Dropped) {
	if lost != nil {
		h.dropped = append(h.dropped, *lost)
	}
	end := h.position - h.base + 1
	h.moments = slices.Delete(h.moments, end, len(h.moments))
	if i := slices.IndexFunc(h.keyframes, func(k keyframe) bool { return k.position > h.position }); i >= 0 {
		h.dropKeyframes(i, len(h.keyframes))
	}
}

// future returns the edits that lie after the present position, or nil if there are none.
func (h *History) future() *edit.Dropped {
	if h.position == h.base+len(h.moments)-1 {
		return nil
	}
	d := edit.Drop(h.moments[len(h.moments)-1].journal, h.journal, h.app.Sim().Alive)
	if len(d.Labels()) == 0 {
		return nil
	}
	return new(d)
}

// Later describes the edits that a tick or an edit at the present position would drop.
func (h *History) Later() []string {
	if d := h.future(); d != nil {
		return d.Labels()
	}
	return nil
}

// Dropped describes the edits that have been dropped, until TakeDropped.
func (h *History) Dropped() (labels []string) {
	for _, d := range h.dropped {
		labels = append(labels, d.Labels()...)
	}
	return labels
}

// Forgotten describes the later and the dropped edits that Reset has lost, until Dismiss.
func (h *History) Forgotten() []string { return h.forgotten }

// Dismiss empties the list of forgotten edits.
func (h *History) Dismiss() { h.forgotten = nil }

// TakeDropped returns the edits that have been dropped, and forgets them.
func (h *History) TakeDropped() []edit.Dropped {
	dropped := h.dropped
	h.dropped = nil
	return dropped
}
