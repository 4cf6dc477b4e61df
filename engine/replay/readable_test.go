package replay

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/codec/codectest"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=2000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "50", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// diary is an attachment that holds the latest tick's input. It is invalid after some of them.
type diary struct{ Inputs [3]engine.Input }

func (d *diary) Validate() error {
	if d.Inputs[0].Held%4 == 1 {
		return errors.New("the diary is smudged")
	}
	return nil
}

func newDiarist(options engine.Options) *engine.App {
	var live diary
	app := engine.New(options)
	engine.Attach(app, "diary", func(d *diary) { *d = live }, func(d *diary) { live = *d })
	app.Add(engine.Update, func(s *engine.System) func() {
		commands := engine.CommandsOf[any](s)
		all := engine.Resource[[]any](s)
		return func() {
			for seat := range live.Inputs {
				live.Inputs[seat] = s.Input(seat)
				live.Inputs[seat].Commands = nil
			}
			for _, command := range commands.All() {
				*all = append(*all, command)
			}
		}
	})
	return app
}

func TestWhateverIsRecordedPlaysAndSeeks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := engine.Options{Seed: rapid.Uint64().Draw(t, "seed"), TickRate: rapid.IntRange(1, 1000).Draw(t, "tick rate"), Workers: 1}
		header := Header{Game: codectest.Draw[string](t), Settings: codectest.Draw[string](t)}
		intervals := Options{HashEvery: rapid.IntRange(0, 3).Draw(t, "hashes"), KeyframeEvery: rapid.IntRange(0, 4).Draw(t, "keyframes")}
		var file bytes.Buffer
		app := newDiarist(options)
		r := check(Record(app, &file, header, intervals))

		// Every tick's hash is taken just after it, and so before any restore.
		hashes := []engine.Hash{check(app.Hash())}
		restored := map[int]engine.Hash{}
		var snapshots []*engine.Snapshot
		for position := range rapid.IntRange(0, 12).Draw(t, "ticks") {
			snapshots = append(snapshots, new(engine.Snapshot))
			must(t, snapshots[position].Take(app))
			if rapid.IntRange(0, 5).Draw(t, "restore") == 5 {
				must(t, snapshots[rapid.IntRange(0, position).Draw(t, "earlier")].Restore(app))
				restored[position] = check(app.Hash())
			}
			for range rapid.IntRange(0, 2).Draw(t, "inputs") {
				in := codectest.Draw[engine.Input](t)
				in = in.WithAnalog(engine.CarriedAnalog(in)) // Draw fills private fields too, with values that no game can set
				app.Feed(rapid.IntRange(0, 2).Draw(t, "seat"), in)
			}
			must(t, app.Tick())
			hashes = append(hashes, check(app.Hash()))
		}
		stopped := r.Close()

		replay := check(open(file.Bytes()))
		if stopped == nil {
			equal(t, "the length", replay.Length, len(hashes)-1)
		} else {
			mentions(t, stopped, fmt.Sprintf("after %d ticks", replay.Length), "smudged")
			delete(restored, replay.Length) // which is what stopped it
		}
		for position, hash := range restored {
			hashes[position] = hash
		}
		app = newDiarist(options)
		p := check(replay.Play(app))
		must(t, finish(app, p))
		for position := replay.Length; position >= 0; position-- {
			equal(t, fmt.Sprint("the hash at ", position), check(app.Hash()), hashes[position])
			must(t, p.Seek(position-1))
		}
	})
}
