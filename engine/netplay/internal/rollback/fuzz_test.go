package rollback

import (
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// FuzzGuest has one guest send any bytes as a tick's commands, and then as a message. The others must finish together.
func FuzzGuest(f *testing.F) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, fold)
	for _, m := range []wire.Message{
		&wire.Inputs{Tick: 5, Acks: []uint64{1, 1, 1}, Runs: []wire.Run{{Seat: 1, First: 3, Frames: make([]wire.Frame, 20)}}},
		&wire.Check{Tick: 15}, &wire.Bye{},
	} {
		data, _ := wire.Marshal(m)
		commands, err := encodeCommands(app, []any{chat{"hello", 1}, map[string][]any{"a": {1.5}}})
		if err != nil {
			f.Fatal(err)
		}
		f.Add(commands, data)
	}
	f.Fuzz(func(t *testing.T, commands string, message []byte) {
		w := newWorld(t, 1, calm)
		w.config.LastTick = 30
		w.config.Patience = 100 * time.Millisecond
		w.match(3)
		w.pass(50 * time.Millisecond)
		bad := w.peers[1]
		if len(commands) <= wire.MaxCommands {
			bad.offered.add(wire.Frame{Commands: commands})
			bad.guest.feed.flush(bad.link, wire.Inputs{Acks: make([]uint64, 3)}, []*track{nil, bad.offered})
		}
		bad.link.sendBytes(message)
		bad.frozen = true
		w.agree(w.host, w.peers[2])
	})
}
