package rollback

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// A frame is one seat's (player's) input for one tick, and a track is a seat's list of frames. A guest offers frames, and
// the host writes them into the tracks.

// member is a guest, as the host sees it.
type member struct {
	link        Link
	stage       stage
	timeInStage time.Duration
	spectate    bool
	seat        int  // wire.NoSeat for a spectator, and until the guest is given one
	needsState  bool // its first state is not the host's, because a data file has been edited

	heard          uint64        // the latest value of link.Heard, which counts packets
	processSilence time.Duration // time since that count grew
	gameSilence    time.Duration // time since the guest's game sent input

	tick    uint64    // the guest's latest tick, as far as the host knows
	feed    feed      // sends the tracks to the guest
	offered track     // the frames that the guest has sent
	files   fileQueue // the versions of data files that the guest has yet to get
	budget  budget    // limits the bytes of the guest's commands

	// A player that stalls the match is unseated for a time. It keeps its seat's
	// number, but the seat's track gets empty frames in place of the offered ones.
	seated      bool
	stallTime   time.Duration // how long the guest has stalled the match; each accepted frame reduces it
	penalty     time.Duration // the length of the guest's latest time unseated
	penaltyLeft time.Duration

	checks   []wire.Check // its hashes of ticks that the host has not confirmed yet
	goodTick uint64       // the latest tick at which the guest's hash matched the host's
	desync   *Desync      // the reason to drop the guest, once it is in the stage desynced
}

// stage is how far a guest has come. Stages only advance.
type stage uint8

const (
	building stage = iota // it is building its app
	loading               // it is loading the save that the match starts from
	ready                 // its app matches the host's, and it waits for a seat
	inLobby               // it waits for the match to begin
	playing               // it is playing or watching
	desynced              // it has been told that its state differs from the host's, and is about to leave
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
