//go:build !js

package reload

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file keeps the history while the game runs. A jump is a change of the simulation other than by a tick, such as a
// quick load or an edit in the inspector. No earlier world leads to what follows one, so the history begins again.

const (
	// reach is how far back the history goes.
	reach = 10 * time.Second
	// Worlds are stored at this many times the cost of storing one, but at least minGap and at most reach apart.
	gapPerCost = 20
	minGap     = time.Second
	// inputChunk is how many bytes of input are allocated at a time.
	inputChunk = 16 << 10
)

type recorder struct {
	run    *core.Run
	app    *engine.App
	loader *loader
	jumps  engine.Reader[engine.Restored]

	history history
	state   engine.Snapshot // the world of the latest segment, if there is one
	inputs  []byte          // the chunk that the next tick's input is appended to
	gap     time.Duration   // the game's time from one stored world to the next
	waited  int             // the ticks since the latest attempt to store one
	writing chan written    // nil unless a goroutine is storing state

	changed bool // the simulation differs from the world that this program was given
	midTick bool // a tick has begun and not ended; outside one, it has failed

	wasRepeated bool                            // the latest tick's input came from the clip
	held        [engine.MaxSeats]engine.Actions // in that tick
	warned      map[string]bool
}

// written is the outcome of storing a world.
type written struct {
	took time.Duration
	err  error
}

func newRecorder(r *core.Run, folder string) (*recorder, error) {
	loader, err := newLoader(r, folder)
	if err != nil {
		return nil, err
	}
	rec := &recorder{run: r, app: r.App, loader: loader, gap: minGap, warned: map[string]bool{}}
	rec.jumps = engine.NewReader[engine.Restored](r.App.View())
	rec.history = history{Game: r.Game.Name, TickRate: rec.ticksIn(time.Second)}
	return rec, nil
}

func (r *recorder) ticksIn(d time.Duration) int { return int(d / r.app.Period()) }

// carryOn goes on from the history of the program before.
func (r *recorder) carryOn(earlier history) error {
	latest := *earlier.latest()
	if earlier.TickRate != r.history.TickRate {
		r.run.Say("the tick rate is now %d, so the input from before cannot be repeated", r.history.TickRate)
		earlier = history{Game: earlier.Game, TickRate: r.history.TickRate, Segments: []segment{latest}}
	}
	if err := r.load(latest.World); err != nil {
		return err
	}
	r.history = earlier
	return nil
}

// load puts a stored world into the app and into r.state. After an error, r.state is of no use.
func (r *recorder) load(world string) error {
	if err := r.loader.load(world, &r.state); err != nil {
		return err
	}
	r.takeJumps()
	return r.state.Take(r.app) // with the edited defaults
}

// start begins to watch the ticks, once the app has started.
func (r *recorder) start() {
	r.takeJumps() // such as that of -load
	r.history.Seed = r.app.Seed()
	r.waited = 0
	if len(r.history.Segments) == 0 {
		r.forget()
	}
	r.app.AddDriver(r.drive)
	r.app.AddTickObserver(r.observe)
}

func (r *recorder) takeJumps() (jumped bool) {
	for range r.jumps.All() {
		jumped = true
	}
	return jumped
}

// noteJumps begins the history again if there has been a jump.
func (r *recorder) noteJumps() {
	if r.takeJumps() {
		r.forget()
		r.dropClip()
		r.changed = true
		r.midTick = false // the inspector takes a failed tick back
	}
}

// forget drops the segments, and has the next tick begin a new one.
func (r *recorder) forget() {
	r.history.Segments = nil
	r.waited = r.ticksIn(reach)
}

// observe wraps each tick.
func (r *recorder) observe(inputs []engine.Input, step func([]engine.Input) error) error {
	r.noteJumps()
	if r.isIdle() && r.waited >= r.ticksIn(r.gap) {
		r.store()
	}
	encoded, unrecorded := r.encode(inputs) // before the step, in which a system may change a command

	r.midTick = true
	if err := step(inputs); err != nil {
		return err
	}
	r.midTick = false
	r.changed = true
	r.waited++
	if r.wasRepeated {
		r.history.Remaining--
	}

	if unrecorded != nil {
		r.warnOnce("this input cannot be repeated", unrecorded)
		r.forget()
	} else if len(r.history.Segments) > 0 {
		latest := r.history.latest()
		latest.Inputs = append(latest.Inputs, encoded)
	}
	return nil
}

func (r *recorder) encode(inputs []engine.Input) (encoded []byte, err error) {
	if cap(r.inputs) < inputChunk/16 {
		r.inputs = make([]byte, 0, inputChunk)
	}
	encoded, err = r.app.EncodeInputs(r.inputs, inputs)
	r.inputs = encoded[len(encoded):]
	return slices.Clip(encoded), err
}

// store begins a segment with the present world, and writes that and the history in the background.
func (r *recorder) store() {
	start := time.Now()
	r.waited = 0
	writing := make(chan written, 1)
	r.writing = writing
	if err := r.state.Take(r.app); err != nil {
		r.history.Segments = nil
		writing <- written{err: err}
		return
	}
	name := newWorldName()
	r.history.Segments = append(r.history.Segments, segment{World: name, Tick: r.app.Ticks()})
	r.history.trim(r.ticksIn(reach))

	past := r.history
	past.Segments = slices.Clone(past.Segments)
	go func() {
		err := r.loader.write(name, &r.state)
		if err == nil {
			err = past.write(r.loader.folder)
		}
		writing <- written{took: time.Since(start), err: err}
	}()
}

// isIdle reports whether no world is being written.
func (r *recorder) isIdle() bool {
	if len(r.writing) > 0 {
		r.wait()
	}
	return r.writing == nil
}

// wait returns once no world is being written. It warns if that has failed.
func (r *recorder) wait() {
	if err := r.finishWriting(); err != nil {
		r.warnOnce("as the world is now, it cannot be carried over", err)
	}
}

func (r *recorder) finishWriting() error {
	if r.writing == nil {
		return nil
	}
	outcome := <-r.writing
	r.writing = nil
	r.gap = min(max(gapPerCost*outcome.took, minGap), reach)
	if outcome.err != nil {
		r.history.Segments = nil
	}
	return outcome.err
}

// storeLastGood stores the world as the last tick to succeed has left it, and waits for that.
func (r *recorder) storeLastGood() error {
	r.noteJumps()
	r.wait()
	if !r.changed {
		return nil
	}
	if r.midTick {
		if err := r.undoFailedTick(); err != nil {
			return fmt.Errorf("the failed tick cannot be taken back: %w", err)
		}
	}
	r.store()
	return r.finishWriting()
}

// undoFailedTick repeats the latest segment, which ends just before that tick.
func (r *recorder) undoFailedTick() error {
	if len(r.history.Segments) == 0 {
		return errors.New("no world from before it is stored")
	}
	if err := r.state.Restore(r.app); err != nil {
		return err
	}
	for _, encoded := range r.history.latest().Inputs {
		inputs, err := r.app.DecodeInputs(encoded)
		if err != nil {
			return err
		}
		if err := r.app.Resimulate(inputs); err != nil {
			return err
		}
	}
	return nil
}

// warnOnce prints a warning the first time that it comes up. Its cause may be worded differently each time.
func (r *recorder) warnOnce(what string, cause error) {
	if !r.warned[what] {
		r.warned[what] = true
		r.run.Warn("%s: %v", what, cause)
	}
}
