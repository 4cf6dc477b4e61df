package wire

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/analog"
)

func samples() []Message {
	parts := []archetype.Digest{{Name: "Position", Sum: 1 << 60}}
	frames := append(make([]Frame, 200),
		Frame{Present: true, Held: 1 << 63, Taps: 2, Commands: "abc"}, Frame{Present: true, Held: 1 << 63},
		Frame{Pointer: engine.Vec2{X: -1e9, Y: 0.1}, Stick: engine.Vec2{X: 0.6, Y: -0.8}, Analog: analog.Pack(-1, 0, 0.5, 1)})
	return []Message{
		&Bye{"so long"}, &Hello{Secret{1, 2}, "game", "fingerprint", true}, &Welcome{"a = 1", 1 << 63, 60, 16},
		&Ready{"a = 1", []string{"move"}, parts}, &Lobby{NoSeat, 8}, &Start{Seat: 1, Tick: 9, Last: frames[201:], Snapshot: []byte{1}, StopWhenOver: true},
		&Inputs{1000, -3, []uint64{0, 2000}, []Run{{7, 990, frames}}}, &Check{15, 1 << 63}, &Desync{30, 15, parts}, &End{99, true},
		&Save{77, []byte{1, 2}},
		&File{Format: "map", Path: "a.tmx", Version: 9, Offset: 2, Size: 5, Data: "abc"},
		&FileAck{},
	}
}

func marshal(t testing.TB, m Message) []byte {
	t.Helper()
	data, err := Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestMessagesComeBackWholeOrNotAtAll(t *testing.T) {
	for _, m := range samples() {
		data := marshal(t, m)
		if got, err := Unmarshal(data); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("got %+v and %v, want %+v", got, err, m)
		}
		for n := range data {
			if _, err := Unmarshal(data[:n]); err == nil {
				t.Errorf("%d of the %d bytes of a %T were accepted", n, len(data), m)
			}
		}
		if _, err := Unmarshal(append(data, 0)); err == nil {
			t.Errorf("a %T was accepted with a byte to spare", m)
		}
	}
}

func TestWhatIsOverALimitIsRefusedBothWays(t *testing.T) {
	frame := func(f Frame) Message { return &Inputs{Runs: []Run{{Frames: []Frame{f}}}} }
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	for i, m := range []Message{
		frame(Frame{Pointer: engine.Vec2{X: nan}}), frame(Frame{Pointer: engine.Vec2{Y: -inf}}), frame(Frame{Pointer: engine.Vec2{Y: 2e9}}),
		frame(Frame{Stick: engine.Vec2{X: nan}}), frame(Frame{Stick: engine.Vec2{X: 0.8, Y: 0.8}}),
		frame(Frame{Stick: engine.Vec2{X: math.Float32frombits(1 << 31), Y: 1}}), frame(Frame{Commands: strings.Repeat("x", MaxCommands+1)}),
		&Inputs{Runs: []Run{{Seat: MaxSeats}}}, &Inputs{Runs: []Run{{Frames: make([]Frame, MaxRun+1)}}}, &Inputs{Runs: make([]Run, MaxSeats+1)},
		&Inputs{Acks: []uint64{math.MaxUint64}}, &Inputs{Lead: math.MinInt64}, &Check{Tick: math.MaxUint64},
		&Start{Seat: 1, Last: []Frame{{}}}, &Start{Seat: NoSeat}, &Welcome{Window: 1}, &Welcome{TickRate: 60, Window: MaxWindow + 1},
		&Bye{strings.Repeat("x", MaxReason+1)},
	} {
		data, written := Marshal(m)
		if _, read := Unmarshal(data); written == nil || read == nil {
			t.Errorf("case %d: writing gave %v, and reading %v", i, written, read)
		}
	}
}

func TestAnotherVersionIsNamed(t *testing.T) {
	if _, err := Unmarshal([]byte{helloKind, Version + 1}); err == nil || !strings.Contains(err.Error(), "version 3 of the protocol") {
		t.Errorf("got %v", err)
	}
}

func TestAPeersTextCannotWorkATerminal(t *testing.T) {
	if got := Plain("a\x1b[2J\nb\u202e"); got != "a [2J b " {
		t.Errorf("got %q", got)
	}
	marshal(t, &Bye{Plain(strings.Repeat("é\xff", MaxReason))})
}

func FuzzUnmarshal(f *testing.F) {
	for _, m := range samples() {
		f.Add(marshal(f, m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Unmarshal(data)
		if err != nil {
			return
		}
		if in, ok := m.(*Inputs); ok {
			for _, run := range in.Runs {
				for _, frame := range run.Frames {
					if !(frame.Stick.Len() <= 1.001 && frame.Pointer.Len() <= 2*maxPointer) {
						t.Fatalf("accepted %+v", frame)
					}
				}
			}
		}
		// The host writes again what it has read, and the guests must read just the same.
		relayed := marshal(t, m)
		if again, err := Unmarshal(relayed); err != nil || !reflect.DeepEqual(again, m) || !bytes.Equal(marshal(t, again), relayed) {
			t.Fatalf("%+v came back as %+v and %v", m, again, err)
		}
	})
}
