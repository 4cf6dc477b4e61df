package link

import (
	"golang.org/x/time/rate"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// limits are what one side takes from the other.
type limits struct {
	message, waiting int // bytes
	messages, bytes  *rate.Limiter
}

// A guest sends up to 125 datagrams a second. The bursts allow for all that piles up while a process is suspended.
func fromGuest() limits {
	return limits{wire.MaxToHost, 1 << 20, rate.NewLimiter(300, 2000), rate.NewLimiter(256<<10, 2<<20)}
}
func fromHost() limits {
	return limits{wire.MaxToGuest, 2 * wire.MaxToGuest, rate.NewLimiter(2000, 1<<16), rate.NewLimiter(4<<20, 2*wire.MaxToGuest)}
}
