package rollback

import (
	"errors"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file is how the host lets guests into a match. A member is the host's record of one guest. A guest arrives, builds
// its app (and is then ready), gets a seat unless it is a spectator, and waits in the lobby until every seat is taken. A
// guest that joins a running match is sent a snapshot of the confirmed tick, the latest that was run without guessed input.

// MaxSpectators is how many guests may watch a match.
const MaxSpectators = 16

const (
	maxMembers = 2*wire.MaxSeats + MaxSpectators // players, those who would replace them, and spectators

	presumedDead = 2 * time.Second  // a newcomer may have the seat of a process that has been silent this long
	seatWait     = 2 * presumedDead // how long a newcomer waits for a seat

	snapshotEvery = 250 * time.Millisecond // the least time between snapshots for latecomers, since each stalls the host
)

// Arrive welcomes or refuses a guest that has connected with the right join code.
func (h *Host) Arrive(link Link, hello *wire.Hello) {
	m := &member{link: link, spectate: hello.Spectate, seat: wire.NoSeat}
	switch {
	case hello.Game != h.Game:
		h.drop(m, fmt.Errorf("the host plays %q, and the guest %q", h.Game, hello.Game))
	case hello.Fingerprint != h.Fingerprint:
		h.drop(m, errors.New("the two builds compute differently: "+fingerprint.Difference(
			fingerprint.Party{Name: "the host", Fingerprint: h.Fingerprint},
			fingerprint.Party{Name: "the guest", Fingerprint: hello.Fingerprint})))
	case len(h.members) >= maxMembers:
		h.drop(m, errors.New("the match is full"))
	case m.spectate && h.spectators() >= MaxSpectators:
		h.drop(m, fmt.Errorf("the match has its %d spectators", MaxSpectators))
	default:
		link.Send(&wire.Welcome{Settings: h.Settings, Seed: h.app.Seed(), TickRate: int(time.Second / h.app.Period()), Window: h.Window})
		m.files.waiting = h.edits.versions()
		h.members = append(h.members, m)
	}
}

func (h *Host) spectators() (n int) {
	for _, m := range h.members {
		if m.spectate {
			n++
		}
	}
	return n
}

// admit lets in the guests that are ready, and begins the match once every seat is taken. elapsed is the time since the last call.
func (h *Host) admit(elapsed time.Duration) error {
	h.snapshotWait -= elapsed
	arrived := false
	for _, m := range h.members {
		if m.stage != ready || h.snapshotWait > 0 || len(m.files.waiting) > 0 {
			continue
		}
		if !m.spectate && !h.findSeat(m) {
			if m.timeInStage > seatWait {
				h.drop(m, errors.New("every seat has a player; a spectator could still join"))
			}
			continue
		}
		h.logf("%v has joined", m)
		m.enter(inLobby)
		if h.Playing {
			if err := h.startLate(m); err != nil {
				return err
			}
		}
		arrived = true
	}
	if h.Playing {
		return nil
	}
	return h.updateLobby(arrived)
}

// findSeat gives m the lowest free seat, or else the lowest whose player is presumed dead.
func (h *Host) findSeat(m *member) bool {
	for _, evict := range []bool{false, true} {
		for seat, owner := range h.owners { // the owner is nil for a free seat, and for the host's own, h.Seat
			if evict && owner != nil && owner.processSilence > presumedDead {
				h.drop(owner, errors.New("it had stopped answering, and another has its seat"))
			}
			if seat != h.Seat && h.owners[seat] == nil {
				m.seat = seat
				h.owners[seat] = m
				return true
			}
		}
	}
	return false
}

// updateLobby tells the waiting guests of any change in the free seats, or starts the match if there are none.
// arrived says that a guest has just entered the lobby, and must be told even if the number is unchanged.
func (h *Host) updateLobby(arrived bool) error {
	waiting := 0
	for seat, owner := range h.owners {
		if seat != h.Seat && owner == nil {
			waiting++
		}
	}
	if !arrived && waiting == h.Waiting {
		return nil
	}

	h.Waiting = waiting
	h.Playing = waiting == 0
	for _, m := range h.members {
		switch {
		case m.stage != inLobby:
		case h.Playing:
			if err := h.start(m, m.needsState); err != nil {
				return err
			}
			m.seated = !m.spectate // seated means that the host uses the guest's input
		default:
			m.link.Send(&wire.Lobby{Seat: m.seat, Waiting: waiting})
		}
	}
	return nil
}

// startLate sends the confirmed state to a guest that joins a running match. Its input counts once it has caught up.
func (h *Host) startLate(m *member) error {
	h.snapshotWait = snapshotEvery
	if err := h.settle(h.app.Ticks()); err != nil { // takes back the ticks that ran on guesses
		return err
	}
	if err := h.start(m, true); err != nil {
		return err
	}
	m.gameSilence = slowestTrip // it counts as long silent, so that updateSeated waits for its first input
	return nil
}

// start lets a guest into the match at the confirmed tick, which the app is at. withState says to send it that tick's state.
func (h *Host) start(m *member, withState bool) error {
	var packState func() ([]byte, error)
	if withState {
		state := new(engine.Snapshot)
		if err := state.Take(h.app); err != nil {
			return err
		}
		packState = func() ([]byte, error) { return pack(state) }
	}

	tick := h.Confirmed()
	last := h.row(tick) // every seat's input in that tick; h.tracks holds each seat's input by tick
	m.link.Send(&wire.Start{Seat: m.seat, Tick: tick, StopWhenOver: h.StopWhenOver, Last: last[:len(h.tracks)], Pack: packState})
	m.enter(playing)
	// The guest has reached this tick, matches the host in it, has offered no later input, and needs no earlier input.
	m.tick = tick
	m.goodTick = tick
	m.gameSilence = 0
	m.offered = newTrack(tick, wire.Frame{})
	for seat := range h.tracks {
		m.feed.delivered[seat] = tick
	}
	return nil
}
