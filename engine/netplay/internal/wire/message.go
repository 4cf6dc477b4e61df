// Package wire is the messages of network play, and their bytes. docs/networking.md gives the protocol.
//
// Nothing that is read is trusted. A message that [Unmarshal] returns is within every limit here,
// and its frames hold only numbers that a game can compute with. Their commands are still bytes.
package wire

import (
	"errors"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// One peer is the host, and the others, its guests, connect to it.
// A seat is one player's place in the game, and a [Frame] is one seat's input for one tick. A tick is confirmed once the
// input of all seats is known for it. The parts of a hash are the separate digests of the components, resources and other
// state, which show where two peers differ. Each code function both writes and reads, as w.Reading says.

// Version must change whenever a message does. Hello begins with it, and Bye is the same in every version.
const Version = 2

// Limits. Sizes are in bytes.
const (
	MaxSeats    = 8
	MaxWindow   = 120 // ticks that a peer may run beyond the input that it has
	MaxSettings = 64 << 10
	MaxSnapshot = 64 << 20 // deflated
	MaxReason   = 600      // the text of a Bye

	// The sizes of whole messages.
	MaxDatagram = 1100 // fits the smallest packet that QUIC allows
	MaxHello    = 1 << 10
	MaxToHost   = 256 << 10
	MaxToGuest  = MaxSnapshot + 64<<10

	maxParts    = 1 << 13 // entries in a list of a hash's parts, or of systems
	maxTickRate = 1000    // ticks a second
	maxTick     = 1 << 48 // so sums of ticks cannot wrap
)

// NoSeat is a spectator's seat.
const NoSeat = -1

// Message is a pointer to one of this package's messages.
type Message interface {
	kind() byte
	code(w *codec.Wire) // writes or reads the fields, as w says
}

// Secret is the password in a join code, the text that a host gives to those who may join.
type Secret [16]byte

type (
	// Bye is the last message in either direction.
	Bye struct{ Reason string }

	// Hello is a guest's first message.
	Hello struct {
		Secret      Secret
		Game        string                  // its name
		Fingerprint fingerprint.Fingerprint // how the guest's build computes
		Spectate    bool
	}

	// Welcome tells a guest how to build its app.
	Welcome struct {
		Settings         string
		Seed             uint64
		TickRate, Window int // Window is how many ticks a peer may run beyond the input that it has
	}

	// Ready describes the app that a guest has built, for the host to compare with its own.
	Ready struct {
		Settings string
		Systems  []string
		Parts    []archetype.Digest // the hash of the app's state before any tick
	}

	// Save answers a guest's first Ready if the match starts from a save. The guest loads it, and sends Ready again.
	Save struct {
		Tick     uint64
		Snapshot []byte // deflated
	}

	// Lobby tells a guest that waits for the match its seat, and how many players are missing.
	Lobby struct{ Seat, Waiting int }

	// Start lets a guest into the match, starting from the state after Tick.
	Start struct {
		Seat     int
		Tick     uint64
		Last     []Frame // each seat's frame in that tick
		Snapshot []byte  // deflated; empty if the match has just begun

		StopWhenOver bool // the host runs no tick after the game is over

		// Pack, if set, gives Snapshot as the message is written, which is off the game's goroutine.
		Pack func() ([]byte, error)
	}

	// Inputs carries frames. It is the only message that can be a datagram.
	Inputs struct {
		Tick uint64   // the sender's latest tick
		Lead int64    // how far Tick is beyond the receiver's latest tick, as far as the sender knows
		Acks []uint64 // from a guest: by seat, the tick up to which it has every frame
		Runs []Run    // each is one seat's frames for consecutive ticks
	}

	// Check is a guest's hash of a confirmed tick.
	Check struct{ Tick, Sum uint64 }

	// Desync answers a Check that is wrong, with the host's parts of that hash. Good is the last tick that matched.
	Desync struct {
		Tick, Good uint64
		Parts      []archetype.Digest
	}

	// End says that the match ends at Tick. It follows the last of the host's frames.
	End struct {
		Tick     uint64
		Finished bool // the match ran its course
	}
)

// A message's first byte is its kind.
const (
	byeKind = iota + 1
	helloKind
	welcomeKind
	readyKind
	lobbyKind
	startKind
	inputsKind
	checkKind
	desyncKind
	endKind
	saveKind
	fileKind
	fileAckKind
)

func (*Bye) kind() byte     { return byeKind }
func (*Hello) kind() byte   { return helloKind }
func (*Welcome) kind() byte { return welcomeKind }
func (*Ready) kind() byte   { return readyKind }
func (*Lobby) kind() byte   { return lobbyKind }
func (*Start) kind() byte   { return startKind }
func (*Inputs) kind() byte  { return inputsKind }
func (*Check) kind() byte   { return checkKind }
func (*Desync) kind() byte  { return desyncKind }
func (*End) kind() byte     { return endKind }
func (*Save) kind() byte    { return saveKind }

// newMessage returns an empty message of a kind, or nil if the kind is unknown.
func newMessage(kind byte) Message {
	switch kind {
	case byeKind:
		return new(Bye)
	case helloKind:
		return new(Hello)
	case welcomeKind:
		return new(Welcome)
	case readyKind:
		return new(Ready)
	case lobbyKind:
		return new(Lobby)
	case startKind:
		return new(Start)
	case inputsKind:
		return new(Inputs)
	case checkKind:
		return new(Check)
	case desyncKind:
		return new(Desync)
	case endKind:
		return new(End)
	case saveKind:
		return new(Save)
	case fileKind:
		return new(File)
	case fileAckKind:
		return new(FileAck)
	}
	return nil
}

// IsBye reports whether data claims to be a [Bye].
func IsBye(data []byte) bool { return len(data) > 0 && data[0] == byeKind }

// IsInputs reports whether data claims to be [Inputs].
func IsInputs(data []byte) bool { return len(data) > 0 && data[0] == inputsKind }

// Marshal returns a message's bytes. It fails on what is over a limit. Messages share frames and
// acknowledgements between goroutines, so Marshal must never write to a message.
func Marshal(m Message) ([]byte, error) {
	w := codec.Wire{Data: append(make([]byte, 0, 128), m.kind())}
	m.code(&w)
	return w.Data, w.Err
}

// Unmarshal reads one message, which may share memory with data.
func Unmarshal(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, errors.New("a message is empty")
	}
	m := newMessage(data[0])
	if m == nil {
		return nil, fmt.Errorf("a message is of the unknown kind %d", data[0])
	}
	w := codec.Wire{Data: data[1:], Reading: true}
	m.code(&w)
	if w.End() != nil {
		return nil, w.Err
	}
	return m, nil
}

func (m *Bye) code(w *codec.Wire) { codeText(w, &m.Reason, MaxReason, "a reason") }

func (m *Hello) code(w *codec.Wire) {
	version := Version
	w.Number(&version, math.MaxInt32, "the version")
	if w.Err == nil && version != Version {
		w.Failf("the guest speaks version %d of the protocol, and the host version %d", version, Version)
	}
	if w.Reading {
		copy(m.Secret[:], w.Next(len(m.Secret)))
	} else {
		w.Data = append(w.Data, m.Secret[:]...)
	}
	codeText(w, &m.Game, 200, "the game's name")
	codeText(w, (*string)(&m.Fingerprint), 200, "the fingerprint")
	w.Bool(&m.Spectate)
}

func (m *Welcome) code(w *codec.Wire) {
	codeText(w, &m.Settings, MaxSettings, "the text of the settings")
	w.Uint(&m.Seed)
	w.Number(&m.TickRate, maxTickRate, "the tick rate")
	w.Number(&m.Window, MaxWindow, "the rollback window")
	if m.TickRate == 0 || m.Window == 0 {
		w.Failf("the tick rate or the rollback window is 0")
	}
}

func (m *Ready) code(w *codec.Wire) {
	codeText(w, &m.Settings, MaxSettings, "the text of the settings")
	codec.List(w, &m.Systems, maxParts, "systems", w.Name)
	codeParts(w, &m.Parts)
}

func (m *Lobby) code(w *codec.Wire) {
	codeSeat(w, &m.Seat)
	w.Number(&m.Waiting, MaxSeats, "the number of missing players")
}

func (m *Start) code(w *codec.Wire) {
	codeSeat(w, &m.Seat)
	codeTick(w, &m.Tick)
	w.Bool(&m.StopWhenOver)
	codeFrames(w, &m.Last)
	if len(m.Last) == 0 || len(m.Last) > MaxSeats || m.Seat >= len(m.Last) {
		w.Failf("a match of %s has no seat %d", words.Count(len(m.Last), "seat", "seats"), m.Seat)
	}
	if m.Pack != nil && w.Err == nil {
		m.Snapshot, w.Err = m.Pack()
	}
	codeSnapshot(w, &m.Snapshot)
}

func (m *Save) code(w *codec.Wire) {
	codeTick(w, &m.Tick)
	codeSnapshot(w, &m.Snapshot)
}

func (m *Inputs) code(w *codec.Wire) {
	codeTick(w, &m.Tick)
	w.Int(&m.Lead)
	if m.Lead < -maxTick || m.Lead > maxTick {
		w.Failf("a lead of %d ticks is out of range", m.Lead)
	}
	codec.List(w, &m.Acks, MaxSeats, "acknowledgements", func(ack *uint64) { codeNear(w, ack, m.Tick) })
	codec.List(w, &m.Runs, MaxSeats, "runs", func(run *Run) {
		w.Number(&run.Seat, MaxSeats-1, "a seat")
		codeNear(w, &run.First, m.Tick)
		codeFrames(w, &run.Frames)
	})
}

func (m *Check) code(w *codec.Wire) {
	codeTick(w, &m.Tick)
	w.Fixed64(&m.Sum)
}

func (m *Desync) code(w *codec.Wire) {
	codeTick(w, &m.Tick)
	codeTick(w, &m.Good)
	codeParts(w, &m.Parts)
}

func (m *End) code(w *codec.Wire) {
	codeTick(w, &m.Tick)
	w.Bool(&m.Finished)
}

func codeText(w *codec.Wire, text *string, most int, what string) {
	w.String(text)
	if len(*text) > most {
		w.Failf("%s takes %d bytes, over the limit of %d", what, len(*text), most)
	}
}

func codeSnapshot(w *codec.Wire, snapshot *[]byte) {
	w.Bytes(snapshot)
	if len(*snapshot) > MaxSnapshot {
		w.Failf("the game's state takes %d bytes, over the limit of %d", len(*snapshot), MaxSnapshot)
	}
}

// codeSeat shifts the seat by one, so that NoSeat is 0.
func codeSeat(w *codec.Wire, seat *int) {
	number := *seat - NoSeat
	w.Number(&number, MaxSeats, "a seat")
	if w.Reading {
		*seat = number + NoSeat
	}
}

func codeTick(w *codec.Wire, tick *uint64) {
	w.Uint(tick)
	if *tick > maxTick {
		w.Failf("tick %d is out of range", *tick)
	}
}

// codeNear writes or reads a tick as its distance from another, which takes fewer bytes.
func codeNear(w *codec.Wire, tick *uint64, from uint64) {
	distance := int64(*tick - from)
	w.Int(&distance)
	if w.Reading {
		*tick = from + uint64(distance)
	}
	if *tick > maxTick {
		w.Failf("tick %d is out of range", *tick)
	}
}

func codeParts(w *codec.Wire, parts *[]archetype.Digest) {
	codec.List(w, parts, maxParts, "parts of a hash", func(part *archetype.Digest) {
		w.Name(&part.Name)
		w.Fixed64(&part.Sum)
	})
}
