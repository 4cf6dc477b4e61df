package archetype_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

type Wiring struct {
	List    []entity
	ByName  map[string]*entity
	Keys    map[entity]int
	Boxed   any
	Pair    [2]entity
	OnFire  func() int
	Scratch []int `colonnade:"transient"`
}

func TestCloneRedirectsReferencesAtAnyDepth(t *testing.T) {
	w := newWorld(t)
	outsider := w.Spawn()
	ship := w.Spawn(Health{1})
	gun := w.Spawn(Parent{ship})
	wirings := archetype.Of[Wiring](w)
	wirings.Set(ship, Wiring{
		[]entity{gun, outsider}, map[string]*entity{"gun": &gun}, map[entity]int{gun: 7}, ship,
		[2]entity{1: gun}, func() int { return 4 }, []int{1},
	})

	clone := archetype.NewCloner(w).Clone(ship, Health{9}, Frozen{})
	guns := slices.Collect(archetype.RelationOf[Parent](w).Sources(clone))
	got := wirings.Get(clone)
	same(t, "references", append(got.List, *got.ByName["gun"], got.Boxed.(entity), got.Pair[1]), guns[0], outsider, guns[0], clone, guns[0])
	if got.Keys[guns[0]] != 7 || got.OnFire() != 4 || got.Scratch != nil || *archetype.Of[Health](w).Get(clone) != (Health{9}) {
		t.Fatalf("the clone has %+v", *got)
	}
	same(t, "the original's", append(wirings.Get(ship).List, *wirings.Get(ship).ByName["gun"]), gun, outsider, gun)
}

func TestPrefabServesAnyWorldAndNeverChanges(t *testing.T) {
	kit := archetype.NewWorld()
	root := kit.Spawn(newBag(1))
	kit.Disable(kit.Spawn(Parent{root}, Target{Entity: root}))
	prefab, err := archetype.NewPrefab(kit, root)
	must(t, err)
	archetype.Of[Bag](kit).Get(root).Numbers[1] = -1

	for range 2 {
		w := newWorld(t)
		holder := w.Spawn()
		first := w.Instantiate(prefab)
		second := archetype.NewSpawner(w).Instantiate(prefab, Parent{holder})
		archetype.Of[Bag](w).Get(first).Numbers[1] = -1
		equal(t, "the second's bag", archetype.Of[Bag](w).Get(second).number(), 1)
		children := slices.Collect(archetype.RelationOf[Parent](w).Sources(second))
		same(t, "those that aim at it", slices.Collect(archetype.RelationOf[Target](w).Sources(second)), children[0])
		equal(t, "its child is enabled", w.Enabled(children[0]), false)
		w.Despawn(holder)
		equal(t, "entities", w.Len(), 2)
	}
}

func TestPrefabErrors(t *testing.T) {
	w := newWorld(t)
	outsider := w.Spawn()
	_, err := archetype.NewPrefab(w, w.Spawn(Wiring{List: []entity{outsider}}))
	mentions(t, err, "Wiring refers to e1v1", "override")
	_, err = archetype.NewPrefab(w, entity{})
	mentions(t, err, "dead")
}

func TestClonesSharePrefabsAndTypes(t *testing.T) {
	type Gun struct {
		Bullet *archetype.Prefab
		Kind   reflect.Type
	}
	w := newWorld(t)
	bullet, err := archetype.NewPrefab(w, w.Spawn(Health{3}))
	must(t, err)
	gun := Gun{bullet, reflect.TypeFor[Health]()}
	original := w.Spawn(gun)
	prefab, err := archetype.NewPrefab(w, original)
	must(t, err)
	for _, e := range []entity{w.Clone(original), w.Instantiate(prefab)} {
		equal(t, "the copy's gun is the same", *archetype.Of[Gun](w).Get(e) == gun, true)
	}
}
