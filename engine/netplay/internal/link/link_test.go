//go:build !js && !nonetplay

package link

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mentions(t *testing.T, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
	}
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func listen(t *testing.T) *Listener { return listenFor(t, Timeout) }

// listenFor returns a host that bears so much silence. Its guests from pair do the same.
func listenFor(t *testing.T, timeout time.Duration) *Listener {
	l, err := listenWithTimeout("127.0.0.1:0", timeout)
	must(t, err)
	t.Cleanup(l.Close)
	return l
}

// pair returns the two ends of a connection.
func pair(t *testing.T, l *Listener) (host *Conn, guest *Client) {
	return pairBy(t, l, l.Code)
}

// pairBy is pair for a guest that reaches the host at another address.
func pairBy(t *testing.T, l *Listener, code Code) (host *Conn, guest *Client) {
	dialled := make(chan error, 1)
	go func() {
		var err error
		guest, _, err = dialWithTimeout(t.Context(), code, wire.Hello{}, l.timeout)
		dialled <- err
	}()
	until(t, "an arrival", func() bool {
		if len(dialled) > 0 {
			t.Fatal(<-dialled)
		}
		arrival, ok := l.Next()
		host = arrival.Conn
		return ok
	})
	host.Send(&wire.Welcome{TickRate: 60, Window: 1})
	must(t, <-dialled)
	t.Cleanup(func() {
		host.Close("")
		guest.Leave("")
	})
	return host, guest
}

// drain returns the number of messages before an error.
func drain(t *testing.T, c *Conn) (n int, err error) {
	until(t, "the end of a connection", func() bool {
		var m wire.Message
		for m, err = c.Receive(); m != nil; m, err = c.Receive() {
			n++
		}
		return err != nil
	})
	return n, err
}

func (l *Listener) unverifiedCount() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.totalUnverified
}

func TestAllThatIsSentArrivesBeforeTheFarewell(t *testing.T) {
	host, guest := pair(t, listen(t))
	host.Send(&wire.Start{Last: []wire.Frame{{}}, Pack: func() ([]byte, error) { return make([]byte, 1<<20), nil }})
	host.Send(&wire.End{})
	host.Close("good\x1bnight")
	<-host.conn.Context().Done() // the guest's game has read nothing yet
	if n, err := drain(t, guest.Conn); n != 2 || !errors.Is(err, wire.Farewell("good night")) {
		t.Errorf("got %d messages, and %v", n, err)
	}
}

func TestNobodyGetsInWithoutTheCode(t *testing.T) {
	l := listen(t)
	wrong := l.Code
	wrong.secret[15]++
	_, _, err := Dial(t.Context(), wrong, wire.Hello{})
	mentions(t, err, "secret is wrong")
	wrong = l.Code
	wrong.fingerprint[15]++
	_, _, err = Dial(t.Context(), wrong, wire.Hello{})
	mentions(t, err, "certificate is not the one")

	for want, first := range map[string][]byte{"limits are 1 and 1024": binary.AppendUvarint(nil, 1025), "unknown kind": {1, 99}, "secret is wrong": {3, 10, 0, 0}} {
		conn := stranger(t, l)
		stream, err := conn.OpenStream()
		must(t, err)
		_, err = stream.Write(first)
		must(t, err)
		_, err = stream.Read(make([]byte, 1))
		mentions(t, err, want)
	}
	if _, arrived := l.Next(); arrived {
		t.Error("a stranger has arrived")
	}
	until(t, "the strangers to be forgotten", func() bool { return l.unverifiedCount() == 0 })
}

func stranger(t *testing.T, l *Listener) *quic.Conn {
	c := newClient(Timeout)
	conn, err := c.connect(t.Context(), l.Code)
	must(t, err)
	t.Cleanup(func() {
		abort(conn, "")
		c.close()
	})
	return conn
}

func TestStrangersAreBoundedInNumberAndInTime(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a timeout")
	}
	t.Parallel()
	l := listenFor(t, 3*time.Second)
	host, guest := pair(t, l)
	until(t, "the guest to be known", func() bool { return l.unverifiedCount() == 0 })
	var last *quic.Conn
	for l.unverifiedCount() < maxUnverifiedPerAddress {
		last = stranger(t, l)
	}
	if _, err := newClient(Timeout).connect(t.Context(), l.Code); l.unverifiedCount() == maxUnverifiedPerAddress {
		mentions(t, err, "takes no more connections")
	}
	_, err := last.AcceptStream(t.Context())
	mentions(t, err, "not shown in time")
	pair(t, l)

	// Neither game has touched its connection for longer than the timeout.
	guest.Send(&wire.Check{})
	guest.Close("done")
	if n, err := drain(t, host); n != 1 || !errors.Is(err, wire.Farewell("done")) {
		t.Errorf("got %d messages, and %v", n, err)
	}
}

func TestAnIPv6NetworkIsOneSource(t *testing.T) {
	source := func(text string) netip.Addr { return sourceOf(netip.MustParseAddr(text)) }
	if source("2001:db8::1") != source("2001:db8::2") || source("::ffff:10.0.0.1") == source("::ffff:10.0.0.2") {
		t.Error("addresses are grouped wrongly")
	}
}

func TestAGuestThatBreaksALimitIsCutOffAlone(t *testing.T) {
	l := listen(t)
	calmHost, calm := pair(t, l)
	input, err := wire.Marshal(&wire.Inputs{})
	must(t, err)
	flood := func(send func(*Client) error) func(*Client) {
		return func(c *Client) {
			until(t, "the flood to be stopped", func() bool {
				for range 50 {
					if send(c) != nil {
						return true
					}
				}
				return false
			})
		}
	}
	write := func(data []byte) func(*Client) error {
		return func(c *Client) error {
			_, err := c.stream.Write(data)
			return err
		}
	}
	for _, c := range []struct {
		want  string
		abuse func(*Client)
	}{
		{"flooded", flood(func(c *Client) error { return c.conn.SendDatagram(input) })},
		{"flooded", flood(write(append([]byte{byte(len(input))}, input...)))},
		{"limits are 1 and 262144", flood(write(binary.AppendUvarint(nil, 1<<40)))},
		{"is not input", func(c *Client) { c.Post([]byte{200}) }},
		{"malformed", func(c *Client) { c.Post(input[:2]) }},
		{"EOF", func(c *Client) { must(t, c.stream.Close()) }},
	} {
		host, guest := pair(t, l)
		c.abuse(guest)
		n, err := drain(t, host)
		mentions(t, err, c.want)
		if n > 20000 {
			t.Errorf("%d messages were kept", n)
		}
	}
	if _, err := calm.conn.OpenStream(); err == nil {
		t.Error("a guest can open a second stream")
	}
	calm.Close("done")
	_, err = drain(t, calmHost)
	mentions(t, err, "done")
}
