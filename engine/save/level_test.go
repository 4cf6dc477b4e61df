package save_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/storage"
)

func levelIn(t *testing.T, path string, app *engine.App) *archetype.Level {
	t.Helper()
	before := hashOf(t, app)
	level, losses, err := open(t, path).Level(app, "a")
	must(t, err)
	equal(t, "losses", losses, nil)
	equal(t, "the hash after reading a level", hashOf(t, app), before)
	return level
}

type Spy struct {
	Partner archetype.Entity
	Circle  []archetype.Entity
	Debts   map[archetype.Entity]*archetype.Entity
	Buffer  archetype.Buffer[archetype.Entity]
	Secret  any

	Dead, Outside, Nobody archetype.Entity
}

func TestEachCopyOfALevelLinksWithinItself(t *testing.T) {
	source := engine.New(engine.Options{})
	w := source.Sim()
	spies := archetype.Of[Spy](source.Sim())
	*engine.Resource[Year](w) = 5 // no part of a level, and so no loss
	dead := w.Spawn()
	a := w.Spawn()
	b := w.Spawn()
	w.Despawn(dead)
	for self, other := range map[archetype.Entity]archetype.Entity{a: b, b: a} {
		spies.Set(self, Spy{
			Partner: other, Circle: []archetype.Entity{self, other, dead}, Debts: map[archetype.Entity]*archetype.Entity{other: &self},
			Buffer: archetype.NewBuffer(other, other, other, other, self), Secret: other, Dead: dead, Outside: storage.Numbered(40),
		})
	}
	path := newPath(t)
	must(t, trySave(path, source, "a"))

	// The app is busy: the level's own handles all mean other entities there.
	app := engine.New(engine.Options{})
	var level *archetype.Level
	var copies [][]archetype.Entity
	app.Add(engine.Update, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		return func() { copies = append(copies, spawner.SpawnLevel(level)) }
	})
	spies = archetype.Of[Spy](app.Sim())
	for range 50 {
		app.Sim().Spawn()
	}
	level = levelIn(t, path, app)
	enginetest.New(t, app).Step(2)
	copies = append(copies, app.Sim().SpawnLevel(level))
	equal(t, "entities", app.Sim().Len(), 56)

	for _, pair := range copies {
		for i, self := range pair {
			spy := spies.Get(self)
			other := pair[1-i]
			equal(t, "references to itself", []any{spy.Circle[0], *spy.Debts[other], spy.Buffer.Items()[4]}, []any{self, self, self})
			equal(t, "to its partner", []any{spy.Partner, spy.Circle[1], spy.Buffer.Items()[0], spy.Secret}, []any{other, other, other, other})
			equal(t, "to nobody", spy.Nobody, archetype.Entity{})
			equal(t, "to the dead one", spy.Circle[2], spy.Dead)
			for _, e := range []archetype.Entity{spy.Dead, spy.Outside} {
				if e.IsZero() || app.Sim().Alive(e) || e.Index() != 0 || spy.Dead == spy.Outside { // no entity ever has the index 0
					t.Fatalf("the outside references are %v and %v", spy.Dead, spy.Outside)
				}
			}
		}
	}

	// Those references can be saved in their turn.
	must(t, trySave(path, app, "b"))
	want := hashOf(t, app)
	must(t, tryLoad(path, app, "b"))
	equal(t, "the hash", hashOf(t, app), want)
}

func TestOverAChunkOfBareTags(t *testing.T) {
	const n = storage.ChunkRows + 10
	source := newVillage()
	path := newPath(t)
	var all []archetype.Entity
	for range n {
		all = append(all, source.Sim().Spawn(Asleep{}))
	}
	positions := archetype.Of[engine.Position](source.Sim())
	for _, e := range all[:20] {
		positions.Set(e, engine.Position{})
	}
	for _, e := range slices.Backward(all[5:20]) {
		positions.Remove(e)
	}
	must(t, trySave(path, source, "a"))

	app := newVillage()
	tags := archetype.NewQuery1[Asleep](app.Sim())
	placed := archetype.NewQuery2[Asleep, engine.Position](app.Sim())
	must(t, tryLoad(path, app, "a"))
	equal(t, "after a load", []any{tags.Count(), placed.Count(), hashOf(t, app)}, []any{n, 5, hashOf(t, source)})
	app.Sim().SpawnLevel(levelIn(t, path, app))
	equal(t, "with a level", []int{tags.Count(), placed.Count()}, []int{2 * n, 10})
	must(t, app.Sim().Validate())
}

func TestALevelReportsItsLosses(t *testing.T) {
	path := newPath(t)
	app := engine.New(engine.Options{TickRate: 30})
	must(t, trySave(path, village(t, 1, 2), "a"))
	archetype.Of[Asleep](app.Sim())
	level, losses, err := open(t, path).Level(app, "a")
	must(t, err)
	equal(t, "the number of losses", len(losses), 1)
	mentions(t, losses, "Villager, on 2 entities")
	equal(t, "the copies", len(app.Sim().SpawnLevel(level)), 3)
}

// The limit on memory grows with all of a save's bytes, though a level needs only some of them.
func TestALevelHasTheMemoryThatItsSaveHas(t *testing.T) {
	type (
		Sign struct {
			Lit  bool
			Text string
		}
		PlainSign struct{ Lit bool }
	)
	// Each copy of the shared sign counts as 1 MiB. The sign's bytes make room for 320, and the resource's for 64 more.
	mebibyte := strings.Repeat("a", 1<<20)
	source := having(slices.Repeat([]*Sign{{true, mebibyte}}, 350), "Signs")
	*engine.Resource[string](source.Sim()) = mebibyte
	path := newPath(t)
	must(t, trySave(path, source, "a"))
	_, losses, err := open(t, path).Level(having([]PlainSign{}, "Signs"), "a")
	must(t, err)
	equal(t, "the losses", losses, []string{"save_test.PlainSign.Text: the game has no such field"})
}
