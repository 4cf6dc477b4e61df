//go:build !js && !nonetplay

package link

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file is the host's side of connecting. The host gives its guests a join code, a [Code], which holds its address, its
// certificate's fingerprint and a random secret. A guest must send that secret in its first message, Hello.

// A connection is unverified until it has shown the secret. It has Timeout to do so.
const (
	maxUnverified           = 64
	maxUnverifiedPerAddress = 24 // a full match may be behind one router
	maxArrivals             = 32 // verified guests that wait for the game
)

// Arrival is a guest that has shown the secret.
type Arrival struct {
	Conn  *Conn
	Hello *wire.Hello
}

// Listener is a host's socket.
type Listener struct {
	Code Code

	endpoint   // the socket itself, and the timeout
	listener   *quic.Listener
	arrivals   chan Arrival
	stop       context.CancelFunc // ends accept and the handshakes
	handshakes sync.WaitGroup

	mu              sync.Mutex
	unverified      map[netip.Addr]int // connections, by source
	totalUnverified int
}

// Listen opens a UDP port, with a new certificate and a new secret.
func Listen(address string) (*Listener, error) { return listenWithTimeout(address, Timeout) }

func listenWithTimeout(address string, timeout time.Duration) (*Listener, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	certificate, err := newCertificate()
	if err != nil {
		return nil, err
	}

	l := &Listener{arrivals: make(chan Arrival, maxArrivals), unverified: map[netip.Addr]int{}}
	l.timeout = timeout
	if err := l.open(local); err != nil {
		return nil, err
	}

	port := l.socket.LocalAddr().(*net.UDPAddr).Port
	l.Code.Address = net.JoinHostPort(advertisedHost(host, networkInterfaces), strconv.Itoa(port))
	l.Code.fingerprint = fingerprintOf(certificate.Certificate[0])
	_, _ = rand.Read(l.Code.secret[:]) // it never fails

	// With this key, a packet for a dropped connection gets a reset, so its sender need not wait for a timeout.
	l.transport.StatelessResetKey = new(quic.StatelessResetKey)
	_, _ = rand.Read(l.transport.StatelessResetKey[:]) // it never fails

	l.transport.VerifySourceAddress = func(net.Addr) bool { return true } // so forged addresses do not count against the limits
	l.transport.ConnContext = l.countUnverified
	security := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol}, SessionTicketsDisabled: true}
	settings := l.config(1) // a guest may open one stream
	settings.InitialStreamReceiveWindow = 64 << 10
	settings.InitialConnectionReceiveWindow = 64 << 10
	if l.listener, err = l.transport.Listen(security, settings); err != nil {
		l.close()
		return nil, err
	}

	var ctx context.Context
	ctx, l.stop = context.WithCancel(context.Background())
	l.handshakes.Go(func() { l.accept(ctx) })
	return l, nil
}

// newCertificate makes a self-signed certificate. It names nobody, since guests know it by its fingerprint.
func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(1, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, err
}

// verifiedKey holds, in a connection's context, the function that stops counting it as unverified.
type verifiedKey struct{}

// countUnverified counts a connection from its first packet, before any work is done for it, and refuses it if there are too many.
func (l *Listener) countUnverified(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	source := sourceOf(client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr())
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.totalUnverified >= maxUnverified || l.unverified[source] >= maxUnverifiedPerAddress {
		return nil, errors.New("too many strangers")
	}
	l.totalUnverified++
	l.unverified[source]++

	uncount := sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.totalUnverified--
		l.unverified[source]--
		if l.unverified[source] == 0 {
			delete(l.unverified, source)
		}
	})
	context.AfterFunc(ctx, uncount)
	return context.WithValue(ctx, verifiedKey{}, uncount), nil
}

// sourceOf counts an IPv6 network as one address, since any of its machines can use all of it.
func sourceOf(address netip.Addr) netip.Addr {
	address = address.Unmap()
	if address.Is4() {
		return address
	}
	return netip.PrefixFrom(address, 64).Masked().Addr()
}

func (l *Listener) accept(ctx context.Context) {
	for {
		conn, err := l.listener.Accept(ctx)
		if err != nil {
			return
		}
		l.handshakes.Go(func() {
			if err := l.handshake(ctx, conn); err != nil {
				abort(conn, err.Error())
			}
		})
	}
}

// handshake reads a guest's Hello, checks its secret, and queues the guest for Next.
func (l *Listener) handshake(ctx context.Context, conn *quic.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	stopDeadline := context.AfterFunc(ctx, func() { abort(conn, "the secret was not shown in time") })
	stream, err := conn.AcceptStream(conn.Context())
	if err != nil {
		return err
	}
	c := newConn(conn, stream, fromGuest(), &l.endpoint)
	m, err := c.readMessage(wire.MaxHello)
	inTime := stopDeadline()
	if !inTime || err != nil { // if it was late, the deadline has closed the connection already
		return err
	}

	hello, ok := m.(*wire.Hello)
	if !ok || subtle.ConstantTimeCompare(hello.Secret[:], l.Code.secret[:]) != 1 {
		return errors.New("the join code's secret is wrong")
	}
	uncount := conn.Context().Value(verifiedKey{}).(func())
	uncount()

	select {
	case l.arrivals <- Arrival{Conn: c, Hello: hello}:
		return nil
	default:
		return fmt.Errorf("%d others are waiting to join", maxArrivals)
	}
}

// Next returns a guest if one is waiting. The caller must close its connection.
func (l *Listener) Next() (Arrival, bool) {
	select {
	case arrival := <-l.arrivals:
		arrival.Conn.start()
		return arrival, true
	default:
		return Arrival{}, false
	}
}

// Close refuses the guests that are waiting, waits for the closed connections' last messages, and frees the socket.
func (l *Listener) Close() {
	l.stop()
	_ = l.listener.Close() // it always returns nil
	l.handshakes.Wait()
	for arrival, ok := l.Next(); ok; arrival, ok = l.Next() {
		arrival.Conn.Close("the host has left")
	}
	l.close()
}
