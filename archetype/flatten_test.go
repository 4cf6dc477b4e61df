package archetype_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

func flatten(t *testing.T, w *archetype.World) *flat.World {
	t.Helper()
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	lists, err := archetype.Flatten(&snapshot)
	must(t, err)
	return lists
}

func assemble(t *testing.T, lists *flat.World) (w *archetype.World, losses []string) {
	t.Helper()
	var snapshot archetype.Snapshot
	losses, err := archetype.Assemble(&snapshot, lists)
	must(t, err)
	w = newWorld(t)
	must(t, snapshot.Restore(w))
	return w, losses
}

func listed[T any](lists *flat.World) *flat.Component {
	return &lists.Components[slices.IndexFunc(lists.Components, func(c flat.Component) bool {
		return c.Values.Type() == reflect.TypeFor[[]T]()
	})]
}

// The model's worlds never live long enough to retire a slot.
func TestListsKeepRetiredSlotsAndBareEntities(t *testing.T) {
	oldest := storage.Numbered(math.MaxInt32<<32 | 1)
	w, _ := assemble(t, &flat.World{Population: flat.Population{Entities: []entity{oldest}}})
	bare := w.Spawn()
	freed := w.Spawn()
	for range storage.ChunkRows + 1 {
		w.Spawn(Frozen{})
	}
	w.Despawn(freed)
	w.Despawn(oldest)

	lists := flatten(t, w)
	equal(t, "the retired slots", slices.Equal(lists.Retired, []uint32{1}), true)
	again, _ := assemble(t, lists)
	equal(t, "the same hash", slices.Equal(hashOf(t, again), hashOf(t, w)), true)
	equal(t, "the bare entity is alive", again.Alive(bare), true)
	for range 3 {
		equal(t, "the next handle", again.Spawn(), w.Spawn())
	}
}

// family has a parent with two children, a disabled component, a tracked one and a free slot.
func family(t *testing.T) *flat.World {
	w := newWorld(t)
	archetype.NewQuery1[Health](w, archetype.Changed[Health]())
	parent := w.Spawn(Health{1})
	w.Spawn(Parent{parent})
	w.Spawn(Parent{parent})
	archetype.Of[Health](w).Disable(parent)
	w.Despawn(w.Spawn())
	return flatten(t, w)
}

func TestAssembleRefusesListsThatDisagree(t *testing.T) {
	unknown := storage.Numbered(1 << 30)
	for want, spoils := range map[string][]func(*flat.World){
		"listed twice, or is not from 1": {
			func(f *flat.World) { f.Entities[1] = f.Entities[0] },
			func(f *flat.World) { f.Entities[0] = unknown },
			func(f *flat.World) { f.Entities[0] = entity{} },
			func(f *flat.World) { f.Free = append(f.Free, f.Free[0]) },
			func(f *flat.World) { f.Retired = []uint32{1} },
		},
		"never been used": {func(f *flat.World) { f.Free[0] = storage.Numbered(4) }},
		"twice, or it is not alive": {
			func(f *flat.World) { listed[Parent](f).Entities[1] = listed[Parent](f).Entities[0] },
			func(f *flat.World) { listed[Health](f).Entities[0] = f.Free[0] },
			func(f *flat.World) { listed[Health](f).Entities[0] = unknown },
		},
		"disabled, but is not there": {
			func(f *flat.World) { f.Disabled = []entity{unknown} },
			func(f *flat.World) { listed[Health](f).Disabled = listed[Parent](f).Entities },
		},
		"linked, but is not there": {func(f *flat.World) { listed[Parent](f).Linked[0] = unknown }},
		"stamp": {
			func(f *flat.World) { listed[Health](f).Tracks[0].Stamps = nil },
			func(f *flat.World) { listed[Health](f).Tracks[0].Stamps[0] = 0 },
			func(f *flat.World) { listed[Health](f).Tracks[0].Stamps[0] = 99 },
			func(f *flat.World) { listed[Health](f).Tracks[0].Newest = math.MaxUint64 },
		},
		"ahead of their clock": {func(f *flat.World) { listed[Health](f).Tracks[0].Readers[0].Last = 99 }},
	} {
		for _, spoil := range spoils {
			lists := family(t)
			spoil(lists)
			_, err := archetype.Assemble(new(archetype.Snapshot), lists)
			mentions(t, err, want)
		}
	}
}

func TestAssembleClearsWhatCannotBeALink(t *testing.T) {
	lists := family(t)
	children := listed[Parent](lists)
	first := children.Entities[0]
	second := children.Entities[1]
	for _, targets := range [][]Parent{{{second}, {first}}, {{second}, {lists.Free[0]}}} {
		children.Values = reflect.ValueOf(targets)
		w, losses := assemble(t, lists)
		mentions(t, strings.Join(losses, "\n"), "Parent, on 1 entity:", "cleared")
		same(t, "the sound link", slices.Collect(archetype.RelationOf[Parent](w).Sources(second)), first)
		_, linked := archetype.RelationOf[Parent](w).Target(second)
		equal(t, "the other is linked", linked, false)
	}
}
