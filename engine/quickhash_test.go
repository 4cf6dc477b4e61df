package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestQuickHashesUseAnAttachmentsOwnHash(t *testing.T) {
	app := engine.New(engine.Options{})
	var own, plain, saves int
	saveOwn := func(s *int) {
		*s = own
		saves++
	}
	engine.Attach(app, "own", saveOwn, func(s *int) { own = *s })
	engine.SetQuickHash(app, "own", func() uint64 { return uint64(own) })
	engine.Attach(app, "plain", func(s *int) { *s = plain }, func(s *int) { plain = *s })

	before, err := app.QuickHashes()
	must(t, err)
	own++
	plain++
	after, err := app.QuickHashes()
	must(t, err)
	if got := archetype.Differences(before, after); !slices.Equal(got, []string{"own", "plain"}) {
		t.Errorf("the hashes differ in %q", got)
	}
	equal(t, "saves of the state that has its own hash", saves, 0)
}

func TestSetQuickHashRefusesMistakes(t *testing.T) {
	app := engine.New(engine.Options{})
	engine.Attach(app, "state", func(*int) {}, func(*int) {})
	hash := func() uint64 { return 0 }
	mentions(t, panicOf(func() { engine.SetQuickHash(app, "other", hash) }), "call Attach first")
	mentions(t, panicOf(func() { engine.SetQuickHash(app, "state", nil) }), "the function is nil")
	must(t, app.Tick())
	mentions(t, panicOf(func() { engine.SetQuickHash(app, "state", hash) }), "the app has started")
}

// tickTimes is for an app that ends in a state that enginetest would refuse.
func tickTimes(t *testing.T, app *engine.App, n int) {
	t.Helper()
	for range n {
		must(t, app.Tick())
	}
}

func TestSyncTestFindsAWriteThatARollbackSkips(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	archetype.NewSpawner1[engine.Position](app.Sim()).SpawnMany(300, nil)
	app.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
		return func() {
			for chunk := range positions.Chunks() {
				chunk.Columns()[150].X++
			}
		}
	})
	tickTimes(t, app, 8)
	mentions(t, app.Tick(), "engine.Position", "a write to a Read component")
}

func TestSyncTestFindsOneWriteThroughAnOutdatedPointer(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	w := app.Sim()
	archetype.NewSpawner1[engine.Position](w).SpawnMany(300, nil)
	outdated := archetype.Of[engine.Position](w).Get(w.Spawn(engine.Position{}))
	tickTimes(t, app, 1)
	w.Spawn(engine.Rotation{})
	tickTimes(t, app, 3)
	outdated.X = 1
	tickTimes(t, app, 4)
	mentions(t, app.Tick(), "by tick 9", "engine.Position", "a pointer from before a structural change")
}
