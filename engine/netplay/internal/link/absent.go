//go:build js || nonetplay

package link

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/rollback"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file takes the place of all that needs QUIC. Listen and Dial fail, so no value of its types is ever made.

// Available says that this build cannot listen or dial.
const Available = false

var errAbsent = errors.New(whyAbsent())

func whyAbsent() string {
	if runtime.GOOS == "js" {
		return "network play is left out of builds for the browser, which cannot use UDP"
	}
	return "network play is left out of this build by the tag nonetplay"
}

// Listen fails.
func Listen(string) (*Listener, error) { return nil, errAbsent }

// Dial fails.
func Dial(context.Context, Code, wire.Hello) (*Client, *wire.Welcome, error) {
	return nil, nil, errAbsent
}

// Arrival has the fields of a guest's arrival.
type Arrival struct {
	Conn  rollback.Link
	Hello *wire.Hello
}

// Listener has the fields and methods of a host's socket.
type Listener struct {
	Code Code
	hostSocket
}

type hostSocket interface {
	Next() (Arrival, bool)
	Close()
}

// Client has the methods of a guest's socket.
type Client struct{ guestSocket }

type guestSocket interface {
	rollback.Link
	RoundTrip() time.Duration
	Leave(reason string)
}
