package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Random schedules show a missing conflict only if the timing allows; this table always does.
func TestWhichHandlesConflict(t *testing.T) {
	type system = *engine.System
	handles := map[string]func(system){
		"writing query": func(s system) { archetype.NewQuery1[Red](s) },
		"handle":        func(s system) { archetype.Of[Red](s) },
		"reading query": func(s system) { archetype.NewQuery1[Red](s, archetype.Read[Red]()) },
		"read handle":   func(s system) { archetype.ReadOf[Red](s) },
		"changed":       func(s system) { archetype.NewQuery1[Tag](s, archetype.Read[Tag](), archetype.Changed[Red]()) },
		"with":          func(s system) { archetype.NewQuery1[Tag](s, archetype.Read[Tag](), archetype.With[Red]()) },
		"removals":      func(s system) { archetype.NewRemovals[Red](s) },
		"bundle":        func(s system) { archetype.NewBundle2[Red, Green](s) },
		"typed spawner": func(s system) { archetype.NewSpawner1[Red](s) },
		"spawner":       func(s system) { archetype.NewSpawner(s) },
		"cloner":        func(s system) { archetype.NewCloner(s) },
		"resource":      func(s system) { engine.Resource[Red](s) },
		"read resource": func(s system) { engine.ReadResource[Red](s) },
		"writer":        func(s system) { engine.NewWriter[Red](s) },
		"reader":        func(s system) { engine.NewReader[Red](s) },
		"position":      func(s system) { archetype.Of[engine.Position](s) },
		"link":          func(s system) { archetype.Of[engine.ChildOf](s) },
		"relation":      func(s system) { archetype.RelationOf[engine.ChildOf](s) },
		"transforms":    func(s system) { engine.TransformsOf(s) },
		"own state":     func(s system) { engine.Local[Red](s); s.Rand(); engine.PauseOf(s) },
		"dynamic":       func(s system) { archetype.DynamicOf(s) },
		"observed":      func(s system) { archetype.Of[Blue](s); archetype.OnSet(s, func(archetype.Entity, Blue, Blue) {}) },
	}
	red := []string{"writing query", "handle", "reading query", "read handle", "changed", "cloner"}
	spawning := []string{"typed spawner", "spawner", "cloner"}
	disturbs := map[string][]string{
		"writing query": red, "handle": red,
		"typed spawner": spawning, "spawner": spawning, "cloner": spawning,
		"resource": {"resource", "read resource"},
		"writer":   {"writer", "reader"},
		"position": {"position", "transforms", "cloner"},
		"link":     {"link", "relation", "transforms", "cloner"},
	}
	affects := func(a, b string) bool { return a == "dynamic" || a == "observed" || slices.Contains(disturbs[a], b) }
	for a := range handles {
		for b := range handles {
			app := engine.New(engine.Options{})
			for _, name := range []string{a, b} {
				app.Add(engine.Update, func(s system) func() { handles[name](s); return func() {} })
			}
			schedule, err := app.Schedule()
			must(t, err)
			equal(t, "whether "+a+" and "+b+" conflict", schedule[len(schedule)-1].Wave == 2, affects(a, b) || affects(b, a))
		}
	}
}
