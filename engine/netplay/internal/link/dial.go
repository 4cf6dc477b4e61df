//go:build !js && !nonetplay

package link

import (
	"context"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file is the guest's side of connecting. The join code, a [Code], holds the host's address, the fingerprint of the
// host's certificate, and a secret that the guest must send. In the errors here, "it" is the host.

// welcomeTime is how long a guest waits for the host's answer. It allows for a host that is still opening its window.
const welcomeTime = 3 * Timeout

var errImpostor = errors.New("its certificate is not the one in the join code, which may be from an earlier match")

// Client is a guest's socket, with its one connection.
type Client struct {
	*Conn
	endpoint
}

func newClient(timeout time.Duration) *Client { return &Client{endpoint: endpoint{timeout: timeout}} }

// Dial connects to a host. Once the host's certificate has matched the code, Dial sends hello
// with the code's secret, and returns the answer. A refusal is a [wire.Farewell].
func Dial(ctx context.Context, code Code, hello wire.Hello) (*Client, *wire.Welcome, error) {
	return dialWithTimeout(ctx, code, hello, Timeout)
}

func dialWithTimeout(ctx context.Context, code Code, hello wire.Hello, timeout time.Duration) (*Client, *wire.Welcome, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, welcomeTime, fmt.Errorf("it has not answered in %v", welcomeTime))
	defer cancel()
	c := newClient(timeout)
	conn, err := c.connect(ctx, code)
	if err != nil {
		return nil, nil, err
	}

	hello.Secret = code.secret
	stopWatching := context.AfterFunc(ctx, func() { abort(conn, "it gave up") })
	welcome, err := c.handshake(conn, &hello)
	if !stopWatching() { // the context ended first
		err = context.Cause(ctx)
	}
	if err != nil {
		abort(conn, err.Error())
		c.close()
		return nil, nil, err
	}
	c.start()
	return c, welcome, nil
}

// connect opens a socket and a QUIC connection, and turns a failure into a message for the player.
func (c *Client) connect(ctx context.Context, code Code) (*quic.Conn, error) {
	remote, err := net.ResolveUDPAddr("udp", code.Address)
	if err != nil {
		return nil, err
	}
	local := new(net.UDPAddr)
	if remote.IP.IsLoopback() { // binding to loopback avoids a firewall prompt
		local.IP = net.IPv6loopback
		if remote.IP.To4() != nil {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	if err := c.open(local); err != nil {
		return nil, err
	}

	conn, err := c.transport.Dial(ctx, remote, pinned(code.fingerprint), c.config(-1)) // -1: the host may open no streams
	if err == nil {
		return conn, nil
	}
	c.close()
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return nil, errors.New("nothing answers there; check that the host is running, and that its UDP port can be reached")
	}
	if refusal, ok := errors.AsType[*quic.TransportError](err); ok && refusal.ErrorCode == quic.ConnectionRefused {
		return nil, errors.New("it takes no more connections for now")
	}
	if errors.Is(err, errImpostor) {
		return nil, errImpostor
	}
	return nil, explain(err)
}

// pinned returns a TLS configuration that trusts only the certificate with the given fingerprint, and no certificate
// authority. TLS still makes the host prove that it has the private key.
func pinned(want fingerprint) *tls.Config {
	return &tls.Config{
		NextProtos: []string{protocol}, InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			got := fingerprintOf(state.PeerCertificates[0].Raw)
			if subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
				return errImpostor
			}
			return nil
		},
	}
}

// handshake opens the stream, sends hello, and reads the host's Welcome.
func (c *Client) handshake(conn *quic.Conn, hello *wire.Hello) (*wire.Welcome, error) {
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, explain(err)
	}
	c.Conn = newConn(conn, stream, fromHost(), &c.endpoint) // fromHost gives the limits on what the host may send
	if err := c.write(hello); err != nil {
		return nil, err
	}
	m, err := c.readMessage(wire.MaxToHost) // a Welcome holds no snapshot, so the smaller limit on size serves
	if err != nil {
		return nil, err
	}
	welcome, ok := m.(*wire.Welcome)
	if !ok {
		return nil, fmt.Errorf("it sent %T out of turn", m)
	}
	return welcome, nil
}

// Leave closes the connection if need be, waits for its last messages, and frees the socket.
func (c *Client) Leave(reason string) {
	c.Close(reason)
	c.close()
}
