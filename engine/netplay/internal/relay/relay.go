// Package relay is a bad network for tests: it forwards UDP on loopback late, out of order or not at all.
package relay

import (
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"
)

// Weather is the network conditions that a relay simulates.
type Weather struct {
	RoundTrip time.Duration // on average
	Jitter    time.Duration // the width of the range of each packet's delay
	Loss      float64       // the chance that a packet is lost, in each direction
	Straggle  float64       // the chance that a packet is delayed by a further 2 × Jitter

	MaxPayload int // in bytes, above which a packet is lost; zero is no limit
}

// Traffic counts what was sent in one direction, lost or not. Bytes are UDP payload.
type Traffic struct{ Packets, Bytes, Lost, Reordered int }

// Relay stands between one client at a time and a server. Like a home router, it accepts
// replies only from the address to which it sends.
type Relay struct {
	weather     Weather
	front, back *net.UDPConn // towards the client, and towards the server
	server      netip.AddrPort
	routines    sync.WaitGroup

	mu       sync.Mutex
	random   *rand.Rand
	client   netip.AddrPort
	up, down direction
}

// direction is the state of one way through the relay.
type direction struct {
	Traffic
	latest time.Time // the latest time at which a packet is due
}

// Start returns a relay to a server on loopback.
func Start(server string, weather Weather, seed uint64) (r *Relay, err error) {
	r = &Relay{weather: weather, random: rand.New(rand.NewPCG(seed, 0))}
	if r.server, err = netip.ParseAddrPort(server); err != nil {
		return nil, err
	}
	loopback := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
	if r.front, err = net.ListenUDP("udp", loopback); err != nil {
		return nil, err
	}
	if r.back, err = net.ListenUDP("udp", loopback); err != nil {
		_ = r.front.Close() // it was never used
		return nil, err
	}
	r.routines.Go(func() { r.forward(r.front, r.back) })
	r.routines.Go(func() { r.forward(r.back, r.front) })
	return r, nil
}

// Address is where the client is to send.
func (r *Relay) Address() string { return r.front.LocalAddr().String() }

// Traffic returns the counts so far, from the client and to it.
func (r *Relay) Traffic() (up, down Traffic) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.up.Traffic, r.down.Traffic
}

// Close stops the relay, and loses the packets that are on their way.
func (r *Relay) Close() {
	_ = r.front.Close() // nothing is buffered in either socket
	_ = r.back.Close()
	r.routines.Wait()
}

// forward relays packets from one socket through the other, until the relay is closed.
func (r *Relay) forward(in, out *net.UDPConn) {
	for {
		packet := make([]byte, 1500)
		n, from, err := in.ReadFromUDPAddrPort(packet)
		if err != nil {
			return
		}
		if in == r.back && from != r.server {
			continue
		}
		if to, delay, lost := r.route(in == r.front, from, n); !lost {
			time.AfterFunc(delay, func() { _, _ = out.WriteToUDPAddrPort(packet[:n], to) }) // after an error the packet is lost
		}
	}
}

// route counts a packet, and decides where it goes, how late, and whether it is lost.
func (r *Relay) route(upward bool, from netip.AddrPort, size int) (to netip.AddrPort, delay time.Duration, lost bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := r.weather
	d := &r.down
	to = r.client
	if upward {
		d = &r.up
		to = r.server
		r.client = from
	}

	d.Packets++
	d.Bytes += size
	tooLarge := w.MaxPayload > 0 && size > w.MaxPayload
	if tooLarge || r.random.Float64() < w.Loss {
		d.Lost++
		return to, 0, true
	}

	delay = w.RoundTrip/2 + time.Duration((r.random.Float64()-0.5)*float64(w.Jitter))
	if r.random.Float64() < w.Straggle {
		delay += 2 * w.Jitter
	}
	if due := time.Now().Add(delay); due.Before(d.latest) {
		d.Reordered++
	} else {
		d.latest = due
	}
	return to, delay, false
}
