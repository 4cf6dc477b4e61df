//go:build !js && !nonetplay

package link

import (
	"golang.org/x/time/rate"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// limits caps the traffic that one peer accepts from another. A connection that exceeds a limit is closed.
type limits struct {
	messageSize  int           // in bytes
	waitingBytes int           // total size of the messages that the game has not read yet
	messageRate  *rate.Limiter // messages and datagrams a second, with the largest burst
	byteRate     *rate.Limiter // the same in bytes
}

// fromGuest returns the limits on what a host receives. A guest sends up to 125 datagrams a second.
// The bursts allow for all that piles up while a process is suspended.
func fromGuest() limits {
	return limits{
		messageSize:  wire.MaxToHost,
		waitingBytes: 1 << 20,
		messageRate:  rate.NewLimiter(300, 2000),
		byteRate:     rate.NewLimiter(256<<10, 2<<20),
	}
}

// fromHost returns the limits on what a guest receives. They leave room for a snapshot of the game, sent to a late joiner.
func fromHost() limits {
	return limits{
		messageSize:  wire.MaxToGuest,
		waitingBytes: 2 * wire.MaxToGuest,
		messageRate:  rate.NewLimiter(2000, 1<<16),
		byteRate:     rate.NewLimiter(4<<20, 2*wire.MaxToGuest),
	}
}
