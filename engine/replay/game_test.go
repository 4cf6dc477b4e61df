package replay

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// The committed sample is of this game, so its types, systems and rules must never change.
// It uses only integers, and so is the same on every target.

type (
	sheep struct {
		Place int32
		Name  string
	}
	ledger struct{ Sum, Shorn int64 }

	buy     struct{ Name string }
	shear   struct{ Fleeces []int32 }
	bleated struct{ Tick uint64 }

	chore interface{ do(*ledger) }
)

func (c shear) do(l *ledger) {
	for _, weight := range c.Fleeces {
		l.Shorn += int64(weight)
	}
}

func farm(s *engine.System) func() {
	flock := archetype.NewQuery1[sheep](s)
	market := archetype.NewSpawner1[sheep](s)
	buys := engine.CommandsOf[buy](s)
	chores := engine.CommandsOf[chore](s)
	bleats := engine.NewWriter[bleated](s)
	books := engine.Resource[ledger](s)
	random := s.Rand()
	return func() {
		for seat, order := range buys.All() {
			market.Spawn(sheep{int32(seat), order.Name})
		}
		for _, c := range chores.All() {
			c.do(books)
		}
		for seat := range 2 {
			in := s.Input(seat)
			books.Sum = 31*books.Sum + int64(in.Held+3*in.Pressed+7*in.Released) + int64(in.Pointer.X)
		}
		for row := range flock.Rows() {
			row.Get().Place += int32(random.Uint64() % 8)
			if row.Get().Place > 100 {
				s.Despawn(row.Entity())
			}
		}
		bleats.Send(bleated{s.Ticks()})
	}
}

func newFarm(options engine.Options) *engine.App {
	app := engine.New(options)
	archetype.Register[sheep](app.Sim().World, "Sheep")
	archetype.Register[shear](app.Sim().World, "Shear")
	app.Add(engine.Update, farm)
	return app
}

// leaning is in all the input that tend feeds. The farm does not read it.
var leaning = engine.Analog{Aim: engine.Vec2{X: -1}, LeftTrigger: 0.2, RightTrigger: 1}

// tend gives the next tick's input, which is often as before.
func tend(app *engine.App, random *rand.Rand) {
	switch seat := random.IntN(2); random.IntN(12) {
	case 0, 1:
		in := engine.Input{Held: engine.Actions(random.IntN(8)), Pointer: engine.Vec2{X: float32(random.IntN(50))}}
		app.Feed(seat, in.WithAnalog(leaning))
	case 2:
		app.Command(seat, buy{fmt.Sprint("ewe ", app.Ticks())})
	case 3:
		app.Command(seat, shear{[]int32{random.Int32N(9), 2}})
	}
}

// session is a recorded game, with its hash at each position.
type session struct {
	data   []byte
	hashes []engine.Hash
}

var often = Options{HashEvery: 4, KeyframeEvery: 10}

// recordTo plays a game. At each position in jumps, it restores the state of an earlier one.
func recordTo(t testing.TB, to io.Writer, ticks int, jumps map[int]int) (hashes []engine.Hash, err error) {
	t.Helper()
	app := newFarm(engine.Options{Seed: 7})
	random := rand.New(rand.NewPCG(1, 2))
	recorder := check(Record(app, to, Header{Game: "farm", Settings: "pens = 2"}, often))
	snapshots := make([]engine.Snapshot, ticks+1)
	for position := 0; ; position++ {
		must(t, snapshots[position].Take(app))
		if earlier, ok := jumps[position]; ok {
			must(t, snapshots[earlier].Restore(app))
		}
		hashes = append(hashes, check(app.Hash()))
		if position == ticks {
			return hashes, recorder.Close()
		}
		tend(app, random)
		must(t, app.Tick())
	}
}

func recorded(t testing.TB, ticks int, jumps map[int]int) session {
	t.Helper()
	var file bytes.Buffer
	hashes, err := recordTo(t, &file, ticks, jumps)
	must(t, err)
	return session{file.Bytes(), hashes}
}

func open(data []byte) (*Replay, error) { return Open(bytes.NewReader(data), int64(len(data))) }

func watch(data []byte) (*engine.App, *Player) {
	app := newFarm(engine.Options{Seed: 99})
	return app, check(check(open(data)).Play(app))
}

func finish(app *engine.App, p *Player) (err error) {
	for !p.Done() && err == nil {
		err = app.Tick()
	}
	return err
}

func check[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fataler is a test, or one case of a property test.
type fataler interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t fataler, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func mentions(t fataler, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}
