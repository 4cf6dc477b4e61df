package simd_test

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/storage/simd"
)

func ExampleAddScaled() {
	type vec struct{ X, Y float32 }
	positions := []vec{{0, 0}, {10, 10}}
	velocities := []vec{{2, 4}, {-2, 0}}

	simd.AddScaled(simd.Floats(positions), simd.Floats(velocities), 0.5)
	fmt.Println(positions)
	// Output: [{1 2} {9 10}]
}

func ExampleWrap() {
	type vec struct{ X, Y float32 }
	positions := []vec{{650, 100}, {-10, 480}}

	simd.Wrap(simd.Floats(positions), vec{}, vec{640, 480})
	fmt.Println(positions)
	// Output: [{10 100} {630 0}]
}
