package rollback

import (
	"math"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file is the rollback loop. A frame is one seat's (player's) input for one tick, and a track is a seat's list of
// frames, as the host has fixed them. A tick is known once every track covers it, and confirmed once it has been run with
// the tracks' frames. Later ticks are predicted with guessed frames. Once a predicted tick is known, it is accepted as
// it stands if the guess was right, or was wrong only in what the tick did not read. Otherwise the timeline rewinds
// the app to the tick before it.

const (
	checksASecond = 4 // how often a confirmed tick is hashed, to find desyncs
	keptChecks    = 256
)

// row is every seat's frame in one tick.
type row [wire.MaxSeats]wire.Frame

// check is the hash of a confirmed tick.
type check struct {
	tick, sum uint64
	parts     []archetype.Digest // a hash for each component, resource and so on, which sum combines
}

// guess is a predicted tick.
type guess struct {
	tick   uint64
	frames row                // what it was run with, or has been amended to
	parts  []archetype.Digest // its hashes, if a check is due in it
}

// runner runs an app from tracks, and guesses beyond their ends. Host and guests alike are runners.
type runner struct {
	Config
	State
	app      *engine.App
	timeline *engine.Timeline
	onTick   func(gathered []engine.Input) error // called in place of each of the app's ticks, with the local devices' input
	store    *datafile.Store                     // the data files; nil if the game reads none
	player   localPlayer                         // turns the local input into frames

	tracks  []*track       // by seat; each reaches back to the timeline's confirmed tick
	offered *track         // a guest's own frames, until the host's track covers their ticks
	guessed []guess        // the ticks after the confirmed one
	barrier uint64         // a tick that failed, quit or ended the match on a guess, and now waits for its input
	failed  bool           // a confirmed tick has failed
	inputs  []engine.Input // scratch for step
	checks  []check        // the latest hashes, oldest first

	spacing   spacing // decides which predicted ticks get a checkpoint
	firstTick uint64  // the tick after which the match began: 0, or that of its save
}

func (r *runner) init(app *engine.App, c Config) (err error) {
	r.Config = c
	r.app = app
	r.store = datafile.Of(app.Sim())
	r.firstTick = app.Ticks()
	r.Seat = wire.NoSeat
	r.player = localPlayer{Config: &r.Config, app: app}
	if r.LastTick == 0 { // the match has no tick at which it must end
		r.LastTick = math.MaxUint64
	}
	r.timeline, err = engine.NewTimeline(app, func(gathered []engine.Input) error { return r.onTick(gathered) })
	if err == nil {
		app.RouteSeats(r.fedSeat)
	}
	return err
}

// fedSeat is the route of [engine.App.RouteSeats]. The local player feeds seat 0, until the match is closed.
func (r *runner) fedSeat(seat int) (fed int, ok bool) {
	if !r.app.Shared() {
		return seat, true
	}
	return 0, seat == r.Seat
}

// Drive makes each of the app's ticks call advance, until the peer is closed.
func (r *runner) Drive(advance func(gathered []engine.Input) error) { r.onTick = advance }

// Status returns the peer's status.
func (r *runner) Status() State { return r.State }

// Confirmed returns the latest tick that will never be rolled back.
func (r *runner) Confirmed() uint64 { return r.timeline.Confirmed() }

// known returns the latest tick that every track covers.
func (r *runner) known() uint64 {
	tick := uint64(math.MaxUint64)
	for _, t := range r.tracks {
		tick = min(tick, t.end())
	}
	return tick
}

// row returns a tick's frames, or the best guess at them.
func (r *runner) row(tick uint64) (frames row) {
	for seat, t := range r.tracks {
		switch {
		case tick <= t.end():
			frames[seat] = t.at(tick)
			// While the host uses this guest's frames (Present), the best guess at its own seat is what it has offered.
		case seat == r.Seat && r.offered != nil && t.last().Present && tick <= r.offered.end():
			frames[seat] = r.offered.at(tick)
		default:
			frames[seat] = t.last().Steady() // the player is taken to change nothing
		}
	}
	return frames
}

// advance rolls back if a guess was wrong, and then runs up to the target tick.
// It stops early, window ticks beyond the input that is known. With a window of 0, it leaves no tick predicted.
func (r *runner) advance(target uint64, window int) error {
	err := r.resolveGuesses(target, window)
	if err == nil {
		err = r.runTo(target, window)
	}
	r.Repeated = r.timeline.Repeated()
	if err != nil {
		r.failed = true
		return err
	}
	r.Finished = r.Finished || r.Confirmed() >= r.LastTick
	return nil
}

// resolveGuesses takes back the predicted ticks from the first wrong one on, and any beyond the target or the window.
// It confirms those of the rest that are known.
func (r *runner) resolveGuesses(target uint64, window int) error {
	known := r.known()
	keep := max(min(r.app.Ticks(), target, known+uint64(window)), r.Confirmed())
	if wrong := r.firstWrongGuess(); wrong >= 0 {
		r.Rollbacks++
		r.barrier = 0
		keep = min(keep, r.guessed[wrong].tick-1)
	}
	if err := r.rewindTo(keep); err != nil {
		return err
	}

	accept := min(keep, known)
	if known <= keep && window > 0 { // the next tick is a guess too, so confirming can wait
		// Each call may restore snapshots for the tick observers. Where those are dear, go from checkpoint to checkpoint.
		accept -= accept % r.spacing.ticks(r.app.Period())
	}
	defer r.retireGuesses() // also if a tick observer panics, since the peer is then still closed
	return r.timeline.Accept(accept)
}

// retireGuesses forgets the guesses that have been confirmed, and keeps their hashes.
func (r *runner) retireGuesses() {
	n := 0
	for n < len(r.guessed) && r.guessed[n].tick <= r.Confirmed() {
		r.noteConfirmed(r.guessed[n].tick, r.guessed[n].parts)
		n++
	}
	r.guessed = slices.Delete(r.guessed, 0, n)
}

// runTo runs the ticks up to the target, as far as the window allows.
func (r *runner) runTo(target uint64, window int) (err error) {
	known := r.known()
	for r.app.Ticks() < min(target, r.LastTick) && !r.Finished && err == nil {
		switch tick := r.app.Ticks() + 1; {
		case tick <= known:
			err = r.confirm(tick)
		case tick > known+uint64(window) || tick == r.barrier || tick == r.LastTick:
			return nil // this tick must wait for its input
		default:
			err = r.predict(tick)
		}
	}
	return err
}

// settle leaves the app at a confirmed tick: the latest that is known and not beyond a limit.
func (r *runner) settle(limit uint64) error {
	if !r.Playing || r.failed {
		return nil
	}
	return r.advance(limit, 0)
}

// rewindTo takes back the predicted ticks after the given one.
func (r *runner) rewindTo(tick uint64) error {
	r.guessed = slices.DeleteFunc(r.guessed, func(g guess) bool { return g.tick > tick })
	return r.timeline.RewindTo(tick)
}

// step runs the next tick, whose frames are now, after a tick whose frames were before.
// It reports whether the tick quit the game, and whether it ended the match.
func (r *runner) step(run func([]engine.Input) error, before, now row) (quit, ended bool, err error) {
	r.inputs = r.inputs[:0]
	for seat := range r.tracks {
		in, err := r.input(before[seat], now[seat])
		if err != nil {
			return false, false, err
		}
		r.inputs = append(r.inputs, in)
	}

	wasDone := r.app.Done()
	wasOver := r.over()
	if err := run(r.inputs); err != nil {
		return false, false, err
	}
	return !wasDone && r.app.Done(), !wasOver && r.over(), nil
}

// over asks the game whether the match has ended.
func (r *runner) over() bool { return r.Over != nil && r.Over(r.app) }

// input turns a seat's frame into the engine's input, given the frame before.
// It decodes the commands anew each time, since a system may change them.
func (r *runner) input(before, now wire.Frame) (in engine.Input, err error) {
	// Held and Taps are bit sets of buttons. A tap went both down and up between the two frames.
	in = engine.Input{
		Held:     now.Held,
		Pressed:  now.Held&^before.Held | now.Taps,
		Released: before.Held&^now.Held | now.Taps,
		Pointer:  now.Pointer,
		Stick:    now.Stick,
	}.WithAnalog(unpackAnalog(now.Analog))
	in.Commands, err = decodeCommands(r.app, now.Commands)
	if now.Present && !before.Present { // Present means that a person plays the seat
		in.Commands = slices.Insert(in.Commands, 0, any(engine.Seated{}))
	} else if before.Present && !now.Present {
		in.Commands = append(in.Commands, engine.Unseated{})
	}
	return in, err
}

// predict runs a tick on a guess. If the tick fails or ends the game, it is taken back, and waits for its input.
func (r *runner) predict(tick uint64) error {
	before := r.row(tick - 1)
	now := r.row(tick)
	began := r.now()
	quit, ended, err := r.step(r.timeline.Predict, before, now)
	r.spacing.tickCost = r.now() - began

	var parts []archetype.Digest
	if err == nil {
		parts, err = r.hashIfDue(tick) // now, since the app will be further on when the tick is confirmed
	}
	if err != nil || quit || ended || r.StopWhenOver && r.over() {
		r.barrier = tick
		return r.rewindTo(tick - 1)
	}
	r.guessed = append(r.guessed, guess{tick: tick, frames: now, parts: parts})
	r.checkpointIfDue(tick)
	return nil
}

// checkpointIfDue has the timeline keep the state of the tick that has just been predicted, unless that costs too much.
func (r *runner) checkpointIfDue(tick uint64) {
	if !r.spacing.due(tick, r.app.Period()) {
		return
	}
	began := r.now()
	// A guessed state that cannot be copied must not end the match. A rewind then starts from an earlier checkpoint.
	_ = r.timeline.Checkpoint()
	r.spacing.addSnapshot(r.now() - began)
}

// confirm runs a tick with its final input.
func (r *runner) confirm(tick uint64) error {
	quit, _, err := r.step(r.timeline.Confirm, r.row(tick-1), r.row(tick))
	if err != nil {
		return err
	}
	r.Finished = quit || r.StopWhenOver && r.over()
	r.spacing.base = tick
	parts, err := r.hashIfDue(tick)
	r.noteConfirmed(tick, parts)
	return err
}

// hashIfDue hashes the tick that has just run if a check is due in it, and otherwise returns nil.
func (r *runner) hashIfDue(tick uint64) ([]archetype.Digest, error) {
	if tick%r.ticksIn(time.Second/checksASecond) != 0 {
		return nil, nil
	}
	return r.app.QuickHashes()
}

// noteConfirmed logs the players who came or went in a confirmed tick, and keeps its hashes, if it has any.
func (r *runner) noteConfirmed(tick uint64, parts []archetype.Digest) {
	for seat, t := range r.tracks {
		was := t.at(tick - 1).Present
		is := t.at(tick).Present
		if was && !is {
			r.logf("seat %d has no player from tick %d", seat, tick)
		} else if is && !was && tick > r.firstTick+1 {
			r.logf("seat %d has a player again from tick %d", seat, tick)
		}
	}

	if parts != nil {
		r.checks = r.checks[max(len(r.checks)-keptChecks+1, 0):] // make room by forgetting the oldest
		r.checks = append(r.checks, check{tick: tick, sum: sumOf(parts), parts: parts})
	}
}

// ticksIn returns how many ticks fit in d, and at least one.
func (r *runner) ticksIn(d time.Duration) uint64 { return uint64(max(d/r.app.Period(), 1)) }

// sumOf combines the parts of a hash, as [engine.App.Hash] does.
func sumOf(parts []archetype.Digest) uint64 {
	var h deep.Hasher
	for _, part := range parts {
		h.String(part.Name)
		h.Uint64(part.Sum)
	}
	return h.Sum()
}

// checkAt returns a tick's hash, or nil if none was taken or it is no longer kept.
func (r *runner) checkAt(tick uint64) *check {
	if i := slices.IndexFunc(r.checks, func(c check) bool { return c.tick == tick }); i >= 0 {
		return &r.checks[i]
	}
	return nil
}

// noteProgress reports whether the app has got beyond the tick from, and counts a stall if it has not.
func (r *runner) noteProgress(from uint64, elapsed time.Duration) bool {
	if r.app.Ticks() > from || r.Finished {
		r.Stalled = 0
		return true
	}
	r.Stalls++
	r.Stalled += elapsed
	return false
}
