//go:build !js && !nonetplay

package link

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

const (
	// Timeout is how long a connection lasts without a packet from the other side.
	Timeout = 10 * time.Second
	linger  = 4 * time.Second // how long a closing connection waits for its last messages to arrive

	maxDatagrams = 64      // received ones that wait for the game; beyond that, the oldest are dropped
	maxUnsent    = 1 << 14 // messages that wait to be written
	messageCost  = 64      // bytes of overhead that are counted for each waiting message
)

// Available says that this build can listen and dial.
const Available = true

// Conn is a connection to one other peer. Its methods are those of a rollback.Link.
type Conn struct {
	conn     *quic.Conn
	stream   *quic.Stream
	reader   *bufio.Reader
	outgoing chan []byte     // datagrams to send
	wake     chan struct{}   // tells writeStream that there are messages to send
	routines *sync.WaitGroup // the socket's, which waits for these goroutines before it closes
	pause    pauseDetector   // notices that this process has been suspended

	mu                  sync.Mutex
	limits              limits         // on what the other side may send
	unsent              []wire.Message // waiting for writeStream
	messages, datagrams [][]byte       // received, and waiting for the game
	waitingBytes        int            // the size of messages, with messageCost added for each
	err                 error          // why nothing more will arrive
	closing             bool           // Close has been called
}

func newConn(conn *quic.Conn, stream *quic.Stream, l limits, e *endpoint) *Conn {
	return &Conn{
		conn: conn, stream: stream, reader: bufio.NewReader(stream), limits: l,
		outgoing: make(chan []byte, 4), wake: make(chan struct{}, 1), routines: &e.routines,
		pause: pauseDetector{limit: e.timeout},
	}
}

// start begins the connection's goroutines, once the handshake is over.
func (c *Conn) start() {
	c.pause.start()
	c.routines.Go(c.watchForPause)
	c.routines.Go(c.readStream)
	c.routines.Go(c.readDatagrams)
	c.routines.Go(c.writeStream)
	c.routines.Go(c.writeDatagrams)
}

// Send queues a message for the stream.
func (c *Conn) Send(m wire.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closing || c.err != nil:
	case len(c.unsent) >= maxUnsent:
		c.err = errors.New("it does not read what it is sent")
		c.routines.Go(func() { abort(c.conn, "too much was waiting to be read") })
	default:
		c.queue(m)
	}
}

// queue adds a message for writeStream. The caller holds c.mu.
func (c *Conn) queue(m wire.Message) {
	c.unsent = append(c.unsent, m)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Post sends a datagram, unless the path is so congested that earlier ones are still waiting.
func (c *Conn) Post(datagram []byte) {
	select {
	case c.outgoing <- datagram:
	default:
	}
}

// Receive returns a waiting message, or nil. The stream's messages come before datagrams.
func (c *Conn) Receive() (wire.Message, error) {
	data, err := c.next()
	if data == nil {
		return nil, err
	}
	m, err := wire.Unmarshal(data)
	if err != nil {
		return nil, malformed(err)
	}
	return m, nil
}

func malformed(err error) error {
	return fmt.Errorf("it sent a malformed message: %s", wire.Plain(err.Error()))
}

// next takes a message's bytes from the queues. If they are empty, it returns why nothing more will arrive, if so.
func (c *Conn) next() (data []byte, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(c.messages) > 0:
		data = c.messages[0]
		c.messages[0] = nil // so that the queue does not keep a large message alive
		c.messages = c.messages[1:]
		c.waitingBytes -= len(data) + messageCost
	case len(c.datagrams) > 0:
		data = c.datagrams[0]
		c.datagrams = c.datagrams[1:]
	default:
		err = c.err
	}
	return data, err
}

// Heard returns the number of packets received.
func (c *Conn) Heard() uint64 { return c.conn.ConnectionStats().PacketsReceived }

// RoundTrip returns QUIC's smoothed estimate of the round trip.
func (c *Conn) RoundTrip() time.Duration { return c.conn.ConnectionStats().SmoothedRTT }

// Close sends a Bye message. The other side closes the connection when it reads the Bye, so no earlier message is lost.
func (c *Conn) Close(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing {
		return
	}
	c.closing = true
	c.queue(&wire.Bye{Reason: wire.Plain(reason)})
	c.routines.Go(func() {
		ctx, cancel := context.WithTimeout(c.conn.Context(), linger)
		defer cancel()
		<-ctx.Done()
		abort(c.conn, reason)
	})
}

// abort closes a connection at once, and loses what has not arrived yet.
func abort(conn *quic.Conn, reason string) {
	_ = conn.CloseWithError(0, wire.Plain(reason)) // it always returns nil
}

// fail ends the connection, and keeps the first reason.
func (c *Conn) fail(err error) {
	err = explain(c.pause.explainPause(err))
	c.setError(err)
	abort(c.conn, err.Error())
}

func (c *Conn) setError(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err == nil {
		c.err = err
	}
}

// explain turns QUIC's errors into messages for a player.
func explain(err error) error {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote {
		return wire.Farewell(wire.Plain(closed.ErrorMessage))
	}
	if _, ok := errors.AsType[*quic.IdleTimeoutError](err); ok {
		return fmt.Errorf("nothing has been heard from it for %v", Timeout)
	}
	if _, ok := errors.AsType[*quic.StatelessResetError](err); ok {
		return wire.Expired(fmt.Sprintf("it has given up the connection, as it does when no packet reaches it for %v", Timeout))
	}
	if _, ok := errors.AsType[*quic.TransportError](err); ok {
		return errors.New(wire.Plain(err.Error()))
	}
	return err
}

// read returns the stream's next message, of up to most bytes. It allocates as the bytes arrive,
// and does not trust the length that the sender claims.
func (c *Conn) read(most int) ([]byte, error) {
	size, err := binary.ReadUvarint(c.reader)
	if err != nil {
		return nil, err
	}
	if size == 0 || size > uint64(most) {
		return nil, fmt.Errorf("it sent a message of %d bytes, where the limits are 1 and %d", size, most)
	}
	var data bytes.Buffer
	_, err = io.CopyN(&data, c.reader, int64(size))
	return bytes.Clone(data.Bytes()), err
}

// readMessage reads and decodes a message of the handshake, before the goroutines have started.
func (c *Conn) readMessage(most int) (wire.Message, error) {
	data, err := c.read(most)
	if err != nil {
		return nil, explain(err)
	}
	m, err := wire.Unmarshal(data)
	if bye, ok := m.(*wire.Bye); ok {
		return nil, wire.Farewell(wire.Plain(bye.Reason))
	}
	return m, err
}

func (c *Conn) readStream() {
	for {
		data, err := c.read(c.limits.messageSize)
		if err == nil && wire.IsBye(data) {
			err = farewell(data)
		}
		if err == nil {
			err = c.deliver(data, false)
		}
		if err != nil {
			c.fail(err)
			return
		}
	}
}

// farewell turns the bytes of a Bye into the error that ends the connection.
func farewell(data []byte) error {
	m, err := wire.Unmarshal(data)
	if err != nil {
		return malformed(err)
	}
	return wire.Farewell(wire.Plain(m.(*wire.Bye).Reason))
}

func (c *Conn) readDatagrams() {
	for {
		data, err := c.conn.ReceiveDatagram(context.Background())
		if err != nil {
			return // readStream reports the error, after delivering the earlier messages
		}
		if !wire.IsInputs(data) || len(data) > wire.MaxDatagram {
			err = fmt.Errorf("it sent a datagram of %s that is not input", words.Count(len(data), "byte", "bytes"))
		} else {
			err = c.deliver(data, true)
		}
		if err != nil {
			c.fail(err)
			return
		}
	}
}

// deliver queues what has arrived for the game. It fails if the other side is over a limit.
func (c *Conn) deliver(data []byte, datagram bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := &c.limits
	now := time.Now()
	switch {
	case !l.messageRate.AllowN(now, 1) || !l.byteRate.AllowN(now, len(data)):
		return fmt.Errorf("it flooded the connection, with over %v messages or %v bytes a second", l.messageRate.Limit(), l.byteRate.Limit())
	case c.closing || c.err != nil:
	case datagram:
		c.datagrams = append(c.datagrams[max(len(c.datagrams)-maxDatagrams+1, 0):], data)
	case c.waitingBytes+len(data) > l.waitingBytes:
		return fmt.Errorf("it flooded the connection, with over %d bytes waiting", l.waitingBytes)
	default:
		c.messages = append(c.messages, data)
		c.waitingBytes += len(data) + messageCost
	}
	return nil
}

func (c *Conn) write(m wire.Message) error {
	data, err := wire.Marshal(m)
	if err != nil {
		return err
	}
	// A write fails only when the connection has failed, and readStream reports that error.
	_, _ = c.stream.Write(append(binary.AppendUvarint(nil, uint64(len(data))), data...))
	return nil
}

func (c *Conn) writeStream() {
	for {
		select {
		case <-c.wake:
		case <-c.conn.Context().Done():
			return
		}
		c.mu.Lock()
		unsent := c.unsent
		c.unsent = nil
		c.mu.Unlock()
		for _, m := range unsent {
			if err := c.write(m); err != nil {
				c.fail(err)
				return
			}
		}
	}
}

func (c *Conn) writeDatagrams() {
	for {
		select {
		case datagram := <-c.outgoing:
			_ = c.conn.SendDatagram(datagram) // after an error the datagram is lost, as any may be
		case <-c.conn.Context().Done():
			return
		}
	}
}
