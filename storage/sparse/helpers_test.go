package sparse_test

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage/sparse"
)

// useTypes makes the world meet n types of its own.
func useTypes(w *sparse.World, n int) {
	for i := range n {
		w.Despawn(w.Spawn(reflect.Zero(reflect.ArrayOf(i+1, reflect.TypeFor[int16]())).Interface()))
	}
}
