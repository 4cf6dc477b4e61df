package replay

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A replay holds each tick's input, hashes to check the state against, and keyframes, which are snapshots to seek to.
// A jump is a keyframe that the ticks before it do not lead to: the first state, or one that was restored during the
// recording. Playing restores every jump, and passes over other keyframes.

// Player gives an app a replay's input in place of its own. Make one with [Replay.Play].
//
// Tick and draw the app as usual: [engine.App.SetTimeScale] pauses it and changes its speed, and
// [engine.App.SingleStep] steps it. At the end of the replay, ticks do nothing.
type Player struct {
	// Losses describes the data in the keyframes restored so far that the game has no place for.
	Losses []string

	replay   *Replay
	app      *engine.App
	files    *datafile.Store // nil if the game reads no data files
	cursor   *cursor
	input    []byte // the latest encoded input; an empty input record repeats it
	snapshot engine.Snapshot
	goodTick uint64 // the latest tick that is known to match the recording
	stopped  error  // why playing cannot go on, until a seek

	removeDriver func() // nil once the player is closed
}

// Divergence is the error of a tick that came out differently from when it was recorded.
type Divergence struct {
	// Tick is the first tick at which the hashes were found to differ. Good is the latest that is known to match.
	Tick, Good uint64

	// Parts names the components, resources and attachments (state kept outside the world) that differ.
	Parts []string

	foreign string // the warning, if any, that the replay is from a build that computes differently; see Replay.Foreign
}

func (d *Divergence) Error() string {
	cause := "the game has changed, or depends on something besides its state and input"
	if d.foreign != "" {
		cause = d.foreign
	}
	return fmt.Sprintf("the replay has diverged at tick %d, having matched at tick %d, in %s; %s", d.Tick, d.Good, strings.Join(d.Parts, ", "), cause)
}

// Play puts the replay's first state into an app that was built as the recorded one was, and
// drives it until [Player.Close]. If that state cannot be read, the app is left as it was.
func (r *Replay) Play(app *engine.App) (*Player, error) {
	if rate := int(time.Second / app.Period()); rate != r.TickRate {
		return nil, fmt.Errorf("the replay has %s a second, and this app %d; a replay plays only at its own rate",
			words.Count(r.TickRate, "tick", "ticks"), rate)
	}
	p := &Player{replay: r, app: app, files: datafile.Of(app.Sim())}
	if err := p.readFiles(); err != nil {
		return nil, err
	}
	if err := p.rewind(0); err != nil {
		return nil, err
	}
	// A driver is called in place of each tick, and step runs that tick with the input that the driver chooses.
	app.RouteSeats(func(int) (fed int, ok bool) { return 0, false }) // the devices play no seat
	p.removeDriver = app.AddDriver(func(_ []engine.Input, step func([]engine.Input) error) error {
		if p.stopped == nil && !p.Done() {
			p.stopped = p.advance(step)
		}
		return p.stopped
	})
	if p.files != nil {
		p.files.Follow(true)
	}
	return p, nil
}

// Close gives the app its own input back, so that the game goes on from the present position.
// A second call does nothing.
func (p *Player) Close() {
	if p.removeDriver != nil {
		p.removeDriver()
		p.removeDriver = nil
		p.app.RouteSeats(nil)
		if p.files != nil {
			p.files.Follow(false)
		}
	}
}

// Position returns the number of ticks that have been played, from 0 to the replay's Length.
func (p *Player) Position() int { return p.cursor.ticks }

// Done reports whether the last tick has been played.
func (p *Player) Done() bool { return p.Position() == p.replay.Length }

// Seek goes to a position, which it clamps to the replay's length. It restores the nearest usable keyframe at or
// before the position, and resimulates from there, so the systems that draw and play sounds get no events from the ticks
// in between. Call it outside systems, or through [engine.System.Afterwards].
func (p *Player) Seek(position int) error {
	if p.removeDriver == nil {
		return errors.New("cannot seek: the replay's player is closed")
	}
	position = min(max(position, 0), p.replay.Length)
	if err := p.rewind(position); err != nil {
		return err
	}
	p.stopped = nil
	for p.Position() < position && p.stopped == nil {
		p.stopped = p.advance(p.app.Resimulate)
	}
	return p.stopped
}

// rewind restores the last keyframe that loads and is not beyond a position. After an error, nothing has changed.
// It goes back no further than a jump, because no earlier keyframe leads to a jump's state.
func (p *Player) rewind(position int) error {
	keyframes := p.replay.keyframes
	after := sort.Search(len(keyframes), func(i int) bool { return keyframes[i].ticks > position })
	for i := after - 1; ; i-- { // the first keyframe is a jump
		at := p.replay.cursorAt(keyframes[i].mark) // a cursor just before the keyframe's record
		if _, err := at.next(); err != nil {
			return err
		}
		err := p.restore(at.content)
		if err == nil {
			p.cursor = at
		}
		if err == nil || keyframes[i].jump {
			return err
		}
	}
}

// restore puts a keyframe's state into the app.
func (p *Player) restore(content []byte) error {
	data, err := unpack(content)
	if err != nil {
		return err
	}
	losses, err := p.snapshot.Decode(p.app, data)
	if err == nil {
		err = p.snapshot.Restore(p.app)
	}
	if err != nil {
		return fmt.Errorf("cannot restore a keyframe of the replay: %w", err)
	}
	for _, loss := range losses {
		if !slices.Contains(p.Losses, loss) {
			p.Losses = append(p.Losses, loss)
		}
	}
	p.goodTick = p.app.Ticks()
	return nil
}

// advance plays one tick.
func (p *Player) advance(step func([]engine.Input) error) error {
	k, err := p.cursor.next()
	if err != nil {
		return err
	}
	if k != inputRecord {
		return errChanged
	}
	if len(p.cursor.content) > 0 {
		p.input = append(p.input[:0], p.cursor.content...)
	}
	inputs, err := p.app.DecodeInputs(p.input) // decoded anew each time, since a system may change a command
	if err != nil {
		return fmt.Errorf("tick %d of the replay: %w", p.app.Ticks()+1, err)
	}

	// If a jump follows a failed tick, the recorded game took that tick back and went on, as the inspector does.
	err = step(withoutPieces(inputs))
	if missing := p.missingFile(); missing != nil {
		return missing
	}
	if err != nil && !p.jumpFollows() {
		return err
	}
	return p.catchUp()
}

func (p *Player) jumpFollows() bool {
	return p.cursor.offset < p.cursor.end && p.cursor.peek() == jumpRecord
}

// catchUp restores the jumps and checks the hashes that come before the next tick's input.
func (p *Player) catchUp() error {
	for p.cursor.offset < p.cursor.end && p.cursor.peek() != inputRecord {
		k, err := p.cursor.next()
		switch {
		case err != nil:
		case k == jumpRecord:
			err = p.restore(p.cursor.content)
		case k == hashRecord:
			err = p.checkHash()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkHash compares the app's state with the hash record that was just read.
func (p *Player) checkHash() error {
	now, err := p.app.Hashes()
	if err != nil {
		return err
	}
	recorded := slices.Clone(p.cursor.names) // the parts of the state by name; codeSums reads each one's hash into it
	codeSums(&codec.Wire{Data: p.cursor.content, Reading: true}, recorded)
	if differing := archetype.Differences(recorded, now); len(differing) > 0 {
		return &Divergence{Tick: p.app.Ticks(), Good: p.goodTick, Parts: differing, foreign: p.replay.Foreign()}
	}
	p.goodTick = p.app.Ticks()
	return nil
}
