package rollback

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// member is a guest, as the host sees it.
type member struct {
	link        Link
	stage       stage
	timeInStage time.Duration
	spectate    bool
	seat        int

	heard          uint64        // the link's latest count of signs of life
	processSilence time.Duration // since that count grew
	gameSilence    time.Duration // since the guest's game sent input

	tick    uint64 // the guest's latest, as far as the host knows
	feed    feed   // sends it the tracks
	offered track  // the frames that it has sent
	budget  budget

	// A player that holds the match up is unseated for a time. It keeps its seat's
	// number, but the seat's track gets empty frames in place of the offered ones.
	seated      bool
	stallTime   time.Duration // for which it has held the match up; its frames work this off
	penalty     time.Duration // the latest time to sit out
	penaltyLeft time.Duration

	checks   []wire.Check // its hashes of ticks that the host has not confirmed yet
	goodTick uint64       // the latest at which its hash matched the host's
	desync   *Desync
}

// stage is how far a guest has come. Stages only advance.
type stage uint8

const (
	building stage = iota // it is building its app
	ready                 // its app matches the host's, and it waits for a seat
	inLobby               // it waits for the match to begin
	playing               // or watching
	desynced              // it has been told so, and is about to leave
	gone
)

func (m *member) enter(s stage) {
	m.stage = s
	m.timeInStage = 0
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
