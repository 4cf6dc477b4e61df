//go:build !js && !nonetplay

package link

import (
	"crypto/tls"
	"errors"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// pretendPause leaves the detector as it is when a process that was stopped runs again.
func (c *Conn) pretendPause(d time.Duration) {
	c.pause.mu.Lock()
	defer c.pause.mu.Unlock()
	c.pause.running = time.Now().Add(-d)
}

func wantExpired(t *testing.T, err error, reason string) {
	t.Helper()
	if _, ok := errors.AsType[wire.Expired](err); !ok {
		t.Fatalf("got %T: %v", err, err)
	}
	mentions(t, err, reason)
}

// The other side is alive here, so nothing but the pause can end the connection.
func TestEitherSideKnowsThatItStoodStillTooLong(t *testing.T) {
	l := listen(t)
	host, _ := pair(t, l)
	_, guest := pair(t, l)
	host.pretendPause(time.Hour)
	guest.pretendPause(time.Hour)
	for _, c := range []*Conn{host, guest.Conn} {
		_, err := drain(t, c)
		wantExpired(t, err, "this program stood still for 1h0m")
	}
}

func TestATimeoutIsBlamedOnlyOnALongPause(t *testing.T) {
	for _, cause := range []error{&quic.IdleTimeoutError{}, &quic.StatelessResetError{}} {
		p := pauseDetector{limit: time.Hour, running: time.Now().Add(-30 * time.Minute)}
		if err := p.explainPause(cause); !errors.Is(err, cause) {
			t.Errorf("after a short pause, got %v", err)
		}
		p.running = time.Now().Add(-2 * time.Hour)
		wantExpired(t, p.explainPause(cause), "stood still for 2h0m")
		if err := p.explainPause(wire.Farewell("done")); !errors.Is(err, wire.Farewell("done")) {
			t.Errorf("a goodbye became %v", err)
		}
	}
}

// A guest whose machine has slept may see no pause, since its clock slept too.
func TestAHostTellsAGuestThatItHasGivenUpOn(t *testing.T) {
	l := listen(t)
	_, guest := pair(t, l)

	// A new transport on the same socket has forgotten the connection without a word, as after a timeout.
	must(t, l.transport.Close())
	forgetful := &quic.Transport{Conn: l.socket, StatelessResetKey: l.transport.StatelessResetKey}
	_, err := forgetful.Listen(&tls.Config{}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, forgetful.Close()) })

	// quic-go answers only packets of over 42 bytes. A player's grow past that as its input goes unacknowledged.
	input, err := wire.Marshal(&wire.Inputs{Acks: []uint64{0, 0}, Runs: []wire.Run{{Seat: 1, First: 1, Frames: make([]wire.Frame, 18)}}})
	must(t, err)
	until(t, "the host's answer", func() bool {
		guest.Post(input)
		_, err = guest.Receive()
		return err != nil
	})
	wantExpired(t, err, "it has given up the connection")
}
