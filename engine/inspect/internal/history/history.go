// Package history rewinds an app to any of its recent ticks.
//
// It keeps a keyframe, which is a full snapshot, now and then. It also keeps each tick's input, and each edit, which is
// a change that the user made in the inspector. A rewind restores a keyframe, and repeats the ticks and edits after it.
//
// A position counts the ticks that have run since the history began, so it grows even where a load turns the app's tick
// counter back. The state at a position includes the edits that were made there. Running a tick or editing in the
// past drops the future, whose edits are kept so that they can be made again.
package history

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/footprint"
)

const (
	reach = 10 * time.Second // how far back the history goes

	// Keyframes are spaced so that the ticks between two of them cost this many times as much as taking one,
	// within the bounds that follow. The spacing never affects a result.
	ticksPerKeyframeCost = 40
	minKeyframeGap       = reach / 40
	maxKeyframeGap       = 3 * reach

	maxRetryDoublings = 3 // of the wait before another try at a keyframe, which starts at reach
)

// History is one app's recent past. Make it with [New].
type History struct {
	app    *engine.App
	budget int // in bytes, for the keyframes

	moments   []Moment // from the oldest keyframe on
	base      int      // the position of moments[0]
	position  int      // the present one
	keyframes []keyframe
	spare     *engine.Snapshot // a dropped keyframe's snapshot, kept to reuse its memory
	journal   edit.Journal     // the undo and redo stacks at position

	dropped      []edit.Dropped // the edits of the futures that have been dropped, the oldest first
	forgotten    []string       // the labels of the later and the dropped edits that Reset has lost
	failedInputs []engine.Input // of the latest tick that failed

	keyframeCost time.Duration // how long the latest keyframe took
	tickCost     time.Duration // how long the ticks since that keyframe took
	maxKeyframes int           // how many keyframes the budget has room for
	err          error         // why there is no history
	retryAt      int           // the position of the next try at a keyframe, while err is set
	retries      int           // how many tries in a row have failed
}

// Moment is the tick that led to a position, and the edits that followed it.
type Moment struct {
	Tick  uint64        // the app's tick counter, after the edits
	Took  time.Duration // how long the tick ran
	Edits []edit.Step   // each is a function that makes an edit, an undo or a redo

	inputs  []engine.Input // one for each player
	journal edit.Journal   // after the edits
}

// keyframe is the whole state at a position.
type keyframe struct {
	state    *engine.Snapshot
	memory   *footprint.Footprint // all that state keeps alive
	position int
	edits    int // how many of its moment's edits the state includes
}

// New begins a history. Its keyframes may take budget bytes.
func New(app *engine.App, budget int) *History {
	h := &History{app: app, budget: budget}
	h.restart()
	return h
}

// Reset forgets everything, for when the simulation has been changed without the history. The edits that were waiting to be
// made again go too, since their entities' IDs may now name others. See [History.Forgotten].
func (h *History) Reset() {
	h.forgotten = slices.Concat(h.forgotten, h.Dropped(), h.Later())
	h.journal = edit.Journal{}
	h.dropped = nil
	h.restart()
}

// restart makes the present position the first, and keeps the journal.
func (h *History) restart() {
	h.dropKeyframes(0, len(h.keyframes))
	h.base = h.position
	h.moments = []Moment{{Tick: h.app.Ticks(), journal: h.journal}}
	h.err = nil
}

// Err says why nothing is being kept, or is nil.
func (h *History) Err() error { return h.err }

// Range returns the positions that can be reached, and the present one.
func (h *History) Range() (first, position, last int) {
	last = h.base + len(h.moments) - 1
	first = max(h.base, last-h.ticksIn(reach))
	return min(first, h.position), h.position, last
}

// At returns the moment at a position in the range.
func (h *History) At(position int) *Moment { return &h.moments[position-h.base] }

// Journal returns what can be undone and redone at the present position.
func (h *History) Journal() edit.Journal { return h.journal }

// SetJournal replaces the journal at the present position.
func (h *History) SetJournal(j edit.Journal) {
	h.journal = j
	h.At(h.position).journal = j
}

func (h *History) ticksIn(d time.Duration) int { return int(d / h.app.Period()) }

// Step calls step, which runs one tick, and keeps the inputs if it succeeds.
func (h *History) Step(inputs []engine.Input, step func([]engine.Input) error) error {
	h.dropFuture(h.future())
	if h.keyframeDue() {
		h.takeKeyframe()
	}

	// While the inputs stay the same, consecutive moments share one copy of them.
	m := Moment{inputs: h.At(h.position).inputs, journal: h.journal}
	if !slices.EqualFunc(inputs, m.inputs, sameInput) {
		m.inputs = slices.Clone(inputs)
		for i := range m.inputs {
			m.inputs[i].Commands = slices.Clone(m.inputs[i].Commands)
		}
	}

	start := time.Now()
	if err := step(inputs); err != nil {
		h.failedInputs = m.inputs
		return err
	}
	m.Tick = h.app.Ticks()
	m.Took = time.Since(start)
	h.moments = append(h.moments, m)
	h.position++
	h.tickCost += m.Took
	if len(h.keyframes) == 0 { // without a keyframe, no earlier moment can be reached
		h.forgetBefore(h.position)
	}
	return nil
}

// sameInput reports whether a moment can share the previous one's copy of a player's input.
func sameInput(a, b engine.Input) bool {
	return a.Held == b.Held && a.Pressed == b.Pressed && a.Released == b.Released && len(a.Commands)+len(b.Commands) == 0 &&
		sameBits(a.Pointer, b.Pointer) && sameBits(a.Stick, b.Stick) && engine.CarriedAnalog(a) == engine.CarriedAnalog(b)
}

func sameBits(a, b engine.Vec2) bool {
	return math.Float32bits(a.X) == math.Float32bits(b.X) && math.Float32bits(a.Y) == math.Float32bits(b.Y)
}

// Edit applies an edit, an undo or a redo, and returns the inverse of its change. After an error, nothing has changed,
// unless an observer panicked and there is no keyframe to go back to.
func (h *History) Edit(step edit.Step) (edit.Change, error) {
	h.ensureKeyframe()
	future := h.future()
	journal, inverse, err := h.apply(step)
	if err != nil {
		return nil, err
	}
	h.dropFuture(future)
	m := h.At(h.position)
	m.Edits = append(m.Edits, step)
	m.Tick = h.app.Ticks()
	h.SetJournal(journal)
	h.app.MarkEdited() // tell the presentation and any recorder that the state has jumped
	return inverse, nil
}

// apply makes an edit. An observer, which is a game's callback for a change, may panic once the change has been made.
// apply then goes back to the state before the edit, and returns an error.
func (h *History) apply(step edit.Step) (journal edit.Journal, inverse edit.Change, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			h.app.Sim().Recover() // make the simulation's world usable again after the panic
			err = errors.Join(fmt.Errorf("the game refused it: %v", cause), h.Repair())
		}
	}()
	return step(h.app)
}

// Repair returns to the state at the present position, after a tick or an edit that was left half done.
func (h *History) Repair() error {
	if len(h.keyframes) == 0 {
		h.app.MarkEdited()
		return errors.New("there is no history, so it could not be taken back")
	}
	_, err := h.seek(h.position, true, func() bool { return false })
	return err
}

// Seek goes towards a position in the range, and reports whether it has arrived.
// It calls stop between ticks, so that a long seek can be spread over several frames.
// After an error, which means that the game is not repeatable, the history starts again.
func (h *History) Seek(position int, stop func() bool) (arrived bool, err error) {
	position = min(max(position, h.base), h.base+len(h.moments)-1)
	if position == h.position {
		return true, nil
	}
	return h.seek(position, position < h.position, stop)
}

// seek restores the last keyframe at or before position, if restore is set or that keyframe is ahead of the present.
// It then repeats the ticks and the edits from there.
func (h *History) seek(position int, restore bool, stop func() bool) (arrived bool, err error) {
	defer func() {
		h.app.MarkEdited()
		if err != nil {
			h.Reset()
			err = fmt.Errorf("the past could not be repeated, so some state is outside the world: %w", err)
		}
	}()

	k := h.keyframes[0]
	for _, later := range h.keyframes {
		if later.position <= position {
			k = later
		}
	}
	if restore || k.position > h.position {
		if err := k.state.Restore(h.app); err != nil {
			return true, err
		}
		err = h.repeatEdits(h.At(k.position), k.edits)
		h.position = k.position
	}

	for err == nil && h.position < position {
		h.position++
		err = h.app.Resimulate(h.At(h.position).inputs)
		if err == nil {
			err = h.repeatEdits(h.At(h.position), 0)
		}
		if stop() {
			break
		}
	}
	return err != nil || h.position == position, err
}

// repeatEdits makes a moment's edits again, from the index first on.
func (h *History) repeatEdits(m *Moment, first int) error {
	for _, step := range m.Edits[first:] {
		if _, _, err := step(h.app); err != nil {
			return err
		}
	}
	h.journal = m.journal
	return nil
}

func (h *History) forgetBefore(position int) {
	h.moments = slices.Delete(h.moments, 0, position-h.base)
	h.base = position
}
