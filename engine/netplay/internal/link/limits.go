package link

import (
	"golang.org/x/time/rate"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// limits are how much one side accepts from the other.
type limits struct {
	messageSize  int // in bytes
	waitingBytes int // of messages that the game has not received yet
	messageRate  *rate.Limiter
	byteRate     *rate.Limiter
}

// fromGuest returns a host's limits. A guest sends up to 125 datagrams a second.
// The bursts allow for all that piles up while a process is suspended.
func fromGuest() limits {
	return limits{
		messageSize:  wire.MaxToHost,
		waitingBytes: 1 << 20,
		messageRate:  rate.NewLimiter(300, 2000),
		byteRate:     rate.NewLimiter(256<<10, 2<<20),
	}
}

// fromHost returns a guest's limits, which leave room for a snapshot.
func fromHost() limits {
	return limits{
		messageSize:  wire.MaxToGuest,
		waitingBytes: 2 * wire.MaxToGuest,
		messageRate:  rate.NewLimiter(2000, 1<<16),
		byteRate:     rate.NewLimiter(4<<20, 2*wire.MaxToGuest),
	}
}
