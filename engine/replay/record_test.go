package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// disk has room for so many bytes.
type disk struct {
	data []byte
	room int
}

func (d *disk) Write(p []byte) (int, error) {
	n := min(len(p), d.room-len(d.data))
	d.data = append(d.data, p[:n]...)
	if n < len(p) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func TestAFullDiskIsReportedAndTheGameGoesOn(t *testing.T) {
	whole := recorded(t, 60, jumps)
	for room := len(join(split(whole.data)[:2])); room < len(whole.data); room += 151 {
		full := &disk{room: room}
		hashes, err := recordTo(t, full, 60, jumps)
		equal(t, "the game", hashes, whole.hashes)
		equal(t, "the cause is kept", errors.Is(err, syscall.ENOSPC), true)
		mentions(t, err, fmt.Sprintf("stopped after %d ticks", check(open(full.data)).Length))
		must(t, finish(watch(full.data)))
	}
}

// A bubble ends only when all its goroutines have.
func TestNoEndingLeavesAGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app := newFarm(engine.Options{Workers: 1})
		_, err := Record(app, &disk{room: 40}, Header{}, Options{})
		mentions(t, err, "cannot record", syscall.ENOSPC.Error())

		for _, room := range []int{2000, 1 << 20} {
			r := check(Record(app, &disk{room: room}, Header{}, often))
			for range 100 {
				must(t, app.Tick())
			}
			synctest.Wait()
			equal(t, "it has failed before Close", r.Err() != nil, room == 2000)
			equal(t, "Close's error", r.Close(), r.Err())
			equal(t, "a second Close's", r.Close(), r.Err())
			must(t, app.Tick())
		}
	})
}

func TestEachTickReachesTheFileWithoutWaitingForTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		app := newFarm(engine.Options{Workers: 1})
		r := check(Record(app, &file, Header{}, often))
		for ticks := range 25 {
			synctest.Wait()
			equal(t, "the length", check(open(file.Bytes())).Length, ticks)
			must(t, app.Tick())
		}
		must(t, r.Close())
	})
}

type dip struct{}

func (dip) do(l *ledger) { l.Shorn = -1 }

func TestAnUnregisteredCommandEndsTheRecordingAndNotTheGame(t *testing.T) {
	var file bytes.Buffer
	app := newFarm(engine.Options{})
	r := check(Record(app, &file, Header{}, often))
	for tick := range 9 {
		if tick == 5 {
			app.Command(0, dip{})
		}
		must(t, app.Tick())
	}
	equal(t, "the command was obeyed", engine.Resource[ledger](app.Sim()).Shorn, -1)
	mentions(t, r.Close(), "after 5 ticks", "replay.dip", "archetype.Register")
	equal(t, "the length", check(open(file.Bytes())).Length, 5)
}

func TestWhatCouldNotBePlayedIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	var file bytes.Buffer
	app := newFarm(engine.Options{})
	_, err := Record(app, &file, Header{Settings: strings.Repeat("a", maxSettings+1)}, Options{})
	mentions(t, err, "the settings are over the limit")
	app.Sim().Spawn(dip{})
	_, err = Record(app, &file, Header{}, Options{})
	mentions(t, err, "replay.dip", "Register")
	equal(t, "bytes written", file.Len(), 0)

	defer func() { mentions(t, recover(), "an interval is negative") }()
	_, _ = Record(app, io.Discard, Header{}, Options{HashEvery: -1})
}

func TestATickThatFailsIsReplayedToTheSameFailure(t *testing.T) {
	fragile := func() *engine.App {
		app := newFarm(engine.Options{})
		app.Add(engine.Update, func(s *engine.System) func() {
			return func() {
				if s.Input(0).Held != 0 {
					s.Fail(errors.New("the gate broke"))
				}
			}
		})
		return app
	}
	var file bytes.Buffer
	app := fragile()
	r := check(Record(app, &file, Header{}, Options{}))
	must(t, app.Tick())
	app.Feed(0, engine.Input{Held: 1})
	failure := app.Tick()
	mentions(t, failure, "tick 2: the gate broke")
	must(t, r.Close())
	app = fragile()
	mentions(t, finish(app, check(check(open(file.Bytes())).Play(app))), failure.Error())
}

func TestWatchingAReplayCanBeRecordedWithItsSeeks(t *testing.T) {
	s := recorded(t, 60, jumps)
	var file bytes.Buffer
	app, p := watch(s.data)
	r := check(Record(app, &file, Header{}, Options{HashEvery: 1}))
	must(t, finish(app, p))
	must(t, p.Seek(52))
	must(t, finish(app, p))
	must(t, app.Tick())
	must(t, r.Close())

	app, p = watch(file.Bytes())
	must(t, finish(app, p))
	equal(t, "the length", p.Position(), 68)
	equal(t, "the hash", check(app.Hash()), s.hashes[60])
}

func TestResimulatedTicksAreRecordedAsAJump(t *testing.T) {
	var file bytes.Buffer
	app := newFarm(engine.Options{})
	r := check(Record(app, &file, Header{}, Options{}))
	must(t, errors.Join(app.Tick(), app.Resimulate([]engine.Input{{Held: 3}}), app.Tick(), r.Close()))
	again, p := watch(file.Bytes())
	must(t, finish(again, p))
	equal(t, "the hash", check(again.Hash()), check(app.Hash()))
}

// Keys that differ only in a transient field are equal in a file.
type (
	pen struct {
		Number int
		open   bool `colonnade:"transient"`
	}
	muster map[pen]int
)

func TestACommandThatWouldNotPlayEndsTheRecording(t *testing.T) {
	build := func() *engine.App {
		app := newFarm(engine.Options{})
		archetype.Register[muster](app.Sim().World, "Muster")
		return app
	}
	var file bytes.Buffer
	app := build()
	r := check(Record(app, &file, Header{}, often))
	must(t, app.Tick())
	app.Command(0, muster{{1, false}: 5, {1, true}: 6})
	must(t, app.Tick())
	mentions(t, r.Close(), "after 1 tick:", "keys have become equal")
	app = build()
	must(t, finish(app, check(check(open(file.Bytes())).Play(app))))
}
