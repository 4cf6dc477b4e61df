package rollback

import (
	"math"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file is the rollback loop. A frame is one seat's (player's) input for one tick, and a track is a seat's list of
// frames, as the host has fixed them. A tick is known once every track covers it, and confirmed once it has been run from
// the tracks alone. Later ticks are predicted with guessed frames. The timeline rewinds the app to the confirmed tick.

const (
	// When settleEvery ticks have been guessed right, they are run again and confirmed. That keeps rollbacks short.
	settleEvery = 8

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

// runner runs an app from tracks, and guesses beyond their ends. Host and guests alike are runners.
type runner struct {
	Config
	State
	app      *engine.App
	timeline *engine.Timeline
	onTick   func(gathered []engine.Input) error // called in place of each of the app's ticks, with the local devices' input
	player   localPlayer                         // turns the local input into frames

	tracks  []*track       // by seat; each reaches back to the timeline's confirmed tick
	offered *track         // a guest's own frames, until the host's track covers their ticks
	guessed []row          // what the ticks after the confirmed one were run with
	barrier uint64         // a tick that failed, quit or ended the match on a guess, and now waits for its input
	failed  bool           // a confirmed tick has failed
	inputs  []engine.Input // scratch for step
	checks  []check        // the latest hashes, oldest first
}

func (r *runner) init(app *engine.App, c Config) (err error) {
	r.Config = c
	r.app = app
	r.Seat = wire.NoSeat
	r.player = localPlayer{Config: &r.Config, app: app}
	if r.LastTick == 0 { // the match has no tick at which it must end
		r.LastTick = math.MaxUint64
	}
	r.timeline, err = engine.NewTimeline(app, func(gathered []engine.Input) error { return r.onTick(gathered) })
	return err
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

func (r *runner) guessedWrong() bool {
	for i := range r.guessed {
		if r.guessed[i] != r.row(r.Confirmed()+1+uint64(i)) {
			return true
		}
	}
	return false
}

// advance rolls back if a guess was wrong, and then runs up to the target tick.
// It stops early, window ticks beyond the input that is known.
func (r *runner) advance(target uint64, window int) error {
	now := r.app.Ticks()
	known := r.known()
	wrong := r.guessedWrong()
	if wrong {
		r.Rollbacks++
		r.barrier = 0
	}
	// Confirming needs a rewind, so it waits until the input covers the next tick, settleEvery ticks or the match's last tick.
	timeToConfirm := known >= min(now+1, r.Confirmed()+settleEvery, r.LastTick)
	if wrong || target < now || timeToConfirm {
		if err := r.rewind(); err != nil {
			return err
		}
	}

	for r.app.Ticks() < min(target, r.LastTick) && !r.Finished {
		var err error
		switch tick := r.app.Ticks() + 1; {
		case tick <= known && len(r.guessed) == 0:
			err = r.confirm(tick)
		case tick > known+uint64(window) || tick == r.barrier || tick == r.LastTick:
			return nil // this tick must wait for its input
		default:
			err = r.predict(tick)
		}
		if err != nil {
			r.failed = true
			return err
		}
	}
	r.Finished = r.Finished || r.Confirmed() >= r.LastTick
	return nil
}

// settle leaves the app at a confirmed tick: the latest that is known and not beyond a limit.
func (r *runner) settle(limit uint64) error {
	if !r.Playing || r.failed {
		return nil
	}
	if err := r.rewind(); err != nil {
		return err
	}
	return r.advance(limit, 0)
}

// rewind takes the app back to the confirmed tick, and counts the guessed ticks as ones to be run again.
func (r *runner) rewind() error {
	r.Repeated += len(r.guessed)
	r.guessed = r.guessed[:0]
	return r.timeline.Rewind()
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
	}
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
	r.guessed = append(r.guessed, now)
	quit, ended, err := r.step(r.timeline.Predict, before, now)
	if err == nil && !quit && !ended {
		return nil
	}
	r.barrier = tick
	return r.rewind()
}

// confirm runs a tick with its final input, logs the players who came or went, and hashes it if a check is due.
func (r *runner) confirm(tick uint64) error {
	before := r.row(tick - 1)
	now := r.row(tick)
	quit, _, err := r.step(r.timeline.Confirm, before, now)
	if err != nil {
		return err
	}
	r.Finished = quit || r.StopWhenOver && r.over()

	for seat := range r.tracks {
		was := before[seat].Present
		is := now[seat].Present
		if was && !is {
			r.logf("seat %d has no player from tick %d", seat, tick)
		} else if is && !was && tick > 1 {
			r.logf("seat %d has a player again from tick %d", seat, tick)
		}
	}

	if tick%r.ticksIn(time.Second/checksASecond) != 0 {
		return nil
	}
	parts, err := r.app.Hashes()
	r.checks = r.checks[max(len(r.checks)-keptChecks+1, 0):] // make room by forgetting the oldest
	r.checks = append(r.checks, check{tick: tick, sum: sumOf(parts), parts: parts})
	return err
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
