// Package link carries the messages of network play over QUIC, and keeps strangers and floods away from the game.
//
// A connection has one stream, on which each message follows its length as a varint, and datagrams. Its
// goroutines never wait for the game, nor the game for them: each queue has a limit, and a connection
// that passes one is closed. QUIC itself keeps a connection alive, so a game that stands still stays connected.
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

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

const (
	// Timeout is how long a process may give no sign of life.
	Timeout = 10 * time.Second
	linger  = 4 * time.Second // for the last messages to arrive

	maxDatagrams = 64      // that wait for the game; the oldest give way
	maxUnsent    = 1 << 14 // messages
	messageCost  = 64      // bytes that a waiting message counts for, besides its own
)

// Conn is a connection to one other peer. Its methods are those of a rollback.Link.
type Conn struct {
	conn     *quic.Conn
	stream   *quic.Stream
	reader   *bufio.Reader
	outgoing chan []byte   // datagrams
	wake     chan struct{} // there are messages to send
	routines *sync.WaitGroup
	pause    pauseDetector

	mu                  sync.Mutex
	limits              limits
	unsent              []wire.Message
	messages, datagrams [][]byte
	waiting             int   // bytes in messages
	err                 error // why nothing more will arrive
	closing             bool
}

func newConn(conn *quic.Conn, stream *quic.Stream, l limits, e *endpoint) *Conn {
	return &Conn{
		conn: conn, stream: stream, reader: bufio.NewReader(stream), limits: l,
		outgoing: make(chan []byte, 4), wake: make(chan struct{}, 1), routines: &e.routines,
		pause: pauseDetector{limit: e.timeout},
	}
}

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

// Receive returns the stream's messages first.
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

func (c *Conn) next() (data []byte, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(c.messages) > 0:
		data, c.messages[0], c.messages = c.messages[0], nil, c.messages[1:]
		c.waiting -= len(data) + messageCost
	case len(c.datagrams) > 0:
		data = c.datagrams[0]
		c.datagrams = c.datagrams[1:]
	default:
		err = c.err
	}
	return data, err
}

// Heard counts packets.
func (c *Conn) Heard() uint64 { return c.conn.ConnectionStats().PacketsReceived }

// RoundTrip is QUIC's smoothed estimate.
func (c *Conn) RoundTrip() time.Duration { return c.conn.ConnectionStats().SmoothedRTT }

// Close says goodbye. The other side closes the connection when it has read that, so nothing before it is lost.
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

func abort(conn *quic.Conn, reason string) {
	_ = conn.CloseWithError(0, wire.Plain(reason)) // it always returns nil
}

// fail ends the connection, and keeps the first reason.
func (c *Conn) fail(err error) {
	err = explain(c.pause.blame(err))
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

// explain puts QUIC's errors into a player's words.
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

// read takes memory only as the bytes arrive.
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

// readMessage is for the handshake, before start.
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
		data, err := c.read(c.limits.message)
		if err == nil && wire.IsBye(data) {
			err = farewell(data)
		}
		if err == nil {
			err = c.keep(data, false)
		}
		if err != nil {
			c.fail(err)
			return
		}
	}
}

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
			return // readStream says why, after the messages that came before
		}
		if !wire.IsInputs(data) || len(data) > wire.MaxDatagram {
			err = fmt.Errorf("it sent a datagram of %d bytes that is not input", len(data))
		} else {
			err = c.keep(data, true)
		}
		if err != nil {
			c.fail(err)
			return
		}
	}
}

// keep queues what has arrived for the game, within the limits.
func (c *Conn) keep(data []byte, datagram bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := &c.limits
	now := time.Now()
	switch {
	case !l.messages.AllowN(now, 1) || !l.bytes.AllowN(now, len(data)):
		return fmt.Errorf("it flooded the connection, with over %v messages or %v bytes a second", l.messages.Limit(), l.bytes.Limit())
	case c.closing || c.err != nil:
	case datagram:
		c.datagrams = append(c.datagrams[max(len(c.datagrams)-maxDatagrams+1, 0):], data)
	case c.waiting+len(data) > l.waiting:
		return fmt.Errorf("it flooded the connection, with over %d bytes waiting", l.waiting)
	default:
		c.messages = append(c.messages, data)
		c.waiting = c.waiting + len(data) + messageCost
	}
	return nil
}

func (c *Conn) write(m wire.Message) error {
	data, err := wire.Marshal(m)
	if err != nil {
		return err
	}
	// A write fails only with the connection, and readStream says why that did.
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
			_ = c.conn.SendDatagram(datagram) // it is lost, as any may be
		case <-c.conn.Context().Done():
			return
		}
	}
}
