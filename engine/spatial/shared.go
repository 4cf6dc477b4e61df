package spatial

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// sharedGrid is the resource that stands for the shared grid of T. Its builder writes the resource and its users read it,
// so the scheduler keeps them in order. The field is transient, so it is in no hash or snapshot; only set-up functions
// use it.
type sharedGrid[T any] struct {
	crowd *sortedCrowd `colonnade:"transient"`
}

// get returns the crowd, which the first system to be set up makes.
func (shared *sharedGrid[T]) get() *sortedCrowd {
	if shared.crowd == nil {
		shared.crowd = new(sortedCrowd)
		shared.crowd.freshness.noun = fmt.Sprint("shared grid of ", reflect.TypeFor[T]())
		shared.crowd.freshness.remedy = fmt.Sprintf("add spatial.BuildGrid[%v] to the same world, so that it runs first whenever this system does",
			reflect.TypeFor[T]())
	}
	return shared.crowd
}

// BuildGrid returns a system that rebuilds the shared grid of the entities that have a T. Later systems search it
// through [GridOf], and may run at the same time as each other. Add one for each T. The arguments are those of [NewGrid].
// The system's name is that of the call, such as BuildGrid[Enemy].
//
//	app.Add(engine.Update, spatial.BuildGrid[Enemy](1))
func BuildGrid[T any](cell float32, terms ...archetype.Term) func(*engine.System) func() {
	terms = append(slices.Clip(terms), archetype.With[T]())
	// The name is saved, so it leaves out T's package and type arguments, which differ in a test binary.
	typeName, _, _ := strings.Cut(reflect.TypeFor[T]().Name(), "[")
	return engine.DefaultName("BuildGrid["+typeName+"]", func(s *engine.System) func() {
		crowd := engine.Own[sharedGrid[T]](s).get()
		crowd.init(s, "BuildGrid", cell, terms)
		return crowd.rebuild
	})
}

// GridOf returns the shared grid that a system from [BuildGrid] rebuilds in the same world. Call it in a set-up
// function, and keep the result. Searching it panics unless that system has already run in the same tick.
func GridOf[T any](s *engine.System) *Grid {
	return newGrid(s, engine.ReadResource[sharedGrid[T]](s).get(), false)
}
