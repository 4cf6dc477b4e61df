package rollback

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file is the host's side of a match. A frame is one seat's (player's) input for one tick, and a track is a seat's list
// of frames. Guests offer frames; the host writes them into the tracks, and sends the tracks to everyone. A tick is
// confirmed once it has been run from the tracks alone, with no guess. A member is the host's record of a guest. A member is
// seated while its frames are used, and is unseated for a time if it stalls the match.
// The embedded runner runs the ticks, and holds the options: Delay is how many ticks ahead the host's own frames are made,
// Window is how many ticks may be guessed, and Patience is how long a guest may stall the match.

const (
	// maxSilence is how long a guest's game may send nothing while its process still answers.
	maxSilence = time.Minute

	// slowestTrip is the round trip that a guest is allowed, before the host's waiting adds up to a penalty.
	slowestTrip = 500 * time.Millisecond

	// A guest that has stalled the match is unseated for firstPenalty, and twice as long each further time.
	firstPenalty   = time.Second
	longestPenalty = 32 * time.Second

	desyncGrace = 5 * time.Second // how long a desynced guest has to report what differs, before it is dropped

	hostLeft = "the host has left" // the reason with which a departing host closes each link; guests recognise it
)

// Host is the peer that writes the tracks.
type Host struct {
	runner
	description  *wire.Ready // describes the host's app, which each guest's must match
	save         *wire.Save  // the state that the match starts from; nil unless FromSave is set
	members      []*member
	owners       []*member     // by seat; nil for the host's own, and for one that is free
	edits        edits         // the changes to data files
	furthest     uint64        // the latest tick that the host has run
	snapshotWait time.Duration // until the next latecomer may be let in
}

// NewHost returns a host that waits for the given number of guests. It takes the first seat itself if it plays.
func NewHost(app *engine.App, c Config, guests int, plays bool) (*Host, error) {
	if store := datafile.Of(app.Sim()); store != nil && c.FromSave {
		store.Modernize()
	}
	h := new(Host)
	if err := h.init(app, c); err != nil {
		return nil, err
	}
	h.furthest = app.Ticks()
	h.Waiting = guests
	h.owners = make([]*member, guests)
	if plays {
		h.Seat = 0
		h.owners = append(h.owners, nil)
	}

	var err error
	frames := make([]wire.Frame, len(h.owners)) // each seat's frame before the match's first tick
	h.description, err = h.describe()
	if err == nil && c.FromSave {
		frames, err = h.prepareSave(len(h.owners))
	}
	if err != nil {
		return nil, errors.Join(err, h.timeline.Close())
	}
	for _, frame := range frames {
		h.tracks = append(h.tracks, new(newTrack(app.Ticks(), frame)))
	}
	return h, nil
}

// Advance is one tick of the host's clock, and elapsed is the time since the previous call. Elapsed time counts towards the
// penalties of slow guests, so the caller must leave out any time for which the host itself was stalled.
func (h *Host) Advance(local engine.Input, elapsed time.Duration) error {
	now := h.app.Ticks()
	for _, m := range h.members {
		h.receive(m, elapsed)
	}
	h.shareEdits(elapsed)
	err := h.admit(elapsed)
	h.members = slices.DeleteFunc(h.members, func(m *member) bool { return m.stage == gone })
	h.takeLocalInput(local)
	if err != nil || !h.Playing {
		return err
	}

	h.extendTracks(min(now+1+uint64(h.Delay), h.LastTick))
	if err := h.advance(now+1, h.Window); err != nil {
		return err
	}
	h.furthest = max(h.furthest, h.app.Ticks())
	stalled := !h.noteProgress(now, elapsed)

	oldest := h.Confirmed() // the oldest tick whose frames somebody still needs
	for _, m := range h.members {
		h.compareChecks(m)
		if m.stage == playing {
			h.updateSeated(m, stalled, elapsed)
			m.feed.post(m.link, h.inputsHeader(m), h.tracks, elapsed)
			if h.Finished { // no later datagram will make up for this one, should it be lost or held back
				m.feed.flush(m.link, h.inputsHeader(m), h.tracks)
			}
			oldest = min(oldest, slices.Min(m.feed.delivered[:len(h.tracks)]))
		}
	}
	for _, t := range h.tracks {
		t.forget(oldest)
	}
	return nil
}

// inputsHeader returns an Inputs message for a guest, without any frames. Lead is how far the host seems to be ahead
// of that guest, which paces its clock by it.
func (h *Host) inputsHeader(m *member) wire.Inputs {
	return wire.Inputs{Tick: h.app.Ticks(), Lead: int64(h.app.Ticks() - m.tick)}
}

// extendTracks writes the host's own track and the empty seats' up to a tick,
// and each seated guest's as far as it has offered frames.
func (h *Host) extendTracks(tick uint64) {
	for seat, t := range h.tracks {
		oldEnd := t.end()
		switch m := h.owners[seat]; {
		case seat == h.Seat:
			h.player.fill(t, seat, tick, h.edits.command == "") // the player's commands make way for an edit
		case m != nil && m.seated:
			for t.end() < min(m.offered.end(), h.LastTick) {
				t.add(m.offered.at(t.end() + 1))
				// A guest on a slow link sends a window of frames for each round trip, so a window earns back slowestTrip.
				m.stallTime = max(m.stallTime-slowestTrip/time.Duration(h.Window), 0)
			}
			m.offered.forget(t.end())
		default:
			for t.end() < tick {
				t.add(wire.Frame{})
			}
			if m != nil {
				m.offered.forget(t.end())
			}
		}
		h.edits.place(t, oldEnd+1)
	}
}

// updateSeated unseats a guest that stalls the match, and seats one that has caught up.
func (h *Host) updateSeated(m *member, stalled bool, elapsed time.Duration) {
	if m.seat == wire.NoSeat {
		return
	}
	m.penaltyLeft -= elapsed
	if !m.seated {
		// While the match waits for someone else, even a silent guest seems to have caught up.
		heardLately := m.gameSilence < slowestTrip
		caughtUp := m.tick+max(uint64(h.Window), h.ticksIn(slowestTrip/2)) >= h.app.Ticks()
		m.seated = m.penaltyLeft <= 0 && heardLately && caughtUp
		return
	}

	end := h.tracks[m.seat].end()
	slowest := end == h.known() && end <= h.app.Ticks() // no track is shorter, and it lacks the next tick
	if stalled && slowest {
		m.stallTime += elapsed
	}
	if m.stallTime > h.Patience {
		m.penalty = min(max(2*m.penalty, firstPenalty), longestPenalty)
		m.seated = false
		m.stallTime = 0
		m.penaltyLeft = m.penalty
		h.logf("%v is holding the match up, which goes on without them", m)
	}
}

// receive handles a guest's waiting messages, and drops the guest if it has broken a rule or been silent too long.
func (h *Host) receive(m *member, elapsed time.Duration) {
	m.timeInStage += elapsed
	m.processSilence += elapsed
	m.gameSilence += elapsed
	if heard := m.link.Heard(); heard != m.heard { // a count of packets, which grows even while the guest's game hangs
		m.heard = heard
		m.processSilence = 0
	}

	for range maxReceived {
		message, err := m.link.Receive()
		if farewell, ok := errors.AsType[wire.Farewell](err); ok {
			h.remove(m, "", "has left: "+farewell.Error())
			return
		}
		if message != nil {
			err = h.handle(m, message)
		}
		if err != nil {
			h.drop(m, err)
			return
		}
		if message == nil {
			break
		}
	}

	switch {
	case m.stage == desynced && m.timeInStage > desyncGrace:
		h.drop(m, m.desync)
	case m.stage < ready && m.timeInStage > maxSilence, m.stage == playing && m.gameSilence > maxSilence:
		h.drop(m, fmt.Errorf("its game has been silent for %v", maxSilence))
	}
}

// handle acts on one message. An error is the reason to drop the guest.
func (h *Host) handle(m *member, message wire.Message) error {
	switch message := message.(type) {
	case *wire.Ready:
		if m.stage < ready {
			return h.takeReady(m, message)
		}
	case *wire.Inputs:
		if m.stage == playing {
			return h.takeInputs(m, message)
		}
	case *wire.FileAck:
		if m.files.takeAck() {
			return nil
		}
	case *wire.Check:
		if m.stage == playing && len(m.checks) < keptChecks {
			m.checks = append(m.checks, *message)
			return nil
		}
	}
	if m.stage == desynced {
		return nil
	}
	return fmt.Errorf("it sent %T out of turn", message)
}

// takeReady compares a guest's app with the host's. If the match starts from a save, the guest must load that before
// their states can be compared.
func (h *Host) takeReady(m *member, guest *wire.Ready) error {
	if h.save == nil || m.stage == loading {
		m.enter(ready)
		m.needsState = h.edits.explain(h.description, guest)
		if m.needsState {
			return buildMismatch(h.description, guest)
		}
		return mismatch(h.description, guest)
	}
	if err := buildMismatch(h.description, guest); err != nil {
		return err
	}
	m.enter(loading)
	m.link.Send(h.save)
	return nil
}

// takeInputs checks a guest's acknowledgements and frames, and adds the frames to those that it has offered.
func (h *Host) takeInputs(m *member, in *wire.Inputs) error {
	if len(in.Acks) != len(h.tracks) {
		return fmt.Errorf("it acknowledged %s, of %d", words.Count(len(in.Acks), "seat", "seats"), len(h.tracks))
	}
	for seat, ack := range in.Acks {
		if ack > h.tracks[seat].end() {
			return fmt.Errorf("it acknowledged tick %d, which was never sent", ack)
		}
		m.feed.delivered[seat] = max(m.feed.delivered[seat], ack)
	}

	m.tick = in.Tick
	m.gameSilence = 0
	for _, run := range in.Runs {
		if run.Seat != m.seat {
			return fmt.Errorf("it sent input for seat %d, which is not its own", run.Seat)
		}
		// A guest runs at most maxLead ticks ahead of the host, and makes frames at most MaxDelay ahead of itself.
		// end is one past the run's last tick; the 2 allows for that, and for one tick of slack.
		if end := run.First + uint64(len(run.Frames)); end > h.furthest+maxLead(h.Window)+MaxDelay+2 {
			return fmt.Errorf("it sent input up to tick %d, when the host is at tick %d", end-1, h.furthest)
		}
		for _, frame := range m.offered.newFrames(run) {
			m.budget.refill(m.offered.end()+1, h.app.Period())
			m.budget.spent += len(frame.Commands)
			if m.budget.left() < 0 {
				return fmt.Errorf("it sent over %d bytes of commands a second", commandRate)
			}
			commands, err := decodeCommands(h.app, frame.Commands)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(commands, editsFile) {
				return errors.New("it sent an edit of a data file, which only the host may")
			}
			frame.Present = true // a person plays the seat, whatever the guest claims
			m.offered.add(frame)
		}
	}
	return nil
}

// maxLead is how far a guest may run beyond the latest tick that the host has reported to it.
func maxLead(window int) uint64 { return uint64(window + MaxDelay) }

// compareChecks checks a guest's hashes of the ticks that the host has confirmed too.
func (h *Host) compareChecks(m *member) {
	for m.stage == playing && len(m.checks) > 0 && m.checks[0].Tick <= h.Confirmed() {
		theirs := m.checks[0]
		m.checks = m.checks[1:]

		switch own := h.checkAt(theirs.Tick); {
		case own == nil: // there is nothing to compare with
		case own.sum == theirs.Sum:
			m.goodTick = own.tick
		default:
			m.link.Send(&wire.Desync{Tick: own.tick, Good: m.goodTick, Parts: own.parts})
			m.seated = false
			m.desync = &Desync{Tick: own.tick, Good: m.goodTick}
			m.enter(desynced)
		}
	}
}

// drop removes a guest, sends it the reason, and logs the reason.
func (h *Host) drop(m *member, why error) {
	verb := "was dropped: "
	if m.stage < inLobby {
		verb = "was refused: "
	}
	h.remove(m, why.Error(), verb+why.Error())
}

// remove frees a member's seat. It sends reason to the guest, and writes news to the log.
func (h *Host) remove(m *member, reason, news string) {
	m.link.Close(reason)
	h.Log(wire.Plain(m.String() + " " + news))
	m.enter(gone)
	if m.seat != wire.NoSeat {
		h.owners[m.seat] = nil
	}
}

// Close ends the match for everyone, and leaves the app at its last tick. That is the latest tick for which
// there is input, since a guest may have confirmed it already.
func (h *Host) Close() error {
	err := h.settle(h.known())
	for _, m := range h.members {
		if m.stage == playing {
			m.feed.flush(m.link, h.inputsHeader(m), h.tracks)
			m.link.Send(&wire.End{Tick: h.Confirmed(), Finished: h.Finished})
		}
		m.link.Close(hostLeft)
	}
	h.members = nil
	return errors.Join(err, h.timeline.Close())
}
