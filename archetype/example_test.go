package archetype_test

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
)

func Example() {
	w := archetype.NewWorld()
	ship := w.Spawn(Position{}, Velocity{X: 2})
	w.Spawn(Position{}, Velocity{Y: 1}, Frozen{})

	movers := archetype.NewQuery2[Position, Velocity](w, archetype.Read[Velocity](), archetype.Without[Frozen]())
	for range 3 {
		for p, v := range movers.All() {
			p.X += v.X
			p.Y += v.Y
		}
	}
	fmt.Println(archetype.Of[Position](w).Value(ship))
	// Output: {6 0} true
}

func ExampleQuery1_Rows() {
	w := archetype.NewWorld()
	w.Spawn(Health{0})
	w.Spawn(Health{3})

	for row := range archetype.NewQuery1[Health](w).Rows() {
		if row.Get().Points == 0 {
			w.Despawn(row.Entity()) // queued until the loop ends
		}
	}
	fmt.Println(w.Len())
	// Output: 1
}

func ExampleQuery2_Parallel() {
	w := archetype.NewWorld()
	bullets := archetype.NewSpawner2[Position, Velocity](w)
	var last archetype.Entity
	for range 100_000 {
		last = bullets.Spawn(Position{}, Velocity{Y: 9})
	}

	archetype.NewQuery2[Position, Velocity](w).Parallel(func(chunk archetype.Chunk2[Position, Velocity]) {
		ps, vs := chunk.Columns()
		for i := range ps {
			ps[i].Y += vs[i].Y
		}
	})
	fmt.Println(archetype.Of[Position](w).Get(last).Y)
	// Output: 9
}

func ExampleSnapshot() {
	w := archetype.NewWorld()
	hero := w.Spawn(Health{3})

	var snapshot archetype.Snapshot
	if err := snapshot.Take(w); err != nil {
		panic(err)
	}
	w.Despawn(hero)
	if err := snapshot.Restore(w); err != nil {
		panic(err)
	}
	fmt.Println(w.Alive(hero))
	// Output: true
}
