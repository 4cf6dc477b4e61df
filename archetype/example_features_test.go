package archetype_test

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
)

func ExampleSpawner2_SpawnMany() {
	w := archetype.NewWorld()
	archetype.NewSpawner2[Position, Velocity](w).SpawnMany(1000, func(first int, _ []archetype.Entity, ps []Position, vs []Velocity) {
		for i := range ps {
			ps[i].X, vs[i].Y = float64(first+i), -1
		}
	})
	fmt.Println(w.Len())
	// Output: 1000
}

func ExampleHandle_SetAll() {
	w := archetype.NewWorld()
	archetype.NewSpawner1[Velocity](w).SpawnMany(5000, nil)
	movers := archetype.NewQuery1[Velocity](w, archetype.Without[Frozen]())
	frozen := archetype.NewQuery1[Frozen](w)

	archetype.Of[Frozen](w).SetAll(movers, Frozen{})
	fmt.Println(movers.Count(), frozen.Count())
	w.DespawnAll(frozen)
	fmt.Println(w.Len())
	// Output:
	// 0 5000
	// 0
}

func ExampleNewBundle2() {
	type Explosion struct{ Frame int }
	w := archetype.NewWorld()
	cube := w.Spawn(Position{}, Velocity{Y: -60})

	explode := archetype.NewBundle2[Explosion, Frozen](w, archetype.Without[Velocity]())
	explode.Set(cube, Explosion{}, Frozen{})
	fmt.Println(archetype.Of[Explosion](w).Has(cube), archetype.Of[Velocity](w).Has(cube))
	// Output: true false
}

func ExampleChanged() {
	w := archetype.NewWorld()
	w.Spawn(Health{3})
	hero := w.Spawn(Health{5})
	hurt := archetype.NewQuery1[Health](w, archetype.Changed[Health](), archetype.Read[Health]())

	for frame := range 3 {
		if frame == 2 {
			archetype.Of[Health](w).Get(hero).Points--
		}
		for h := range hurt.All() {
			fmt.Println("frame", frame, "redraws", h.Points)
		}
	}
	// Output:
	// frame 0 redraws 3
	// frame 0 redraws 5
	// frame 2 redraws 4
}

func ExampleAdded() {
	w := archetype.NewWorld()
	newcomers := archetype.NewQuery1[Health](w, archetype.Added[Health]())
	for points := range int32(2) {
		w.Spawn(Health{points})
		for h := range newcomers.All() {
			fmt.Println(h.Points)
		}
	}
	// Output:
	// 0
	// 1
}

func ExampleNewRemovals() {
	w := archetype.NewWorld()
	thawed := archetype.NewRemovals[Frozen](w)
	archetype.Of[Frozen](w).Remove(w.Spawn(Frozen{}))
	for e := range thawed.All() {
		fmt.Println(e, "thawed")
	}
	// Output: e1v1 thawed
}

func ExampleHandle_Disable() {
	w := archetype.NewWorld()
	stunned := w.Spawn(Velocity{})
	pooled := w.Spawn(Velocity{})
	movers := archetype.NewQuery1[Velocity](w)

	archetype.Of[Velocity](w).Disable(stunned)
	w.Disable(pooled)
	fmt.Println(movers.Count())
	w.Enable(pooled)
	fmt.Println(movers.Count())
	// Output:
	// 0
	// 1
}

func ExampleOnSet() {
	w := archetype.NewWorld()
	archetype.OnSet(w, func(e archetype.Entity, old, now Health) {
		if now.Points <= 0 && old.Points > 0 {
			w.Despawn(e)
		}
	})
	archetype.OnDespawn(w, func(_ archetype.Entity, p Position) { fmt.Println("boom at", p.X) })

	crate := w.Spawn(Health{1}, Position{X: 4})
	archetype.Of[Health](w).Set(crate, Health{0})
	// Output: boom at 4
}

func ExampleRelation() {
	type MountedOn struct {
		Hull archetype.Entity `colonnade:"link,despawn"`
	}
	w := archetype.NewWorld()
	ship := w.Spawn()
	w.Spawn(MountedOn{ship})
	w.Spawn(MountedOn{ship})

	mounts := archetype.RelationOf[MountedOn](w)
	for gun := range mounts.Sources(ship) {
		hull, _ := mounts.Target(gun)
		fmt.Println(gun, "is on", hull)
	}
	w.Despawn(ship)
	fmt.Println(w.Len())
	// Output:
	// e2v1 is on e1v1
	// e3v1 is on e1v1
	// 0
}

func ExampleBuffer() {
	type Animation struct {
		Name   string
		Frames int
	}
	w := archetype.NewWorld()
	w.Spawn(archetype.NewBuffer(Animation{"walk", 8}, Animation{"blink", 1}))

	for playing := range archetype.NewQuery1[archetype.Buffer[Animation]](w).All() {
		for i := range playing.Items() {
			playing.Items()[i].Frames--
		}
		playing.DeleteFunc(func(a Animation) bool { return a.Frames == 0 })
		fmt.Println(playing.Items())
	}
	// Output: [{walk 7}]
}

func ExampleWorld_Clone() {
	w := archetype.NewWorld()
	ship := w.Spawn(Health{3})
	w.Spawn(Parent{ship})

	twin := w.Clone(ship, Health{9})
	for gun := range archetype.RelationOf[Parent](w).Sources(twin) {
		fmt.Println(gun, "is on", twin, "which has", archetype.Of[Health](w).Get(twin).Points)
	}
	// Output: e4v1 is on e3v1 which has 9
}

func ExamplePrefab() {
	kit := archetype.NewWorld()
	hull := kit.Spawn(Position{}, Health{3})
	kit.Spawn(Position{Y: 1}, Parent{hull})
	ship, err := archetype.NewPrefab(kit, hull)
	if err != nil {
		panic(err)
	}

	w := archetype.NewWorld()
	for i := range 3 {
		w.Instantiate(ship, Position{X: 10 * float64(i)})
	}
	fmt.Println(w.Len())
	// Output: 6
}

func ExampleDynamic() {
	w := archetype.NewWorld()
	archetype.Register[Health](w, "Health")
	e := w.Spawn(Health{3})

	editor := archetype.DynamicOf(w)
	health, _ := editor.Lookup("Health")
	fmt.Println(editor.Set(e, health.ID, "full"))
	for _, component := range editor.ComponentsOf(e) {
		value, _ := editor.Value(e, component.ID)
		fmt.Printf("%s: %+v\n", component.Name, value)
	}
	// Output:
	// archetype: Set e1v1 Health: the value has type string
	// Health: {Points:3}
}

func ExampleWorld_Compact() {
	w := archetype.NewWorld()
	w.Spawn(Health{})
	archetype.NewSpawner1[Position](w).SpawnMany(100_000, nil)
	w.DespawnAll(archetype.NewQuery1[Position](w))

	fmt.Println(w.Stats().Tables, "tables")
	w.Compact()
	fmt.Println(w.Stats().Tables, "table")
	// Output:
	// 2 tables
	// 1 table
}
