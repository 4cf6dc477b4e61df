package rollback

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

const (
	maxSilence = time.Minute // of a guest's game, while its process still answers

	// A guest is allowed this long for a round trip, before the host's waiting counts against it.
	slowestTrip = 500 * time.Millisecond
	// A guest that has held the match up sits out so long, and twice as long each further time.
	firstPenalty, longestPenalty = time.Second, 32 * time.Second

	desyncGrace = 5 * time.Second // for a guest to say what differs

	hostLeft = "the host has left"
)

// Host is the peer that writes the tracks.
type Host struct {
	runner
	build    *wire.Ready
	members  []*member
	owners   []*member // by seat; nil for the host's own, and for one that is free
	furthest uint64    // the latest tick that it has run
	rest     time.Duration
}

// member is a guest, as the host sees it.
type member struct {
	link     Link
	stage    stage
	spectate bool
	seat     int
	waited   time.Duration // in this stage

	heard          uint64
	quiet, silence time.Duration // since its process, and its game, were heard

	tick    uint64 // its latest, as far as the host knows
	feed    feed
	offered track
	budget  budget

	seated        bool          // its seat's track takes its frames
	debt          time.Duration // for which it has held the match up
	penalty, wait time.Duration // the latest time to sit out, and what is left of it

	checks []wire.Check // of ticks that the host has not confirmed yet
	good   uint64
	desync *Desync
}

type stage uint8

const (
	building stage = iota // its app
	ready                 // for a seat
	inLobby
	playing
	desynced
	gone
)

func (m *member) enter(s stage) {
	m.stage = s
	m.waited = 0
}

func (m *member) String() string {
	switch {
	case m.seat != wire.NoSeat:
		return fmt.Sprintf("the player in seat %d", m.seat)
	case m.spectate:
		return "a spectator"
	}
	return "a guest"
}

// NewHost waits for so many guests, and takes the first seat itself if it plays.
func NewHost(app *engine.App, c Config, guests int, plays bool) (*Host, error) {
	h := new(Host)
	if err := h.init(app, c); err != nil {
		return nil, err
	}
	var err error
	if h.build, err = h.describe(); err != nil {
		return nil, errors.Join(err, h.timeline.Close())
	}
	h.Waiting = guests
	h.owners = make([]*member, guests)
	if plays {
		h.Seat = 0
		h.owners = append(h.owners, nil)
	}
	for range h.owners {
		h.tracks = append(h.tracks, new(newTrack(app.Ticks(), wire.Frame{})))
	}
	return h, nil
}

// Advance is one tick of the host's clock, which has been running for elapsed since the last. Time for
// which the host itself stood still must be left out, since it is held against the guests.
func (h *Host) Advance(local engine.Input, elapsed time.Duration) error {
	now := h.app.Ticks()
	for _, m := range h.members {
		h.hear(m, elapsed)
	}
	err := h.admit(elapsed)
	h.members = slices.DeleteFunc(h.members, func(m *member) bool { return m.stage == gone })
	h.listen(local)
	if err != nil || !h.Playing {
		return err
	}
	h.write(min(now+1+uint64(h.Delay), h.LastTick))
	if err := h.advance(now+1, h.Window); err != nil {
		return err
	}
	h.furthest = max(h.furthest, h.app.Ticks())
	stalled := !h.noteProgress(now, elapsed)
	oldest := h.Confirmed()
	for _, m := range h.members {
		h.compare(m)
		if m.stage == playing {
			h.judge(m, stalled, elapsed)
			m.feed.post(m.link, h.head(m), h.tracks, elapsed)
			oldest = min(oldest, slices.Min(m.feed.safe[:len(h.tracks)]))
		}
	}
	for _, t := range h.tracks {
		t.forget(oldest)
	}
	return nil
}

func (h *Host) head(m *member) wire.Inputs {
	return wire.Inputs{Tick: h.app.Ticks(), Lead: int64(h.app.Ticks() - m.tick)}
}

// write extends the tracks: the host's own and the empty ones up to a tick, and the others as far as their players have.
func (h *Host) write(tick uint64) {
	for seat, t := range h.tracks {
		switch m := h.owners[seat]; {
		case seat == h.Seat:
			h.player.fill(t, seat, tick, true)
		case m != nil && m.seated:
			for t.end() < min(m.offered.end(), h.LastTick) {
				t.add(m.offered.at(t.end() + 1))
				m.debt = max(m.debt-slowestTrip/time.Duration(h.Window), 0)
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
	}
}

// judge takes a seat from a guest that holds the match up, and gives it back to one that has caught up.
func (h *Host) judge(m *member, stalled bool, elapsed time.Duration) {
	if m.seat == wire.NoSeat {
		return
	}
	m.wait -= elapsed
	if !m.seated {
		// It must have been heard lately, since a match that waits for another does not leave it behind.
		m.seated = m.wait <= 0 && m.silence < slowestTrip && m.tick+max(uint64(h.Window), h.ticksIn(slowestTrip/2)) >= h.app.Ticks()
		return
	}
	if end := h.tracks[m.seat].end(); stalled && end == h.known() && end <= h.app.Ticks() {
		m.debt += elapsed
	}
	if m.debt > h.Patience {
		m.penalty = min(max(2*m.penalty, firstPenalty), longestPenalty)
		m.seated = false
		m.debt = 0
		m.wait = m.penalty
		h.logf("%v is holding the match up, which goes on without them", m)
	}
}

func (h *Host) hear(m *member, elapsed time.Duration) {
	m.waited += elapsed
	m.quiet += elapsed
	m.silence += elapsed
	if heard := m.link.Heard(); heard != m.heard {
		m.heard = heard
		m.quiet = 0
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
	case m.stage == desynced && m.waited > desyncGrace:
		h.drop(m, m.desync)
	case m.stage == building && m.waited > maxSilence, m.stage == playing && m.silence > maxSilence:
		h.drop(m, fmt.Errorf("its game has been silent for %v", maxSilence))
	}
}

func (h *Host) handle(m *member, message wire.Message) error {
	switch message := message.(type) {
	case *wire.Ready:
		if m.stage == building {
			m.enter(ready)
			return mismatch(h.build, message)
		}
	case *wire.Inputs:
		if m.stage == playing {
			return h.take(m, message)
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

func (h *Host) take(m *member, in *wire.Inputs) error {
	if len(in.Acks) != len(h.tracks) {
		return fmt.Errorf("it acknowledged %d seats, of %d", len(in.Acks), len(h.tracks))
	}
	for seat, ack := range in.Acks {
		if ack > h.tracks[seat].end() {
			return fmt.Errorf("it acknowledged tick %d, which was never sent", ack)
		}
		m.feed.safe[seat] = max(m.feed.safe[seat], ack)
	}
	m.tick = in.Tick
	m.silence = 0
	for _, run := range in.Runs {
		if run.Seat != m.seat {
			return fmt.Errorf("it sent input for seat %d, which is not its own", run.Seat)
		}
		// A guest keeps within its lead of the host, and its frames within its delay of itself.
		if end := run.First + uint64(len(run.Frames)); end > h.furthest+maxLead(h.Window)+MaxDelay+2 {
			return fmt.Errorf("it sent input up to tick %d, when the host is at tick %d", end-1, h.furthest)
		}
		for _, frame := range m.offered.news(run) {
			m.budget.reach(m.offered.end()+1, h.app.Period())
			m.budget.spent += len(frame.Commands)
			if m.budget.left() < 0 {
				return fmt.Errorf("it sent over %d bytes of commands a second", commandRate)
			}
			if _, err := decodeCommands(h.app, frame.Commands); err != nil {
				return err
			}
			frame.Present = true
			m.offered.add(frame)
		}
	}
	return nil
}

// maxLead is how far a guest may run beyond the latest tick that it has heard of from the host.
func maxLead(window int) uint64 { return uint64(window + MaxDelay) }

// compare checks a guest's hashes of the ticks that the host has confirmed too.
func (h *Host) compare(m *member) {
	for ; m.stage == playing && len(m.checks) > 0 && m.checks[0].Tick <= h.Confirmed(); m.checks = m.checks[1:] {
		switch own := h.checkAt(m.checks[0].Tick); {
		case own == nil:
		case own.sum == m.checks[0].Sum:
			m.good = own.tick
		default:
			m.link.Send(&wire.Desync{Tick: own.tick, Good: m.good, Parts: own.parts})
			m.seated = false
			m.desync = &Desync{Tick: own.tick, Good: m.good}
			m.enter(desynced)
		}
	}
}

func (h *Host) drop(m *member, why error) {
	verb := "was dropped: "
	if m.stage < inLobby {
		verb = "was refused: "
	}
	h.remove(m, why.Error(), verb+why.Error())
}

// remove frees a member's seat. It gives one text to the member, and one to the host's player.
func (h *Host) remove(m *member, reason, news string) {
	m.link.Close(reason)
	h.Log(wire.Plain(m.String() + " " + news))
	m.enter(gone)
	if m.seat != wire.NoSeat {
		h.owners[m.seat] = nil
	}
}

// Close ends the match for everyone, and leaves the app at its last tick. That is the latest for which
// there is input, since a guest may have confirmed it already.
func (h *Host) Close() error {
	err := h.settle(h.known())
	for _, m := range h.members {
		if m.stage == playing {
			m.feed.flush(m.link, h.head(m), h.tracks)
			m.link.Send(&wire.End{Tick: h.Confirmed(), Finished: h.Finished})
		}
		m.link.Close(hostLeft)
	}
	h.members = nil
	return errors.Join(err, h.timeline.Close())
}
