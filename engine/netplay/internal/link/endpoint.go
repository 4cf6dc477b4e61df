//go:build !js && !nonetplay

package link

import (
	"net"
	"os"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

// protocol is the ALPN name. It stands for how messages are framed on a connection's stream, and for the
// guest's Hello message coming first. The messages have a version of their own.
const protocol = "colonnade"

// packetSize is the least that QUIC allows. quic-go's default of 1,280 bytes does not fit in many tunnels, and the handshake
// cannot discover that. The largest datagram of players' input still fits.
const packetSize = 1200

// quic-go asks for megabytes of socket buffers, and prints a warning where it cannot have them. The system's usual
// buffers are ample for input. This environment variable is quic-go's only switch for the warning, and it is set this early
// because changing the environment is not safe once a C library has threads.
func init() {
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // the name is valid
}

// endpoint is a socket, and the goroutines of its connections.
type endpoint struct {
	socket    *net.UDPConn
	transport *quic.Transport
	routines  sync.WaitGroup
	timeout   time.Duration // [Timeout], except in tests
}

// open gives quic-go the socket itself, with no wrapper. Only then does quic-go learn at which of the machine's
// addresses a packet arrived, and answer from that one, as routers and firewalls require.
func (e *endpoint) open(address *net.UDPAddr) error {
	socket, err := net.ListenUDP("udp", address)
	if err != nil {
		return err
	}
	e.socket = socket
	e.transport = &quic.Transport{Conn: socket}
	return nil
}

// close waits for the connections to end, so the caller must have closed each of them.
func (e *endpoint) close() {
	e.routines.Wait()
	_ = e.transport.Close() // only closing the socket could fail, and the transport does not own it
	_ = e.socket.Close()    // nothing is buffered in it
}

// config returns QUIC's settings. streams is how many the other side may open, or -1 for none.
func (e *endpoint) config(streams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams:            true,
		MaxIncomingStreams:         streams,
		MaxIncomingUniStreams:      -1,
		RequireStreamCreditRelease: true, // a finished stream still counts, so the other side cannot open another
		HandshakeIdleTimeout:       Timeout / 2,
		MaxIdleTimeout:             e.timeout,
		KeepAlivePeriod:            500 * time.Millisecond,
		InitialPacketSize:          packetSize,
		DisablePathMTUDiscovery:    true,
	}
}
