package replay

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// fence is an attachment's state that is invalid from tick 15 to tick 35, and so at two keyframes.
type fence struct{ Tick uint64 }

func (f *fence) Validate() error {
	if f.Tick >= 15 && f.Tick <= 35 {
		return errors.New("the fence is down")
	}
	return nil
}

// uncheckedFence is written as the first release wrote a fence: without being validated.
type uncheckedFence fence

func fenced[S fence | uncheckedFence]() *engine.App {
	app := newFarm(engine.Options{})
	engine.Attach(app, "fence", func(s *S) { *s = S(fence{app.Ticks()}) }, func(*S) {})
	return app
}

// strayed has a component that no save could hold, over the same ticks.
func strayed() *engine.App {
	type goat struct{}
	app := newFarm(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		stray := engine.Local[archetype.Entity](s)
		return func() {
			switch s.Ticks() {
			case 15:
				*stray = spawner.Spawn(goat{})
			case 36:
				s.Despawn(*stray)
			}
		}
	})
	return app
}

func TestAKeyframeThatWouldNotLoadSpoilsNothing(t *testing.T) {
	for name, test := range map[string]struct {
		recorded, played func() *engine.App
		skipped          []string
	}{
		"an invalid attachment": {fenced[fence], fenced[fence], []string{"after 20 ticks", "the fence is down"}},
		"an unregistered type":  {strayed, strayed, []string{"after 20 ticks", "goat", "Register"}},
		"one that was written":  {fenced[uncheckedFence], fenced[fence], []string{"<nil>"}},
	} {
		t.Run(name, func(t *testing.T) {
			var file bytes.Buffer
			app := test.recorded()
			r := check(Record(app, &file, Header{}, often))
			hashes := []engine.Hash{check(app.Hash())}
			for tick := range 50 {
				app.Feed(0, engine.Input{Held: engine.Actions(tick / 7)})
				must(t, app.Tick())
				hashes = append(hashes, check(app.Hash()))
			}
			must(t, r.Close())
			mentions(t, r.Skipped(), test.skipped...)

			app = test.played()
			p := check(check(open(file.Bytes())).Play(app))
			must(t, finish(app, p))
			equal(t, "the length", p.Position(), 50)
			for _, position := range []int{20, 39, 5, 30, 45} {
				must(t, p.Seek(position))
				equal(t, fmt.Sprint("the hash at ", position), check(app.Hash()), hashes[position])
			}
		})
	}
}

// The ticks after a restore do not follow from any earlier keyframe.
func TestARestoreThatWouldNotLoadCannotBePassed(t *testing.T) {
	record := func(app *engine.App) ([]byte, error) {
		var file bytes.Buffer
		var snapshot engine.Snapshot
		r := check(Record(app, &file, Header{}, often))
		for tick := range 50 {
			if tick == 25 {
				must(t, errors.Join(snapshot.Take(app), snapshot.Restore(app)))
			}
			must(t, app.Tick())
		}
		err := r.Close()
		return file.Bytes(), err
	}
	data, err := record(fenced[fence]())
	mentions(t, err, "stopped after 25 ticks", "the fence is down")
	app := fenced[fence]()
	p := check(check(open(data)).Play(app))
	must(t, finish(app, p))
	equal(t, "the length", p.Position(), 25)

	app = fenced[fence]()
	p = check(check(open(check(record(fenced[uncheckedFence]())))).Play(app))
	mentions(t, p.Seek(33), "the fence is down")
	equal(t, "the position after the refusal", p.Position(), 0)
	must(t, p.Seek(45))
}

func TestAFirstStateThatWouldNotLoadWritesNothing(t *testing.T) {
	var file bytes.Buffer
	app := fenced[fence]()
	for range 20 {
		must(t, app.Tick())
	}
	_, err := Record(app, &file, Header{}, often)
	mentions(t, err, "cannot record", "the fence is down")
	equal(t, "bytes written", file.Len(), 0)
}
