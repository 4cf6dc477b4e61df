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

// Strangers are connections that have not shown the secret yet. Each has Timeout to do so.
const (
	maxStrangers          = 64
	maxStrangersOfAddress = 24 // a full match may be behind one router
	maxArrivals           = 32 // that wait for the game
)

// Arrival is a guest that has shown the secret.
type Arrival struct {
	Conn  *Conn
	Hello *wire.Hello
}

// Listener is a host's socket.
type Listener struct {
	Code Code

	endpoint
	listener *quic.Listener
	arrivals chan Arrival
	stop     context.CancelFunc
	greeting sync.WaitGroup

	mu        sync.Mutex
	strangers map[netip.Addr]int
	total     int
}

// Listen makes a new certificate and a new secret.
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
	l := &Listener{arrivals: make(chan Arrival, maxArrivals), strangers: map[netip.Addr]int{}}
	l.timeout = timeout
	if err := l.open(local); err != nil {
		return nil, err
	}
	port := l.socket.LocalAddr().(*net.UDPAddr).Port
	l.Code.Address = net.JoinHostPort(advertised(host, cards), strconv.Itoa(port))
	l.Code.fingerprint = fingerprintOf(certificate.Certificate[0])
	_, _ = rand.Read(l.Code.secret[:]) // it never fails

	// With a key, the host answers a packet of a connection that it has given up, so that guest need not wait for a timeout.
	l.transport.StatelessResetKey = new(quic.StatelessResetKey)
	_, _ = rand.Read(l.transport.StatelessResetKey[:]) // it never fails

	l.transport.VerifySourceAddress = func(net.Addr) bool { return true } // so a forged address takes up no place
	l.transport.ConnContext = l.meet
	security := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol}, SessionTicketsDisabled: true}
	settings := l.config(1)
	settings.InitialStreamReceiveWindow = 64 << 10
	settings.InitialConnectionReceiveWindow = 64 << 10
	if l.listener, err = l.transport.Listen(security, settings); err != nil {
		l.close()
		return nil, err
	}
	var ctx context.Context
	ctx, l.stop = context.WithCancel(context.Background())
	l.greeting.Go(func() { l.accept(ctx) })
	return l, nil
}

// newCertificate need say nothing, since guests know it by its fingerprint.
func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(1, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, err
}

// knownKey holds, in a connection's context, the function that stops counting it as a stranger.
type knownKey struct{}

// meet counts a stranger from its first packet, before any work is done for it.
func (l *Listener) meet(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	source := sourceOf(client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr())
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total >= maxStrangers || l.strangers[source] >= maxStrangersOfAddress {
		return nil, errors.New("too many strangers")
	}
	l.total++
	l.strangers[source]++
	known := sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.total--
		l.strangers[source]--
		if l.strangers[source] == 0 {
			delete(l.strangers, source)
		}
	})
	context.AfterFunc(ctx, known)
	return context.WithValue(ctx, knownKey{}, known), nil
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
		l.greeting.Go(func() {
			if err := l.greet(ctx, conn); err != nil {
				abort(conn, err.Error())
			}
		})
	}
}

func (l *Listener) greet(ctx context.Context, conn *quic.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	late := context.AfterFunc(ctx, func() { abort(conn, "the secret was not shown in time") })
	stream, err := conn.AcceptStream(conn.Context())
	if err != nil {
		return err
	}
	c := newConn(conn, stream, fromGuest(), &l.endpoint)
	m, err := c.readMessage(wire.MaxHello)
	if !late() || err != nil {
		return err
	}
	hello, ok := m.(*wire.Hello)
	if !ok || subtle.ConstantTimeCompare(hello.Secret[:], l.Code.secret[:]) != 1 {
		return errors.New("the join code's secret is wrong")
	}
	conn.Context().Value(knownKey{}).(func())()
	select {
	case l.arrivals <- Arrival{c, hello}:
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

// Close turns away those who are waiting, waits for the closed connections' last messages, and frees the socket.
func (l *Listener) Close() {
	l.stop()
	_ = l.listener.Close() // it always returns nil
	l.greeting.Wait()
	for arrival, ok := l.Next(); ok; arrival, ok = l.Next() {
		arrival.Conn.Close("the host has left")
	}
	l.close()
}
