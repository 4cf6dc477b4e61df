package archetype_test

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

type (
	Mass  float64
	Layer uint8
	Name  string
	Path  [7]Position
	Extra struct{}

	// Monster has more components than a numbered spawner takes, of every size class, and ends in a tag.
	Monster struct {
		Position
		Frozen
		Layer
		speed  Velocity
		Health Health
		Odd
		Bag
		Mass
		Name
		Path
		Extra
	}
)

func newMonster(i int) Monster {
	x := float64(i)
	return Monster{
		Position: Position{x, 1}, Layer: Layer(i), speed: Velocity{2, x}, Health: Health{int32(i)}, Odd: Odd{4: byte(i)},
		Bag: newBag(i), Mass: Mass(x), Name: Name(newBag(i).Text), Path: Path{6: {x, x}},
	}
}

func spawnBoxedMonster(w *archetype.World, m Monster) entity {
	return w.Spawn(m.Position, m.Frozen, m.Layer, m.speed, m.Health, m.Odd, m.Bag, m.Mass, m.Name, m.Path, m.Extra)
}

func sameHashes(t *testing.T, got, want *archetype.World) {
	t.Helper()
	gotHashes, err := archetype.Hashes(got)
	must(t, err)
	wantHashes, err := archetype.Hashes(want)
	must(t, err)
	if parts := archetype.Differences(gotHashes, wantHashes); parts != nil {
		t.Fatalf("the worlds differ in %v", parts)
	}
}

func TestAStructSpawnsWhatItsFieldsWould(t *testing.T) {
	const n = storage.ChunkRows + 300
	want := newWorld(t)
	for i := range 2 * n {
		spawnBoxedMonster(want, newMonster(i))
	}
	spawnBoxedMonster(want, Monster{})

	for _, queued := range []bool{false, true} {
		w := newWorld(t)
		monsters := archetype.NewStructSpawner[Monster](w)
		var entities []entity
		spawn := func() {
			for i := range n {
				entities = append(entities, monsters.Spawn(newMonster(i)))
			}
			monsters.SpawnMany(n, func(first int, made []entity, values []Monster) {
				equal(t, "first", first, len(entities)-n)
				entities = append(entities, made...)
				for i := range values {
					equal(t, "the value starts as zero", reflect.ValueOf(values[i]).IsZero(), true)
					values[i] = newMonster(n + first + i)
				}
			})
			monsters.SpawnMany(1, nil)
			runtime.GC()
		}
		if queued {
			w.Defer(spawn)
		} else {
			spawn()
		}
		sameHashes(t, w, want)
		same(t, "the entities", entities, entitiesOf(archetype.NewQuery1[Health](w))[:2*n]...)
	}
}

func TestAnObserverMayUseTheStructSpawnerThatCalledIt(t *testing.T) {
	type part struct {
		Health
		Parent
	}
	w := newWorld(t)
	parts := archetype.NewStructSpawner[part](w)
	archetype.OnAdd(w, func(e entity, h Health) {
		if h.Points > 0 {
			parts.Spawn(part{Health{h.Points - 1}, Parent{e}})
		}
	})
	root := parts.Spawn(part{Health: Health{3}})
	equal(t, "entities", w.Len(), 4)
	w.Despawn(root)
	equal(t, "entities after the root's despawn", w.Len(), 0)
}

func TestStructsThatAreNoListOfComponentsAreRefused(t *testing.T) {
	type twice struct{ From, To Position }
	type pointing struct{ *Position }
	w := newWorld(t)
	mentions(t, panicOf(func() { archetype.NewStructSpawner[Mass](w) }), "Mass", "not a struct")
	mentions(t, panicOf(func() { archetype.NewStructSpawner[Health](w) }), "Health", "Points is a plain int32")
	mentions(t, panicOf(func() { archetype.NewStructSpawner[pointing](w) }), "Position is a plain *archetype_test.Position")
	mentions(t, panicOf(func() { archetype.NewStructSpawner[twice](w) }), "Position", "one component of each type")
	mentions(t, panicOf(func() { archetype.NewStructSpawner[Monster](archetype.NewReadOnlyStage(w, "the view")) }), "may only read")

	type mover struct{ Position }
	type nested struct{ mover }
	archetype.NewStructSpawner[mover](w)
	mentions(t, panicOf(func() { archetype.NewStructSpawner[nested](w) }), "mover", "not a component")
	mentions(t, panicOf(func() { w.Spawn(mover{}) }), "mover", "spawn it with that spawner")
	other := newWorld(t)
	archetype.NewStructSpawner[nested](other)
	mentions(t, panicOf(func() { archetype.NewStructSpawner[mover](other) }), "mover", "do not nest")

	archetype.Register[*Position](w, "pointer")
	at := &Position{}
	got, _ := archetype.Of[*Position](w).Value(archetype.NewStructSpawner[pointing](w).Spawn(pointing{at}))
	equal(t, "the registered pointer", got, at)
}

// Spawn reads a value's type and bytes straight from its interface, and remembers only so many lists of types.
func TestSpawnStoresEveryKindOfValueInEveryList(t *testing.T) {
	type word uintptr
	type onePointer struct{ To *int }
	seven := 7
	values := []any{Layer(3), Mass(2), word(9), Frozen{}, Odd{1, 2, 3, 4, 5}, Health{4}, Position{1, 2}, onePointer{&seven}, Name("a"), true}
	w := newWorld(t)
	dynamic := archetype.DynamicOf(w)
	for round := range 2 << len(values) {
		var list []any
		want := map[reflect.Type]any{}
		for i, value := range values {
			if round>>i&1 != 0 {
				list = append(list, value)
				want[reflect.TypeOf(value)] = value
			}
		}
		var queued entity
		w.Defer(func() { queued = w.Spawn(list...) })
		for _, e := range []entity{queued, w.Spawn(list...)} {
			equal(t, "components", len(dynamic.ComponentsOf(e)), len(want))
			for _, c := range dynamic.ComponentsOf(e) {
				got, _ := dynamic.Value(e, c.ID)
				equal(t, c.Name, got, want[c.Type])
			}
		}
	}
}

func TestReadOptionalIsBothTerms(t *testing.T) {
	w := newWorld(t)
	w.Spawn(Position{})
	w.Spawn(Position{}, Health{})
	stage := archetype.NewStage(w, "system", "system")
	equal(t, "matches", archetype.NewQuery2[Position, Health](stage, archetype.ReadOptional[Health]()).Count(), 2)
	reads, writes := stage.Access()
	mentions(t, reads, "Health")
	equal(t, "writes", len(writes), 1)
	mentions(t, panicOf(func() { archetype.NewQuery1[Position](w, archetype.ReadOptional[Health]()) }), "the query's own components")
}
