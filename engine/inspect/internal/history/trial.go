package history

import (
	"cmp"
	"errors"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file tries edits in dry runs, which are undone. A dry run takes a snapshot, so nothing is tried while the history
// has no keyframe, as when the world is too large to copy.

// Try returns an error if an edit would make the next tick fail. It changes nothing.
// If the next tick fails anyway, any edit is allowed, since mending the game may take several.
//
// e is the entity that is edited, if any. If it or any of its components is disabled, the edit is also tried with all
// of them enabled, as the game may do later.
func (h *History) Try(step edit.Step, e archetype.Entity) error {
	h.ensureKeyframe()
	if len(h.keyframes) == 0 {
		return nil
	}
	if err := h.tryAfter(nil, step, "the game would fail: "); err != nil {
		return err
	}
	if enable := h.enabling(e); len(enable) > 0 {
		return h.tryAfter(enable, step, "the game would fail once it is enabled: ")
	}
	return nil
}

// FailedInputs returns the inputs of the latest tick that failed.
func (h *History) FailedInputs() []engine.Input { return h.failedInputs }

// Repeat returns the failure of the next tick, if it had the given inputs and came after some steps. It changes nothing,
// and reports whether it could try.
func (h *History) Repeat(inputs []engine.Input, steps ...edit.Step) (tried bool, failure error) {
	if len(h.keyframes) == 0 {
		return false, nil
	}
	failure, err := h.nextTickAfter(inputs, steps...)
	return err == nil, failure
}

// tryAfter returns an error if a tick fails after some steps and one more, but not without that one.
func (h *History) tryAfter(first []edit.Step, step edit.Step, verdict string) error {
	failure, err := h.nextTickAfter(nil, append(first, step)...)
	if failure == nil || err != nil {
		return err
	}
	failureWithoutEdit, err := h.nextTickAfter(nil, first...)
	if failureWithoutEdit != nil || err != nil {
		return err
	}
	cause, _, _ := strings.Cut(cmp.Or(errors.Unwrap(failure), failure).Error(), "\n") // without the system's name or its stack
	return errors.New(verdict + cause)
}

// enabling returns the steps that enable e and all its components.
func (h *History) enabling(e archetype.Entity) (steps []edit.Step) {
	w := h.app.Sim()
	if !w.Alive(e) {
		return nil
	}
	if !w.Enabled(e) {
		steps = append(steps, h.journal.Do(edit.Enable{Entity: e, On: true}, "", ""))
	}
	dynamic := archetype.DynamicOf(w)
	for _, c := range dynamic.ComponentsOf(e) {
		if !dynamic.Enabled(e, c.ID) {
			steps = append(steps, h.journal.Do(edit.Enable{Entity: e, Component: c, On: true}, "", ""))
		}
	}
	return steps
}

// nextTickAfter applies steps and runs a tick in a dry run. It returns the tick's failure, and the dry run's error.
func (h *History) nextTickAfter(inputs []engine.Input, steps ...edit.Step) (failure, err error) {
	err = h.app.DryRun(func() {
		for _, step := range steps {
			h.attempt(step)
		}
		failure = h.app.Resimulate(inputs)
	})
	return failure, err
}

// attempt applies a step in a dry run. An error or a panic is left for Edit to report.
func (h *History) attempt(step edit.Step) {
	defer func() {
		if recover() != nil {
			h.app.Sim().Recover() // make the simulation's world usable again after the panic
		}
	}()
	_, _, _ = step(h.app)
}
