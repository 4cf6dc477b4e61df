// Stores uses the packages that lie under the engine, and prints what they give.
package main

import (
	"fmt"
	"log"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/crew"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
	"github.com/colonnade-engine/colonnade/storage/simd"
	"github.com/colonnade-engine/colonnade/storage/sparse"
)

type (
	Position struct{ X, Y float32 }
	Velocity struct{ X, Y float32 }
	Burning  struct{}

	Chest struct {
		Label string
		Coins []int
		Keys  map[string]bool
		Inner *Chest
	}
)

func main() {
	useSparseSets()
	useBuffers()
	useDeep()
	useFlat()
	useCrew()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func useSparseSets() {
	w := sparse.NewWorld()
	movers := sparse.NewGroup2[Position, Velocity](w)
	for i := range 20 {
		e := w.Spawn(Position{X: float32(i)}, Velocity{X: 3, Y: float32(i)})
		if i%2 == 1 {
			sparse.Of[Burning](w).Set(e, Burning{})
		}
	}
	w.DespawnAll(sparse.NewQuery1[Burning](w))

	positions, velocities := movers.Columns()
	simd.AddScaled(simd.Floats(positions), simd.Floats(velocities), 0.5)
	simd.Clamp(simd.Floats(positions), simd.XY{}, simd.XY{X: 16, Y: 8})
	var sum Position
	for p := range sparse.NewQuery1[Position](w).All() {
		sum.X += p.X
		sum.Y += p.Y
	}
	fmt.Println("sparse:", movers.Count(), sum)
}

func useBuffers() {
	buffer := storage.MakeBufferOf(reflect.TypeFor[Position]())
	*storage.Push[Position](&buffer) = Position{X: 1, Y: 2}
	*storage.Push[Position](&buffer) = Position{X: 3, Y: 4}
	e := storage.Numbered(1<<32 + 7)
	fmt.Println("storage:", buffer.Len(), *(*Position)(buffer.At(1)), e, e.Index(), e.Number())
}

func useDeep() {
	plan, err := deep.For(reflect.TypeFor[Chest]())
	check(err)
	original := Chest{Label: "oak", Coins: []int{1, 2}, Keys: map[string]bool{"a": true, "b": false}, Inner: &Chest{Label: "tin"}}
	var twin Chest
	// Both pointers are to the plan's type.
	check(new(deep.Copier).Copy(plan, unsafe.Pointer(&twin), unsafe.Pointer(&original), 1))
	original.Coins[0] = 9

	var hasher deep.Hasher
	check(hasher.Values(plan, unsafe.Pointer(&twin), 1))
	fmt.Printf("deep: %s %v %s %016x\n", deep.Name(reflect.TypeFor[Chest]()), twin.Coins, twin.Inner.Label, hasher.Sum())
}

func useFlat() {
	w := archetype.NewWorld()
	w.Spawn(Position{X: 5})
	w.Spawn(Position{X: 6}, Burning{})
	var snapshot archetype.Snapshot
	check(snapshot.Take(w))
	world, err := archetype.Flatten(&snapshot)
	check(err)
	for _, component := range world.Components {
		printComponent(component)
	}
}

func printComponent(c flat.Component) {
	fmt.Println("flat:", c.Name, c.Entities, c.Values.Interface())
}

type squares []int

func (s squares) Do(piece int) { s[piece] = piece * piece }

func useCrew() {
	results := make(squares, 6)
	new(crew.Job).Run(results, len(results), 2)
	fmt.Println("crew:", results)
}
