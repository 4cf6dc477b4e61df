package soak

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file finds leaks in a soak test, which plays a game for a long time. Each gauge, such as the size of the heap,
// is read at intervals, and the test fails if the late readings are clearly above the early ones.

// gauge is one thing that must not keep growing.
type gauge struct {
	name     string
	slack    int // the growth that is tolerated as noise
	read     func(*engine.App) (int, error)
	readings []int
}

func newGauges() []*gauge {
	gauges := []*gauge{
		{name: "live heap in KiB", slack: 256, read: heap},
		{name: "goroutines", slack: 2, read: func(*engine.App) (int, error) { return runtime.NumGoroutine(), nil }},
		{name: "box2d bodies", slack: 2, read: bodies},
		{name: "simulated entities", slack: 2, read: func(app *engine.App) (int, error) { return app.Sim().Len(), nil }},
		{name: "presented entities", slack: 64, read: func(app *engine.App) (int, error) { return app.View().Len(), nil }},
	}
	if runtime.GOOS == "linux" { // SQLite's memory and C's are outside the heap
		gauges = append(gauges, &gauge{name: "resident memory in KiB", slack: 16 << 10, read: resident})
	}
	return gauges
}

// readAll collects garbage, and adds a reading to each gauge.
func readAll(gauges []*gauge, app *engine.App) error {
	runtime.GC() // it takes two collections to empty a sync.Pool, and FreeOSMemory makes the second
	debug.FreeOSMemory()
	for _, g := range gauges {
		n, err := g.read(app)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		g.readings = append(g.readings, n)
	}
	return nil
}

// floor returns the least reading in one quarter of the run, numbered from 0 to 3. The least is used
// because a busy moment raises some readings, and only a leak raises them all.
func (g *gauge) floor(quarter int) int {
	n := len(g.readings)
	return slices.Min(g.readings[quarter*n/4 : (quarter+1)*n/4])
}

// verdict fails if the gauge has grown from the second quarter to the last. The first is left for buffers and caches to fill.
func (g *gauge) verdict() error {
	early := g.floor(1)
	late := g.floor(3)
	if late > early+g.slack {
		return fmt.Errorf("%s grew from %d to %d, which is by more than %d; the readings were %v", g.name, early, late, g.slack, g.readings)
	}
	return nil
}

func (g *gauge) String() string {
	return fmt.Sprintf("%-23s by quarter: %7d %7d %7d %7d", g.name, g.floor(0), g.floor(1), g.floor(2), g.floor(3))
}

// heap returns the size of Go's live heap in KiB.
func heap(*engine.App) (int, error) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 10), nil
}

// resident returns the process's resident memory in KiB, on Linux.
func resident(*engine.App) (int, error) {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var size, pages int
	_, err = fmt.Sscan(string(text), &size, &pages)
	return pages * os.Getpagesize() >> 10, err
}

// bodies counts box2d's bodies. It asks box2d itself, since package physics cannot see a body that has outlived its entity.
func bodies(app *engine.App) (int, error) {
	if !physics.Installed(app) {
		return 0, nil
	}
	space := reflect.ValueOf(physics.SpaceOf(app.Sim()))
	count := findField(space, "M_bodyCount", 8) // a field of box2d's world, which Space does not export
	if count.IsValid() {
		return int(count.Int()), nil
	}
	return 0, errors.New("physics.Space no longer leads to a box2d world")
}

// findField searches v for a field of that name, through pointers and structs, to a limited depth.
func findField(v reflect.Value, name string, depth int) reflect.Value {
	v = reflect.Indirect(v)
	if v.Kind() != reflect.Struct || depth == 0 {
		return reflect.Value{}
	}
	found := v.FieldByName(name)
	for i := 0; i < v.NumField() && !found.IsValid(); i++ {
		found = findField(v.Field(i), name, depth-1)
	}
	return found
}
