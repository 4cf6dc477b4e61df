package rollback

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file starts a match from a save, which is the state that the host's app has when the host is made. A guest cannot
// build that state, so the host sends it once the guest's settings and systems have matched. The guest loads it, and
// describes its app again. Only if the hashes then match does it get a seat, so a wrong build never enters the match.

// prepareSave packs the app's state for the guests. It returns the frame that each of the seats had in the saved tick.
func (h *Host) prepareSave(seats int) ([]wire.Frame, error) {
	tick := h.app.Ticks()
	switch {
	case h.app.Done():
		return nil, errors.New("the saved game has ended")
	case tick >= h.LastTick:
		return nil, errPastLastTick("the save", tick, h.LastTick)
	}

	var state engine.Snapshot
	if err := state.Take(h.app); err != nil {
		return nil, err
	}
	data, err := state.Encode()
	if err != nil {
		return nil, err
	}
	saved, err := archive.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	// The game would never hear that the players of the further seats have left.
	if len(saved.Held) > seats {
		return nil, fmt.Errorf("the save was played with %s, and this match has %d", words.Count(len(saved.Held), "seat", "seats"), seats)
	}

	h.save = &wire.Save{Tick: tick}
	if h.save.Snapshot, err = deflate(data); err != nil {
		return nil, err
	}
	if _, err := wire.Marshal(h.save); err != nil { // it is over the limit
		return nil, err
	}

	// As after any load, the first tick's presses and releases are measured from what was held in the saved one.
	frames := make([]wire.Frame, seats)
	for seat, held := range saved.Held {
		frames[seat].Held = engine.Actions(held)
	}
	return frames, nil
}

func errPastLastTick(subject string, tick, last uint64) error {
	return fmt.Errorf("%s is at tick %d already, and this peer was to stop at tick %d", subject, tick, last)
}

// loadSave puts the host's save into the guest's app, and reports the result to the host.
func (g *Guest) loadSave(save *wire.Save) error {
	if save.Tick >= g.LastTick {
		return errPastLastTick("the host's save", save.Tick, g.LastTick)
	}
	if err := g.restore(save.Snapshot); err != nil {
		return fmt.Errorf("cannot load the host's save, so the versions of the game may differ: %s", wire.Plain(err.Error()))
	}
	g.firstTick = g.app.Ticks()
	ready, err := g.describe()
	if err != nil {
		return err
	}
	g.link.Send(ready)
	return nil
}
