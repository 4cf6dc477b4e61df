package link

import (
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

// protocol names the stream's framing and Hello's place in it. The messages have a version of their own.
const protocol = "colonnade"

// endpoint is a socket, and the goroutines of its connections.
type endpoint struct {
	socket    *net.UDPConn
	transport *quic.Transport
	routines  sync.WaitGroup
}

func (e *endpoint) open(address *net.UDPAddr) (err error) {
	if e.socket, err = net.ListenUDP("udp", address); err == nil {
		e.transport = &quic.Transport{Conn: modestSocket{e.socket}}
	}
	return err
}

// close waits for the connections to end, so each must have been closed.
func (e *endpoint) close() {
	e.routines.Wait()
	_ = e.transport.Close() // only the socket could fail, and it is not the transport's
	_ = e.socket.Close()    // nothing is buffered in it
}

// modestSocket keeps the system's buffers, which are ample for input. Otherwise quic-go would ask for
// megabytes, and print a warning where it cannot have them.
type modestSocket struct{ net.PacketConn }

func (modestSocket) SetReadBuffer(int) error  { return nil }
func (modestSocket) SetWriteBuffer(int) error { return nil }

// config lets the other side open so many streams; -1 is none.
func config(streams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, MaxIncomingStreams: streams, MaxIncomingUniStreams: -1, RequireStreamCreditRelease: true,
		HandshakeIdleTimeout: Timeout / 2, MaxIdleTimeout: Timeout, KeepAlivePeriod: 500 * time.Millisecond,
		DisablePathMTUDiscovery: true,
	}
}
