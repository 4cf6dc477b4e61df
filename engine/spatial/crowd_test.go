package spatial

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func TestChildrenAreFoundInTheWorld(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1, SyncTest: true})
	var found map[archetype.Entity]engine.Vec2
	app.Add(engine.Update, func(s *engine.System) func() {
		ix := NewIndex(s)
		return func() {
			ix.Rebuild()
			found = maps.Collect(ix.InCircle(engine.Vec2{X: 100, Y: 20}, 1))
		}
	})
	g := enginetest.New(t, app)
	bare := archetype.NewWorld()
	early := built(bare)
	populate := func(w *archetype.World, x float32) archetype.Entity {
		parent := w.Spawn(engine.Position{X: x}, engine.Velocity{X: 100}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: 2, Y: 2})
		w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{X: 100, Y: 20}, Extent{})
		return w.Spawn(engine.ChildOf{Parent: parent}, engine.Position{X: 10}, Extent{})
	}
	expect := func(where string, child archetype.Entity) {
		t.Helper()
		if len(found) != 1 || found[child].Sub(engine.Vec2{X: 100, Y: 20}).Len() > 1e-3 {
			t.Errorf("%s: found %v, want only %v", where, found, child)
		}
	}
	child := populate(app.Sim().World, 0)
	g.Step(1)
	expect("in a system", child)

	child = populate(bare, 100)
	early.Rebuild()
	found = maps.Collect(early.InCircle(engine.Vec2{X: 100, Y: 20}, 1))
	expect("in a bare world", child)
}

func TestTheDisabledAreLeftOut(t *testing.T) {
	w := archetype.NewWorld()
	var all [4]archetype.Entity
	for i := range all {
		all[i] = w.Spawn(engine.Position{}, Extent{})
	}
	w.Disable(all[0])
	archetype.Of[Extent](w).Disable(all[1])
	archetype.Of[engine.Position](w).Disable(all[3])
	if got := everything(built(w)); !slices.Equal(got, all[2:3]) {
		t.Errorf("got %v, want %v", got, all[2:3])
	}
	if got := everything(built(w, archetype.IncludeDisabled())); len(got) != len(all) {
		t.Errorf("with IncludeDisabled, got %v, want %v", got, all)
	}
}

func TestChangeFiltersAreRefused(t *testing.T) {
	for _, term := range []archetype.Term{archetype.Changed[engine.Position](), archetype.Added[Extent]()} {
		w := archetype.NewWorld()
		w.Spawn(engine.Position{}, Extent{})
		ix := NewIndex(w, term)
		panics(t, ix.Rebuild, "Changed or Added", "With and Without")
		panics(t, func() { everything(ix) }, "has not been built")
	}
}
