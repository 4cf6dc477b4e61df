package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A recording holds each tick's input, hashes of the state, and keyframes, which are snapshots that a seek can start
// from. A jump is a keyframe that the input does not lead to: the first state, or the state after a restore or an
// edit.

// Options say how much a recording holds besides the input. The zero value is valid.
type Options struct {
	// HashEvery is the number of ticks between hashes, which is how closely a divergence
	// can be placed. Zero means a second's worth.
	HashEvery int

	// KeyframeEvery is the number of ticks between keyframes, which is the most that
	// a seek must simulate. Zero means ten seconds' worth.
	KeyframeEvery int
}

// Recorder writes a replay of an app. Make one with [Record].
type Recorder struct {
	options  Options
	app      *engine.App
	restores engine.Reader[engine.Restored] // an event for each restore or edit of the simulation
	out      *writer                        // writes the records on another goroutine
	jumped   bool                           // such an event has been read, and its jump is not written yet
	closed   bool
	err      error

	removeObserver func() // stops the app from calling observeTick

	ticks       int    // how many ticks have been recorded
	hashedTicks int    // the value of ticks at the latest hash; Close adds a hash if this is behind
	appTick     uint64 // the app's tick counter after the latest recorded tick

	input, previousInput []byte             // encoded; an input that repeats is recorded as empty
	files                fileWriter         // adds the data files to the input
	names                []archetype.Digest // the parts of the latest hash
}

// Record starts the app if need be, and records it from its present state on, until [Recorder.Close].
// Only input and restores are recorded, so after any other change to the simulation, call [engine.App.MarkEdited].
//
// It writes on another goroutine. If the recording fails, the game goes on: see [Recorder.Err].
func Record(app *engine.App, to io.Writer, header Header, options Options) (*Recorder, error) {
	if options.HashEvery < 0 || options.KeyframeEvery < 0 {
		panic(fmt.Sprintf("replay: Record with %+v: an interval is negative; use 0 for the default", options))
	}
	if err := app.Start(); err != nil {
		return nil, err
	}

	header.Seed = app.Seed()
	header.TickRate = int(time.Second / app.Period())
	header.Target = fingerprint.Target()
	var w codec.Wire
	codeHeader(&w, version, &header, new(fingerprint.Here())) // encodes them into w.Data
	if w.Err != nil {
		return nil, fmt.Errorf("cannot record: %w", w.Err)
	}
	first, err := firstKeyframe(app)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}

	options.HashEvery = cmp.Or(options.HashEvery, header.TickRate)
	options.KeyframeEvery = cmp.Or(options.KeyframeEvery, 10*header.TickRate)
	r := &Recorder{options: options, app: app, out: newWriter(to), appTick: app.Ticks()}
	r.files.store = datafile.Of(app.Sim())
	r.out.send(record{kind: headerRecord, content: w.Data})
	r.out.send(record{kind: jumpRecord, content: first})
	if err := r.out.flush(); err != nil {
		_ = r.out.close() // the same error
		return nil, fmt.Errorf("cannot record: %w", err)
	}

	r.restores = engine.NewReader[engine.Restored](app.View())
	r.removeObserver = app.AddInputObserver(r.observeTick, r.readsState)
	return r, nil
}

// firstKeyframe encodes the app's present state. Record calls it before writing anything, so that a state that cannot
// be encoded leaves no unplayable file.
func firstKeyframe(app *engine.App) ([]byte, error) {
	s, err := keyframeOf(app)
	if err != nil {
		return nil, err
	}
	return new(packer).pack(s)
}

// keyframeOf takes a snapshot, and checks that its types can be written to a file.
func keyframeOf(app *engine.App) (*engine.Snapshot, error) {
	s := new(engine.Snapshot)
	if err := s.Take(app); err != nil {
		return nil, err
	}
	return s, s.Portable()
}

// Err returns what has stopped the recording, such as a full disk. The replay plays up to that point.
func (r *Recorder) Err() error {
	if r.err == nil && !r.closed {
		r.failWriting(r.out.failure())
	}
	return r.err
}

// Skipped returns the reason for the first keyframe that was left out, or nil if none has been. A state that
// [engine.Snapshot.Encode] refuses gets no keyframe. The replay is whole without it, but a seek must start further
// back.
func (r *Recorder) Skipped() error {
	if err := r.out.skipped.Load(); err != nil {
		return *err
	}
	return nil
}

// fail stops the recording if err is not nil. Only the first error is kept.
func (r *Recorder) fail(err error) { r.stop(r.ticks, err) }

// failWriting is fail for the writer's error. Its message counts only the ticks that reached the file.
func (r *Recorder) failWriting(err error) {
	if err != nil {
		r.stop(r.out.ticks, err)
	}
}

func (r *Recorder) stop(ticks int, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("the recording stopped after %s: %w", words.Count(ticks, "tick", "ticks"), err)
	}
}

func (r *Recorder) recording() bool { return !r.closed && r.Err() == nil }

// observeTick records a tick's input, runs the tick by calling step, and then records a hash and a keyframe if they are due.
func (r *Recorder) observeTick(inputs []engine.Input, step func([]engine.Input) error) error {
	r.noteRestore()
	if r.recording() {
		r.fail(r.writeInput(inputs)) // first, so that a tick that fails can be played again
	}

	err := step(inputs)
	r.appTick = r.app.Ticks()
	if err != nil {
		r.hashedTicks = r.ticks // half a tick's state is not worth checking
		return err
	}

	if r.recording() && r.hashDue(r.ticks) {
		r.fail(r.writeHash())
	}
	if r.recording() && r.keyframeDue(r.ticks) {
		r.writeKeyframe(keyframeRecord)
	}
	return nil
}

// keyframeDue reports whether a keyframe follows the given number of recorded ticks.
func (r *Recorder) keyframeDue(ticks int) bool { return ticks%r.options.KeyframeEvery == 0 }

// hashDue is keyframeDue for a hash. Every keyframe gets a hash too. Otherwise playing up to it and seeking to it could
// give different states unnoticed.
func (r *Recorder) hashDue(ticks int) bool {
	return r.keyframeDue(ticks) || ticks%r.options.HashEvery == 0
}

// readsState reports whether observeTick will record more than the input of the next tick.
func (r *Recorder) readsState([]engine.Input) bool {
	return r.recording() && (r.hasJumped() || r.hashDue(r.ticks+1))
}

// hasJumped reports whether the simulation has changed since the latest recorded tick.
func (r *Recorder) hasJumped() bool {
	for range r.restores.All() {
		r.jumped = true
	}
	return r.jumped || r.appTick != r.app.Ticks() // Resimulate moves the tick counter, and sends no Restored
}

// noteRestore writes a jump if there has been one.
func (r *Recorder) noteRestore() {
	jumped := r.hasJumped()
	r.jumped = false
	if jumped && r.recording() {
		r.writeKeyframe(jumpRecord)
		r.hashedTicks = r.ticks // the state that those ticks led to is gone
	}
}

// writeInput records one tick's input. If it is the same as the previous tick's, the record is left empty.
func (r *Recorder) writeInput(inputs []engine.Input) (err error) {
	if r.ticks == maxTicks {
		return fmt.Errorf("the limit is %d", maxTicks)
	}
	r.input, r.previousInput = r.previousInput, r.input
	if r.input, err = r.app.EncodeInputs(r.input[:0], inputs); err != nil {
		return err
	}
	if pieces := r.files.nextPieces(inputs, len(r.input)); len(pieces) > 0 {
		inputs = withCommands(inputs, pieces)
		if r.input, err = r.app.EncodeInputs(r.input[:0], inputs); err != nil {
			return err
		}
	}
	next := record{kind: inputRecord}
	if !bytes.Equal(r.input, r.previousInput) {
		if err := r.checkCommands(inputs); err != nil {
			return err
		}
		next.content = slices.Clone(r.input)
	}
	r.ticks++
	r.out.send(next)
	return nil
}

// checkCommands decodes the input that has just been encoded, if it has commands. Playback refuses a command that
// does not decode in full, so recording fails here instead. A command is a one-off Go value in a tick's input.
func (r *Recorder) checkCommands(inputs []engine.Input) error {
	if !slices.ContainsFunc(inputs, func(in engine.Input) bool { return len(in.Commands) > 0 }) {
		return nil
	}
	_, err := r.app.DecodeInputs(r.input)
	return err
}

// writeHash records a hash of each part of the state, such as a component type.
// The parts' names go first, in a record of their own, but only when they have changed.
func (r *Recorder) writeHash() error {
	parts, err := r.app.Hashes()
	if err != nil {
		return err
	}
	var names, sums codec.Wire
	if !slices.EqualFunc(parts, r.names, func(a, b archetype.Digest) bool { return a.Name == b.Name }) {
		codeNames(&names, &parts)
		if names.Err != nil {
			return names.Err
		}
		r.out.send(record{kind: namesRecord, content: names.Data})
	}
	codeSums(&sums, parts)
	r.out.send(record{kind: hashRecord, content: sums.Data})
	r.names = parts
	r.hashedTicks = r.ticks
	return nil
}

// writeKeyframe writes the present state. The next input is then written in full, even
// if it repeats, so that playing can begin here.
func (r *Recorder) writeKeyframe(k kind) {
	s, err := keyframeOf(r.app)
	if err != nil {
		r.out.send(record{kind: k, unusable: err}) // the writer skips an ordinary keyframe, and fails on a jump
		return
	}
	r.out.send(record{kind: k, keyframe: s})
	r.input = r.input[:0]
}

// Close ends the recording with a hash of the last tick, waits until all is written, and returns
// [Recorder.Err]. Call it before the app's Close. It does not close the writer.
func (r *Recorder) Close() error {
	if r.closed {
		return r.err
	}
	r.removeObserver()
	r.noteRestore()
	if r.recording() && r.hashedTicks < r.ticks {
		r.fail(r.writeHash())
	}
	if r.recording() {
		r.out.send(record{kind: endRecord})
	}
	r.failWriting(r.out.close())
	r.closed = true
	return r.err
}
