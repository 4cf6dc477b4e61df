package history

import (
	"cmp"
	"errors"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// Try returns an error if an edit would make the next tick fail. It changes nothing.
// If the next tick fails anyway, any edit is allowed, since mending the game may take several.
// If the history has no keyframe (a snapshot), as when the world is too large to copy, Try returns nil.
func (h *History) Try(step edit.Step) error {
	h.ensureKeyframe()
	if len(h.keyframes) == 0 {
		return nil
	}
	failure, err := h.nextTickAfter(func() {
		defer func() {
			if recover() != nil {
				h.app.Sim().Recover() // make the simulation's world usable again after the panic
			}
		}()
		_, _, _ = step(h.app) // an error or a panic is reported later, when Edit applies the step
	})
	if failure == nil || err != nil {
		return err
	}

	failureWithoutEdit, err := h.nextTickAfter(func() {})
	if failureWithoutEdit != nil || err != nil {
		return err
	}
	cause, _, _ := strings.Cut(cmp.Or(errors.Unwrap(failure), failure).Error(), "\n") // without the system's name or its stack
	return errors.New("the game would fail: " + cause)
}

// nextTickAfter makes a change and runs a tick without input, in a dry run, which is then undone. It returns the tick's
// failure, and the dry run's error.
func (h *History) nextTickAfter(change func()) (failure, err error) {
	err = h.app.DryRun(func() {
		change()
		failure = h.app.Resimulate(nil)
	})
	return failure, err
}
